#!/usr/bin/env bash
# Vendure: the back office of an online shop; Angular over GraphQL. Login: demo / demo-password-1.
# Usage: vendure.sh install | vendure.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# better-sqlite3 13 ships its binary in the package; 12 would download it.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=22
  echo '{"dependencies": {"@vendure/core": "3.7.3", "@vendure/admin-ui-plugin": "3.7.3", "better-sqlite3": "13.2.0"}}' > package.json
  PATH="$PWD/env/bin:$PATH" npm install --no-audit --no-fund --ignore-scripts --legacy-peer-deps
)

serve_app() {
  cp "$here/loopback.cjs" "$here/vendure-server.cjs" .
  export HOME="$state" NODE_PATH="$app/node_modules" VENDURE_DISABLE_TELEMETRY=true
  exec "$app/env/bin/node" -r ./loopback.cjs vendure-server.cjs "$port"
}

source "$(dirname "$0")/dispatch.sh"
