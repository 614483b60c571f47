#!/usr/bin/env bash
# PostfixAdmin: server-rendered administration of mail domains, mailboxes and aliases. Login: demo@example.com / demo-password-1.
# Usage: postfixadmin.sh install | postfixadmin.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack postfixadmin php8.2-{cli,common,mbstring,sqlite3} libargon2-1 libsodium23 libedit2 libonig5
)

serve_app() {
  local root="$app/root" name
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  export LD_LIBRARY_PATH="${libs[0]}"
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d session.save_path="$state" -d display_errors=0
    -d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client,mail,checkdnsrr)
  for name in ctype iconv mbstring tokenizer pdo pdo_sqlite; do php+=(-d extension=$name); done

  cp -r "$root/usr/share/postfixadmin" www
  rm -rf www/config.inc.php www/config.local.php www/templates_c
  mkdir www/templates_c
  grep -v dbconfig "$root/etc/postfixadmin/config.inc.php" > www/config.inc.php
  touch postfixadmin.db
  cat > www/config.local.php <<EOF
<?php
\$CONF = ['configured' => true, 'database_type' => 'sqlite', 'database_name' => '$state/postfixadmin.db', 'encrypt' => 'php_crypt',
  'emailcheck_resolve_domain' => 'NO', 'password_validation' => [], 'default_aliases' => [], 'show_footer_text' => 'NO',
  'mailbox_struct_hook' => 'without_welcome'] + \$CONF;
if (!function_exists('without_welcome')) { // There is no mail server to send it.
  function without_welcome(\$struct) { \$struct['welcome_mail']['default'] = 0; return \$struct; }
}
EOF
  "${php[@]}" www/public/upgrade.php > /dev/null
  cli() { "${php[@]}" www/scripts/postfixadmin-cli.php "$@" > /dev/null; }
  local password=(--password demo-password-1 --password2 demo-password-1)
  cli admin add demo@example.com "${password[@]}" --superadmin 1 --active 1
  cli domain add example.com --description 'Head office' --aliases 50 --mailboxes 50 --active 1
  cli domain add example.org --description 'Charity arm' --aliases 50 --mailboxes 50 --active 1
  cli domain add example.net --description 'Old shop' --aliases 50 --mailboxes 50 --active 1
  for name in priya:'Priya Nair' tom:'Tom Becker' maria:'Maria Silva' lars:'Lars Berg'; do
    cli mailbox add "${name%:*}@example.com" "${password[@]}" --name "${name#*:}" --active 1 --welcome_mail 0
  done
  cli mailbox add grants@example.org "${password[@]}" --name 'Grants Desk' --active 1 --welcome_mail 0
  cli alias add sales@example.com --goto priya@example.com --active 1
  cli alias add billing@example.com --goto tom@example.com --active 1
  cli alias add press@example.com --goto maria@example.com --active 1
  exec "${php[@]}" -S "127.0.0.1:$port" -t www/public
}

source "$(dirname "$0")/dispatch.sh"
