#!/usr/bin/env bash
# Etherpad: a shared text editor that syncs over a WebSocket. No login.
# Usage: etherpad.sh install | etherpad.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# The npm package is the src folder of Etherpad's own layout.
install_app() (
  cd "$app"
  mkdir -p src var node_modules
  tar xzf "$(npm pack --silent ep_etherpad-lite@1.8.14)" -C src --strip-components=1
  rm ep_etherpad-lite-*.tgz
  ln -sfn ../src node_modules/ep_etherpad-lite
  cd src
  npm pkg delete devDependencies
  npm install --omit=dev --omit=optional --no-audit --no-fund --ignore-scripts --legacy-peer-deps
  # The update check has no off switch.
  echo 'exports.check = exports.needsUpdate = exports.getLatestVersion = () => {};' > node/utils/UpdateCheck.js
)

serve_app() {
  cp "$here"/{loopback,seed-first}.cjs .
  printf demo-password-1 > APIKEY.txt
  cat > settings.json <<JSON
{"title": "Team pads", "ip": "127.0.0.1", "port": $port, "skinName": "colibris", "loglevel": "WARN", "minify": false,
 "dbType": "dirty", "dbSettings": {"filename": "$state/dirty.db"}, "defaultPadText": "",
 "socketTransportProtocols": ["websocket", "polling"]}
JSON
  cat > server.cjs <<'JS'
require('./seed-first.cjs')(require('./settings.json').port, async call => {
  const api = (name, query) => call(`/api/1.2.15/${name}?${new URLSearchParams({ apikey: 'demo-password-1', ...query })}`);
  await api('createPad', { padID: 'team-meeting', text: 'Weekly meeting\nBudget approved.' });
  await api('setText', { padID: 'team-meeting', text: 'Weekly meeting\nBudget approved.\nPriya owns the migration.\nLaunch is on Friday.' });
  await api('createPad', { padID: 'release-plan', text: 'Release plan\nFreeze the branch\nUpdate the changelog\nTag the release' });
  const { authorID } = (await api('createAuthor', { name: 'Priya' })).data;
  await api('appendChatMessage', { padID: 'team-meeting', authorID, text: 'Can we move the launch to Monday?' });
});
require(`${process.env.ETHERPAD}/src/node/server.js`).start();
JS
  export HOME="$state" ETHERPAD="$app" NODE_ENV=production NODE_OPTIONS="-r $state/loopback.cjs" npm_config_update_notifier=false
  cd "$app"
  exec node "$state/server.cjs" --settings "$state/settings.json" --apikey "$state/APIKEY.txt" --sessionkey "$state/SESSIONKEY.txt"
}

source "$(dirname "$0")/dispatch.sh"
