#!/usr/bin/env bash
# Syncthing: an AngularJS app on one address, with folding panels and dialogs. No login.
# Usage: syncthing.sh install | syncthing.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack syncthing
)

serve_app() {
  local syncthing="$app/root/usr/bin/syncthing" name
  export HOME="$state" STNOUPGRADE=1 STNORESTART=1 STMONITORED=1
  folder() {
    mkdir -p "$1/.stfolder"
    echo "<folder id=\"${1,,}\" label=\"$1\" path=\"$state/$1\" type=\"sendreceive\"></folder>"
  }
  device() {
    "$syncthing" generate --home "peer-$1" --no-default-folder --skip-port-probing > /dev/null
    echo "<device id=\"$("$syncthing" serve --home "peer-$1" --device-id)\" name=\"$1\"><address>dynamic</address></device>"
  }
  # With no listener, discovery, relay or report, it speaks to no other machine.
  mkdir home
  cat > home/config.xml <<EOF
<configuration version="36">
$(for name in Photos Invoices Recipes Drafts; do folder $name; done)
$(for name in Laptop Phone Tablet; do device $name; done)
<gui enabled="true" tls="false"><address>127.0.0.1:$port</address><apikey>demo-password-1</apikey></gui>
<options><listenAddress></listenAddress><globalAnnounceEnabled>false</globalAnnounceEnabled>
<localAnnounceEnabled>false</localAnnounceEnabled><relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled>
<urAccepted>-1</urAccepted><crashReportingEnabled>false</crashReportingEnabled><autoUpgradeIntervalH>0</autoUpgradeIntervalH>
<stunKeepaliveStartS>0</stunKeepaliveStartS><releasesURL></releasesURL><startBrowser>false</startBrowser></options>
</configuration>
EOF
  exec "$syncthing" serve --home home --no-browser > log.txt
}

source "$(dirname "$0")/dispatch.sh"
