#!/usr/bin/env bash
# Keystone: a headless CMS, here keeping a team's tasks. Login: demo@example.com / demo-password-1.
# Usage: keystone.sh install | keystone.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"
export KEYSTONE_TELEMETRY_DISABLED=1 NEXT_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1

# The interface is Keystone's own. The three lists behind it are defined here.
write_project() {
  cat > keystone.ts <<'EOF'
import { createAuth } from '@keystone-6/auth';
import { config, list } from '@keystone-6/core';
import { allOperations } from '@keystone-6/core/access';
import { checkbox, password, relationship, select, text } from '@keystone-6/core/fields';
import { statelessSessions } from '@keystone-6/core/session';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';

const access = { operation: allOperations(({ session }) => Boolean(session)) };
const validation = { isRequired: true };

async function seed(context) {
  const { db } = context.sudo();
  const people = {};
  for (const name of ['Demo User', 'Priya Nair', 'Tom Becker', 'Maria Silva']) {
    const email = `${name.split(' ')[0].toLowerCase()}@example.com`;
    people[name] = await db.User.createOne({ data: { name, email, password: 'demo-password-1' } });
  }
  const projects = {};
  for (const name of ['Website', 'Office move', 'Spring fair']) projects[name] = await db.Project.createOne({ data: { name } });
  for (const [title, notes, priority, isComplete, project, person] of [
    ['Renew the domain name', 'It lapses on the first of May.', 'high', false, 'Website', 'Priya Nair'],
    ['Photograph the new range', 'Use the white backdrop.', 'medium', false, 'Website', 'Maria Silva'],
    ['Book the removal van', 'Ask for a tail lift.', 'high', false, 'Office move', 'Tom Becker'],
    ['Order name badges', 'Forty, with clips.', 'low', true, 'Spring fair', 'Maria Silva'],
    ['Print the posters', 'On recycled paper.', 'medium', false, 'Spring fair', 'Priya Nair'],
    ['Repair the fax machine', 'Nobody uses it.', 'low', false, 'Office move', 'Tom Becker'],
  ]) {
    const links = { project: { connect: { id: projects[project].id } }, assignee: { connect: { id: people[person].id } } };
    await db.Task.createOne({ data: { title, notes, priority, isComplete, ...links } });
  }
}

export default createAuth({ listKey: 'User', identityField: 'email', secretField: 'password' }).withAuth(config({
  telemetry: false,
  graphql: { playground: false },
  server: { options: { host: '127.0.0.1', port: Number(process.env.PORT ?? 0) } },
  session: statelessSessions({ secret: 'for-local-tests-only-for-local-tests-only', secure: false }),
  db: { provider: 'sqlite', onConnect: seed,
    prismaClientOptions: () => ({ adapter: new PrismaBetterSqlite3({ url: process.env.DATABASE_URL ?? ':memory:' }) }) },
  lists: {
    Task: list({ access, fields: {
      title: text({ validation }),
      priority: select({ options: ['Low', 'Medium', 'High'].map((label) => ({ label, value: label.toLowerCase() })) }),
      isComplete: checkbox(),
      notes: text({ ui: { displayMode: 'textarea' } }),
      project: relationship({ ref: 'Project.tasks' }),
      assignee: relationship({ ref: 'User' }),
    } }),
    Project: list({ access, fields: { name: text({ validation }), tasks: relationship({ ref: 'Task.project', many: true }) } }),
    User: list({ access, fields: { name: text({ validation }), email: text({ validation, isIndexed: 'unique' }), password: password() } }),
  },
}));
EOF
}

# Nothing may be downloaded by install scripts, so the SQLite binding is compiled (needs g++, make and python3).
# Prisma's migration engine is such a download. It is not used: serve_app makes the tables.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=24
  export PATH="$PWD/env/bin:$PATH"
  cat > package.json <<'EOF'
{ "name": "acme-projects", "private": true,
  "dependencies": { "@keystone-6/core": "8.1.0", "@keystone-6/auth": "10.0.5", "prisma": "7.10.1", "@prisma/client": "7.10.1",
    "@prisma/adapter-better-sqlite3": "7.10.1", "next": "16.5.3", "react": "^19", "react-dom": "^19", "typescript": "^5" } }
EOF
  npm install --no-audit --no-fund --ignore-scripts
  CFLAGS=-O0 CXXFLAGS=-O0 node env/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js rebuild --loglevel=error \
    -C node_modules/better-sqlite3 --nodedir="$PWD/env"
  write_project
  PRISMA_SCHEMA_ENGINE_BINARY=/bin/false NODE_OPTIONS="--require $here/loopback.cjs" node_modules/.bin/keystone build
)

serve_app() {
  sqlite3 keystone.db <<'EOF'
create table User (id text primary key, name text not null default '', email text not null default '' unique, password text);
create table Project (id text primary key, name text not null default '');
create table Task (id text primary key, title text not null default '', priority text, isComplete boolean not null default false,
  notes text not null default '', project text references Project on delete set null, assignee text references User on delete set null);
EOF
  cp "$here/loopback.cjs" .
  export HOME="$state" NODE_OPTIONS="--require $state/loopback.cjs" NODE_ENV=production PORT="$port" DATABASE_URL="file:$state/keystone.db"
  cd "$app"
  exec "$app/env/bin/node" node_modules/.bin/keystone start
}

source "$(dirname "$0")/dispatch.sh"
