#!/usr/bin/env bash
# Payload: a headless CMS whose admin is drawn by React Server Components. Login: demo@example.com / demo-password-1.
# Usage: payload.sh install | payload.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"
export NEXT_TELEMETRY_DISABLED=1

# The interface is Payload's own. The collections behind it are defined here, with the routes that mount it in Next.js.
write_project() {
  mkdir -p 'app/admin/[[...segments]]' 'app/api/[...slug]'
  echo '{ "compilerOptions": { "jsx": "preserve", "paths": { "@payload-config": ["./payload.config.ts"] } } }' > tsconfig.json
  cat > next.config.js <<'EOF'
import { withPayload } from '@payloadcms/next/withPayload';
export default withPayload({ typescript: { ignoreBuildErrors: true } });
EOF
  cat > payload.config.ts <<'EOF'
import { sqliteAdapter } from '@payloadcms/db-sqlite';
import { lexicalEditor } from '@payloadcms/richtext-lexical';
import { buildConfig } from 'payload';

export default buildConfig({
  secret: 'for-local-tests-only',
  telemetry: false,
  typescript: { autoGenerate: false },
  admin: { user: 'users', avatar: 'default', importMap: { importMapFile: 'app/admin/importMap.js' } },
  editor: lexicalEditor(),
  db: sqliteAdapter({ client: { url: `file:${process.env.DATABASE_FILE ?? 'seeded.db'}` }, busyTimeout: 5000 }),
  collections: [
    { slug: 'posts', versions: { drafts: true },
      admin: { useAsTitle: 'title', defaultColumns: ['title', 'category', '_status', 'updatedAt'] },
      fields: [
        { name: 'title', type: 'text', required: true },
        { name: 'content', type: 'richText' },
        { name: 'category', type: 'relationship', relationTo: 'categories', admin: { position: 'sidebar' } },
      ] },
    { slug: 'categories', admin: { useAsTitle: 'name' }, fields: [{ name: 'name', type: 'text', required: true }] },
    { slug: 'users', auth: true, admin: { useAsTitle: 'email' }, fields: [{ name: 'name', type: 'text' }] },
  ],
});
EOF
  cat > app/layout.js <<'EOF'
import config from '@payload-config';
import '@payloadcms/next/css';
import { handleServerFunctions, RootLayout } from '@payloadcms/next/layouts';
import { importMap } from './admin/importMap.js';

async function serverFunction(args) {
  'use server';
  return handleServerFunctions({ ...args, config, importMap });
}
export default ({ children }) => <RootLayout {...{ config, importMap, serverFunction }}>{children}</RootLayout>;
EOF
  cat > 'app/admin/[[...segments]]/page.js' <<'EOF'
import config from '@payload-config';
import { generatePageMetadata, RootPage } from '@payloadcms/next/views';
import { importMap } from '../importMap.js';

export const generateMetadata = (props) => generatePageMetadata({ ...props, config });
export default (props) => RootPage({ ...props, config, importMap });
EOF
  cat > 'app/api/[...slug]/route.js' <<'EOF'
import config from '@payload-config';
import { REST_DELETE, REST_GET, REST_PATCH, REST_POST } from '@payloadcms/next/routes';

export const GET = REST_GET(config);
export const POST = REST_POST(config);
export const PATCH = REST_PATCH(config);
export const DELETE = REST_DELETE(config);
EOF
  cat > seed.ts <<'EOF'
import { buildEditorState } from '@payloadcms/richtext-lexical';
import { getPayload } from 'payload';
import config from './payload.config.ts';

const payload = await getPayload({ config });
await payload.create({ collection: 'users', data: { name: 'Demo User', email: 'demo@example.com', password: 'demo-password-1' } });
for (const name of ['News', 'Guides', 'Events']) await payload.create({ collection: 'categories', data: { name } });
for (const [title, text, category, _status] of [
  ['Our new reading room', 'It seats thirty and faces the river.', 1, 'published'],
  ['How to renew a loan', 'Bring your card to the front desk.', 2, 'published'],
  ['Poetry evening in June', 'Doors open at seven.', 3, 'published'],
  ['Tracing your family tree', 'Start with the parish registers.', 2, 'draft'],
  ['Summer opening hours', 'We close at noon on Saturdays.', 1, 'draft'],
  ['Cancelled book sale', 'The hall is being painted.', 3, 'draft'],
]) {
  await payload.create({ collection: 'posts', data: { title, content: buildEditorState({ text }), category, _status } });
}
EOF
}

# Outside production Payload makes its own tables, so the database is seeded here and copied for each run.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=24
  export PATH="$PWD/env/bin:$PATH"
  cat > package.json <<'EOF'
{ "name": "town-library", "private": true, "type": "module",
  "dependencies": { "payload": "3.90.2", "@payloadcms/next": "3.90.2", "@payloadcms/db-sqlite": "3.90.2",
    "@payloadcms/richtext-lexical": "3.90.2", "graphql": "^16", "next": "16.5.3", "react": "^19", "react-dom": "^19",
    "typescript": "^5", "@types/node": "^24", "@types/react": "^19" } }
EOF
  npm install --no-audit --no-fund --ignore-scripts
  write_project
  export NODE_OPTIONS="--require $here/loopback.cjs"
  rm -f seeded.db
  node_modules/.bin/payload run seed.ts
  node_modules/.bin/payload generate:importmap
  node_modules/.bin/next build
)

serve_app() {
  cp "$here/loopback.cjs" .
  cp "$app/seeded.db" payload.db
  export HOME="$state" NODE_OPTIONS="--require $state/loopback.cjs" DATABASE_FILE="$state/payload.db"
  cd "$app"
  exec "$app/env/bin/node" node_modules/.bin/next start --hostname 127.0.0.1 --port "$port"
}

source "$(dirname "$0")/dispatch.sh"
