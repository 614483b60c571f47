#!/usr/bin/env bash
# n8n: workflow automation, with a Vue editor on REST. Login: demo@example.com / Demo-password-1.
# Usage: n8n.sh install | n8n.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# Nothing may be downloaded by install scripts, so the SQLite binding is compiled (needs g++, make and python3).
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=24
  export PATH="$PWD/env/bin:$PATH"
  echo '{ "private": true, "dependencies": { "n8n": "2.40.7" } }' > package.json
  npm install --no-audit --no-fund --ignore-scripts --legacy-peer-deps
  CFLAGS=-O0 CXXFLAGS="-O0 -I$PWD/env/include" node env/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js rebuild --loglevel=error \
    -C node_modules/sqlite3 --nodedir="$PWD/env"
)

serve_app() {
  cp "$here"/{loopback,seed-first}.cjs "$here/n8n-seed.cjs" .
  export HOME="$state" PATH="$app/env/bin:$PATH" NODE_OPTIONS="--require $state/loopback.cjs" NODE_COMPILE_CACHE="$app/compile-cache"
  export N8N_LISTEN_ADDRESS=127.0.0.1 N8N_HOST=127.0.0.1 N8N_PORT="$port" N8N_SECURE_COOKIE=false N8N_DISABLED_MODULES=mcp-registry
  # No runner is started for Code nodes, since it would not load loopback.cjs.
  export N8N_RUNNERS_MODE=external N8N_RUNNERS_AUTH_TOKEN=for-local-tests-only N8N_RUNNERS_BROKER_PORT=0
  export N8N_{DIAGNOSTICS,VERSION_NOTIFICATIONS,TEMPLATES,PERSONALIZATION,HIRING_BANNER,DYNAMIC_BANNERS,COMMUNITY_PACKAGES}_ENABLED=false
  exec node --require ./n8n-seed.cjs "$app/node_modules/n8n/bin/n8n" start
}

source "$(dirname "$0")/dispatch.sh"
