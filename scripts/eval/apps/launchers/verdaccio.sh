#!/usr/bin/env bash
# Verdaccio: a private npm registry, with a React interface for browsing it. Login: demo / demo-password-1.
# Usage: verdaccio.sh install | verdaccio.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge nodejs=24
  export PATH="$PWD/env/bin:$PATH"
  echo '{ "private": true, "dependencies": { "verdaccio": "6.10.4" } }' > package.json
  npm install --no-audit --no-fund --ignore-scripts
)

# There is no uplink, so the registry holds only what is published to it here. The seed publishes without signing in.
serve_app() {
  cp "$here"/{loopback,seed-first}.cjs .
  mkdir storage
  cat > config.yaml <<'EOF'
storage: ./storage
web: { title: Acme packages, gravatar: false }
auth: { htpasswd: { file: ./storage/htpasswd } }
security: { web: { sign: { expiresIn: 7d } } }
packages: { '**': { access: $authenticated, publish: $all, unpublish: $authenticated } }
userRateLimit: { max: 100000 }
log: { type: stdout, level: warn }
EOF
  cat > seed.cjs <<'EOF'
const { execFileSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { mkdirSync, writeFileSync } = require('node:fs');

const RELEASES = [
  ['acme-logger', '1.0.0', 'Structured logs for services', 'Set ACME_LEVEL to choose how much is written.'],
  ['acme-logger', '1.1.0', 'Structured logs for services', 'Set ACME_LEVEL to choose how much is written.'],
  ['acme-logger', '2.0.3', 'Structured logs for services', 'Set ACME_LEVEL to choose how much is written.'],
  ['acme-money', '0.9.4', 'Sums in any currency', 'Amounts are kept in whole cents.'],
  ['acme-dates', '3.2.1', 'Working days and holidays', 'Weeks start on Monday.'],
  ['acme-invoices', '1.4.0', 'Bills as PDF files', 'Numbers never repeat.', { 'acme-money': '^0.9.0', 'acme-dates': '^3.0.0' }],
  ['acme-buttons', '5.0.2', 'The design system', 'Every control has a label.'],
];

require('./seed-first.cjs')(Number(process.env.PORT), async (call) => {
  await call('/-/user/org.couchdb.user:demo', { name: 'demo', password: 'demo-password-1' }, 'PUT');
  mkdirSync('package');
  for (const [name, version, description, advice, dependencies] of RELEASES) {
    const manifest = { name, version, description, dependencies, license: 'MIT', author: { name: 'Priya Nair' } };
    writeFileSync('package/package.json', JSON.stringify(manifest));
    const tarball = execFileSync('tar', ['cz', 'package']);
    const [file, readme] = [`${name}-${version}.tgz`, `# ${name}\n\n${advice}`];
    const dist = { shasum: createHash('sha1').update(tarball).digest('hex'), tarball: `http://127.0.0.1/${name}/-/${file}` };
    await call(`/${name}`, { name, readme, 'dist-tags': { latest: version }, versions: { [version]: { ...manifest, readme, dist } },
      _attachments: { [file]: { data: tarball.toString('base64'), length: tarball.length } } }, 'PUT');
  }
});
EOF
  export HOME="$state" NODE_OPTIONS="--require $state/loopback.cjs" NODE_ENV=production PORT="$port"
  exec "$app/env/bin/node" --require ./seed.cjs "$app/node_modules/.bin/verdaccio" --config config.yaml --listen "127.0.0.1:$port"
}

source "$(dirname "$0")/dispatch.sh"
