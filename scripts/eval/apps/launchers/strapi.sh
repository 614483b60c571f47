#!/usr/bin/env bash
# Strapi: a headless CMS whose admin is a React app on REST. Login: demo@example.com / demo-password-1.
# Usage: strapi.sh install | strapi.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"
export STRAPI_TELEMETRY_DISABLED=true

# The interface is Strapi's own. The two content types behind it are defined here.
write_project() {
  mkdir -p config public/uploads src/api/{article/content-types/article,category/content-types/category}
  cat > config/server.js <<'EOF'
module.exports = ({ env }) => ({ host: '127.0.0.1', port: env.int('PORT', 0), app: { keys: ['demo-a', 'demo-b'] },
  logger: { updates: { enabled: false } } });
EOF
  cat > config/admin.js <<'EOF'
const secret = 'local-demo-secret-value';
module.exports = { auth: { secret }, apiToken: { salt: secret }, transfer: { token: { salt: secret } },
  secrets: { encryptionKey: secret }, flags: { nps: false, promoteEE: false }, ai: { enabled: false }, autoOpen: false };
EOF
  cat > config/database.js <<'EOF'
module.exports = ({ env }) => ({
  connection: { client: 'sqlite', connection: { filename: env('DATABASE_FILENAME', ':memory:') }, useNullAsDefault: true } });
EOF
  cat > src/api/article/content-types/article/schema.json <<'EOF'
{ "kind": "collectionType", "collectionName": "articles", "options": { "draftAndPublish": true },
  "info": { "singularName": "article", "pluralName": "articles", "displayName": "Article" },
  "attributes": { "title": { "type": "string", "required": true }, "summary": { "type": "text" }, "body": { "type": "blocks" },
    "category": { "type": "relation", "relation": "manyToOne", "target": "api::category.category" } } }
EOF
  cat > src/api/category/content-types/category/schema.json <<'EOF'
{ "kind": "collectionType", "collectionName": "categories",
  "info": { "singularName": "category", "pluralName": "categories", "displayName": "Category" },
  "attributes": { "name": { "type": "string", "required": true } } }
EOF
}

# Nothing may be downloaded by install scripts, so the SQLite binding is compiled (needs g++, make and python3).
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=22
  export PATH="$PWD/env/bin:$PATH"
  cat > package.json <<'EOF'
{ "name": "acme-magazine", "version": "1.0.0", "strapi": { "telemetryDisabled": true },
  "dependencies": { "@strapi/strapi": "5.61.0", "better-sqlite3": "^12", "react": "^18", "react-dom": "^18",
    "react-router-dom": "^6", "styled-components": "^6" } }
EOF
  npm install --no-audit --no-fund --ignore-scripts
  CFLAGS=-O0 CXXFLAGS=-O0 node env/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js rebuild --loglevel=error \
    -C node_modules/better-sqlite3 --nodedir="$PWD/env"
  write_project
  NODE_OPTIONS="-r $here/loopback.cjs --max-old-space-size=3072" node_modules/.bin/strapi build
)

serve_app() {
  cp "$here"/{loopback,strapi-server}.cjs .
  export HOME="$state" NODE_OPTIONS="-r $state/loopback.cjs" NODE_COMPILE_CACHE="$app/compile-cache"
  export PORT="$port" DATABASE_FILENAME="$state/strapi.db"
  cd "$app"
  exec "$app/env/bin/node" "$state/strapi-server.cjs" "$app"
}

source "$(dirname "$0")/dispatch.sh"
