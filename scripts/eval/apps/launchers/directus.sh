#!/usr/bin/env bash
# Directus: a headless CMS and data studio in Vue. Login: demo@example.com / demo-password-1.
# Usage: directus.sh install | directus.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# Nothing may be downloaded by install scripts: isolated-vm 6 ships its binary, and the sqlite3 binding
# is compiled against conda-forge's SQLite (needs g++, make and python3).
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=22 libsqlite
  export PATH="$PWD/env/bin:$PATH"
  echo '{"dependencies": {"directus": "11.17.4"}, "overrides": {"isolated-vm": "^6.1.0"}}' > package.json
  npm install --no-audit --no-fund --ignore-scripts --legacy-peer-deps
  CXXFLAGS=-O0 node env/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js rebuild --loglevel=error \
    -C node_modules/sqlite3 --nodedir="$PWD/env" --sqlite="$PWD/env"
)

serve_app() {
  cp "$here"/{loopback,seed-first,directus-server}.cjs .
  mkdir uploads extensions
  echo '{}' > package.json
  export HOME="$state" NODE_OPTIONS="-r $state/loopback.cjs" NODE_COMPILE_CACHE="$app/compile-cache" LOG_LEVEL=warn
  export HOST=127.0.0.1 PORT="$port" PUBLIC_URL="http://127.0.0.1:$port" SECRET="$state-local-demo-secret-value"
  export DB_CLIENT=sqlite3 DB_FILENAME="$state/directus.db" ADMIN_EMAIL=demo@example.com ADMIN_PASSWORD=demo-password-1
  export TELEMETRY=false AI_ENABLED=false MCP_ENABLED=false PRESSURE_LIMITER_ENABLED=false
  export EMAIL_VERIFY_SETUP=false EMAIL_SENDMAIL_PATH=/bin/false
  # The API's own entry points, because the `directus` command first checks for updates.
  "$app/env/bin/node" "$app/node_modules/@directus/api/dist/cli/run.js" bootstrap > seed.log 2>&1
  exec "$app/env/bin/node" directus-server.cjs "$app"
}

source "$(dirname "$0")/dispatch.sh"
