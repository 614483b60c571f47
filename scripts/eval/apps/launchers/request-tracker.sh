#!/usr/bin/env bash
# Request Tracker: a server-rendered help desk, with menus that open under the pointer. Login: demo / demo-password-1.
# Usage: request-tracker.sh install | request-tracker.sh serve PORT
set -euo pipefail

use_app() {
  local root="$app/root"
  local libs=("$root"/usr/lib/*-linux-gnu)
  local modules=("${libs[0]}"/perl5/5.*)
  export LD_LIBRARY_PATH="${libs[0]}" RT_SITE_CONFIG="$PWD/RT_SiteConfig.pm"
  export PERL5LIB="$root/usr/share/request-tracker5/lib:${modules[0]}:$root/usr/share/perl5"
  cat > RT_SiteConfig.pm <<EOF
Set(\$rtname, 'desk'); Set(\$Organization, 'example.com'); Set(\$WebDomain, '127.0.0.1'); Set(\$WebPort, ${port:-80});
Set(\$WebPath, ''); Set(\$DatabaseType, 'SQLite'); Set(\$DatabaseName, '$PWD/rt.db'); Set(\$MailCommand, 'testfile');
Set(\$LogToSyslog, undef); Set(\$LogToSTDERR, 'error'); Set(%GnuPG, Enable => 0); Set(%SMIME, Enable => 0);
Set(\$MasonSessionDir, '$PWD'); Set(\$MasonDataDir, '$PWD/mason');
1;
EOF
}

install_app() (
  cd "$app"
  packages="$(missing_for request-tracker5 rt5-db-sqlite rt5-standalone)"
  unpack $packages
  rm -f rt.db
  sed -i -E "s#'(/(usr|etc|var)/)#'$app/root\\1#" root/usr/share/request-tracker5/lib/RT/Generated.pm
  relink
  use_app
  perl root/usr/sbin/rt-setup-database-5 --action init --dba '' --dba-password '' > /dev/null
  perl <<'EOF'
use RT -init;
use MIME::Entity;
my $demo = RT::User->new(RT->SystemUser);
$demo->Create(Name => 'demo', Password => 'demo-password-1', EmailAddress => 'demo@example.com', Privileged => 1);
$demo->PrincipalObj->GrantRight(Right => 'SuperUser', Object => RT->System);
for (['Printer jams', 'Tray two sticks.'], ['VPN drops at noon', 'It happens daily.'], ['Laptop for Priya', 'She starts in May.'],
     ['Printer needs toner', 'Black is empty.'], ['Badge does not work', 'The side door stays shut.']) {
  RT::Ticket->new(RT->SystemUser)->Create(Queue => 'General', Subject => $_->[0], Requestor => 'tom@example.com',
    MIMEObj => MIME::Entity->build(Data => $_->[1]));
}
EOF
)

serve_app() {
  cp "$app/rt.db" .
  use_app
  export TMPDIR="$state"
  exec perl "$app/root/usr/share/request-tracker5/libexec/rt-server" --host 127.0.0.1 --port "$port" --max-workers 3
}

source "$(dirname "$0")/dispatch.sh"
