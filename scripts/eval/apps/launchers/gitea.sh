#!/usr/bin/env bash
# Gitea: a Git forge with issues. Login: demo / demo-password-1.
# Usage: gitea.sh install | gitea.sh serve PORT
set -euo pipefail

install_app() {
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge gitea=1.25.5
}

# configure PROTOCOL ADDRESS
configure() {
  cat > app.ini <<EOF
APP_NAME = Acme Forge
RUN_USER = $(id -un)
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = $([ "$(id -u)" = 0 ] && echo true || echo false)
WORK_PATH = $state
[server]
PROTOCOL = $1
HTTP_ADDR = $2
HTTP_PORT = $port
DOMAIN = 127.0.0.1
ROOT_URL = http://127.0.0.1:$port/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = $state/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[service]
DISABLE_REGISTRATION = true
[openid]
ENABLE_OPENID_SIGNIN = false
ENABLE_OPENID_SIGNUP = false
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
EOF
}

post() {
  curl -fsS -o /dev/null --unix-socket seed.sock -u demo:demo-password-1 -X "${3:-POST}" \
    -H 'Content-Type: application/json' -d "$2" "http://localhost/api/v1/$1"
}

serve_app() {
  export HOME="$state" PATH="$app/env/bin:$PATH" GITEA_WORK_DIR="$state"
  local gitea=(gitea --config "$state/app.ini") user pid

  # Seed over a Unix socket, so that the port opens only once the data is there.
  configure http+unix "$state/seed.sock"
  "${gitea[@]}" migrate > seed.log
  for user in demo priya; do
    "${gitea[@]}" admin user create --username "$user" --password demo-password-1 \
      --email "$user@example.test" --must-change-password=false >> seed.log
  done
  "${gitea[@]}" web >> seed.log 2>&1 &
  pid=$!
  trap "kill $pid" EXIT
  for _ in $(seq 300); do [ -S seed.sock ] && break; sleep 0.1; done
  post user/repos '{"name":"storefront","description":"Online shop","auto_init":true,"readme":"Default"}'
  post user/repos '{"name":"handbook","description":"How we work","auto_init":true,"readme":"Default"}'
  local repo=repos/demo/storefront
  post $repo/collaborators/priya '{"permission":"write"}' PUT
  post $repo/labels '{"name":"bug","color":"#ee0701"}'
  post $repo/labels '{"name":"enhancement","color":"#84b6eb"}'
  post $repo/milestones '{"title":"v1.0"}'
  post $repo/issues '{"title":"Checkout fails with an empty cart","body":"Pressing Pay shows an error page.","labels":[1],"milestone":1}'
  post $repo/issues '{"title":"Add dark mode","body":"Follow the system setting.","labels":[2],"assignees":["priya"]}'
  post $repo/issues '{"title":"Typo on the pricing page","closed":true}'
  post $repo/issues/1/comments '{"body":"Reproduced on staging."}'
  kill "$pid"
  wait "$pid" || true
  trap - EXIT

  configure http 127.0.0.1
  exec "${gitea[@]}" web
}

source "$(dirname "$0")/dispatch.sh"
