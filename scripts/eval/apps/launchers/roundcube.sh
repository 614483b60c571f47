#!/usr/bin/env bash
# Roundcube: webmail with an address book, over a private Dovecot. Login: demo@example.com / demo-password-1.
# Usage: roundcube.sh install | [APP_LANG=de] roundcube.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack roundcube-{core,plugins} php8.2-{cli,common,opcache,xml,mbstring,intl,sqlite3} libargon2-1 libsodium23 libedit2 libonig5 libicu72 \
    libjs-{jquery,bootstrap4,popper.js,codemirror,jquery-minicolors,jquery-ui,jstimezonedetect} \
    php-{pear,auth-sasl,mail-mime,net-socket,net-smtp,masterminds-html5,getallheaders,symfony-deprecation-contracts} \
    php-guzzlehttp-{guzzle,promises,psr7} php-psr-http-{message,factory,client} dovecot-{core,imapd} liblua5.4-0 libunwind8
  rm root/usr/share/roundcube/plugins/*/config.inc.php # links into /etc
)

# message FOLDER FLAGS FROM SUBJECT BODY [TO]
message() {
  local n=$((++count))
  local file="mail/$1/cur/174100000$n.seed.local:2,$2"
  printf 'From: %s\nTo: %s\nSubject: %s\nDate: %s Mar 2025 09:00:00 +0000\nMessage-ID: <seed%s@example.com>\nContent-Type: text/plain; charset=utf-8\n\n%s\n' \
    "$3" "${6:-demo@example.com}" "$4" "$n" "$n" "$5" > "$file"
  touch -d "2025-03-0$n 09:00 UTC" "$file"
}

# Dovecot has no TCP port and ends when this process does. It does not handle mail as root, so root runs a copy of it as nobody.
start_dovecot() {
  local user group as=() dir="$state/dovecot"
  mkdir -p dovecot/{lib,run}
  ln -s ../lib/modules dovecot/run/
  cp -a "$root"/usr/lib/dovecot/* "$root"/usr/lib/*-linux-gnu/lib{sodium,lua,unwind}* "$root/usr/sbin/dovecot" "$root"/usr/bin/doveconf dovecot/lib/
  # The module path is compiled in: give the copy a relative one of the same length.
  LC_ALL=C sed -i 's#/usr/lib/dovecot/modules#.////////////////modules#' dovecot/lib/libdovecot.so.0.0.0
  user="$(id -un)"
  if [ "$user" = root ]; then
    user=nobody as=(--reuid=nobody --regid="$(id -g nobody)" --clear-groups)
    chmod 711 .
    chown -R nobody: dovecot mail
  fi
  group="$(id -gn "$user")"
  cat > dovecot/dovecot.conf <<EOF
protocols = imap
base_dir = $dir/run
state_dir = $dir/run
libexec_dir = $dir/lib
log_path = $dir/log
import_environment = LD_LIBRARY_PATH PATH
ssl = no
disable_plaintext_auth = no
first_valid_uid = 1
default_internal_user = $user
default_internal_group = $group
default_login_user = $user
mail_location = maildir:$state/mail
mail_plugin_dir = $dir/lib/modules
passdb {
  driver = passwd-file
  args = $dir/users
}
userdb {
  driver = static
  args = uid=$user gid=$group home=$dir/home
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = 0
  }
  inet_listener imaps {
    port = 0
  }
  unix_listener $dir/imap.sock {
  }
}
EOF
  echo 'demo@example.com:{PLAIN}demo-password-1' > dovecot/users
  # Started through doveconf, as dovecot itself would do if /usr/bin/doveconf were there.
  LD_LIBRARY_PATH="$dir/lib:$dir/lib/modules/old-stats" setpriv "${as[@]}" --pdeathsig TERM \
    "$dir/lib/doveconf" -f service=master -c "$dir/dovecot.conf" -m master -p -e "$dir/lib/dovecot" -F -c "$dir/dovecot.conf" &
  for _ in $(seq 100); do [ -S dovecot/imap.sock ] && return; sleep 0.1; done
  return 1
}

serve_app() {
  local root="$app/root" lang="${APP_LANG:-en_US}" count=0 name
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d zend_extension=opcache -d display_errors=0
    -d include_path=".:$root/usr/share/php" -d allow_url_fopen=0 -d disable_functions=mail)
  for name in ctype iconv fileinfo mbstring intl xml dom pdo pdo_sqlite; do php+=(-d extension=$name); done

  mkdir -p mail/{.,.Drafts,.Sent,.Junk,.Trash,.Archive,.Receipts}/{cur,new,tmp}
  printf '%s\n' Drafts Sent Junk Trash Archive Receipts > mail/subscriptions
  message . S 'Priya Nair <priya@example.com>' 'Team lunch on Friday' 'Shall we meet at noon at the Harbour Cafe?'
  message . S 'Nordic Home <billing@example.org>' 'Invoice 1042' 'Your invoice for 420 euros is due on 31 March.'
  message . FS 'Tom Becker <tom@example.com>' 'Budget review' 'Please check the Apollo budget before Monday.'
  message . '' 'Kyoto Ceramics <orders@example.net>' 'Your order has shipped' 'Ten teapots are on their way. Tracking number KC-7731.'
  message . '' 'Nordic Home <billing@example.org>' 'Invoice 1057' 'Your invoice for 95 euros is due on 15 April.'
  message . '' 'Priya Nair <priya@example.com>' 'Holiday cover' 'Can you cover for me from 7 to 11 April?'
  message .Receipts S 'Rail Desk <tickets@example.net>' 'Ticket to Oslo' 'Coach 4, seat 21.'
  message .Sent S demo@example.com 'Meeting notes' 'We agreed to launch in June.' tom@example.com
  start_dovecot

  # Put Debian's split layout back into one tree.
  mkdir -p www/{config,logs,temp,plugins/nosend}
  ln -s "$root"/usr/share/roundcube/{SQL,program,skins} www/
  ln -s "$root"/usr/share/roundcube/plugins/{archive,jqueryui,filesystem_attachments} www/plugins/
  cp "$root"/etc/roundcube/{defaults.inc,mimetypes}.php www/config/
  echo "<?php define('INSTALL_PATH', __DIR__ . '/'); require '$root/usr/share/roundcube/index.php';" > www/index.php
  cat > www/plugins/nosend/nosend.php <<'EOF'
<?php // Send succeeds and files a copy in Sent, but nothing is delivered.
class nosend extends rcube_plugin {
  function init() { $this->add_hook('message_before_send', fn($args) => ['abort' => true, 'result' => true] + $args); }
}
EOF
  cat > www/config/config.inc.php <<EOF
<?php
\$config = ['db_dsnw' => 'sqlite:///$state/roundcube.db', 'imap_host' => 'unix://$state/dovecot/imap.sock', 'smtp_host' => 'unix://$state/none',
  'des_key' => 'for-local-tests-only-123', 'plugins' => ['archive', 'nosend'], 'archive_mbox' => 'Archive', 'language' => '$lang',
  'enable_spellcheck' => false, 'session_lifetime' => 600];
EOF
  export LD_LIBRARY_PATH="${libs[0]}"
  "${php[@]}" -r '$db = new PDO("sqlite:roundcube.db"); $db->exec(file_get_contents("www/SQL/sqlite.initial.sql") . file_get_contents("php://stdin"));' <<EOF
insert into users (username, mail_host, language) values ('demo@example.com', 'unix://$state/dovecot/imap.sock', '$lang');
insert into identities (user_id, standard, name, email) values (1, 1, 'Demo User', 'demo@example.com');
insert into contacts (user_id, firstname, surname, email) values
  (1, 'Priya', 'Nair', 'priya@example.com'), (1, 'Tom', 'Becker', 'tom@example.com'), (1, 'Maria', 'Silva', 'maria@example.org');
update contacts set name = firstname || ' ' || surname, words = lower(' ' || firstname || ' ' || surname || ' ' || email),
  vcard = replace(printf('BEGIN:VCARD|VERSION:3.0|N:%s;%s;;;|FN:%s %s|EMAIL;TYPE=WORK:%s|END:VCARD', surname, firstname, firstname, surname, email), '|', char(13, 10));
EOF
  exec "${php[@]}" -S "127.0.0.1:$port" -t www
}

source "$(dirname "$0")/dispatch.sh"
