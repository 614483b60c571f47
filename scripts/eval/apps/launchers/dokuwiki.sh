#!/usr/bin/env bash
# DokuWiki: a server-rendered PHP wiki on plain files. Login: demo / demo-password-1.
# Usage: dokuwiki.sh install | dokuwiki.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack dokuwiki php8.2-cli php8.2-common php8.2-xml libargon2-1 libsodium23 libedit2 \
    php-geshi php-phpseclib php-random-compat libphp-simplepie libjs-jquery libjs-jquery-ui libjs-jquery-cookie
)

serve_app() {
  local root="$app/root"
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  export LD_LIBRARY_PATH="${libs[0]}"
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d extension=ctype -d extension=iconv
    -d extension=xml -d extension=dom -d extension=simplexml -d include_path=".:$root/usr/share/php"
    -d session.save_path="$state" -d display_errors=0 -d allow_url_fopen=0
    -d disable_functions=fsockopen,pfsockopen,stream_socket_client,mail)

  # Put Debian's split layout back into one tree and point it at the unpacked libraries.
  cp -r "$root/usr/share/dokuwiki" www
  rm www/.htaccess www/lib/tpl www/lib/plugins www/inc/preload.php
  cp -r "$root"/var/lib/dokuwiki/lib/{tpl,plugins} www/lib/
  cp -r "$root/var/lib/dokuwiki/data" data
  cp -r "$root/etc/dokuwiki" www/conf
  rm www/conf/{acl,users}.auth.php
  rm -r www/lib/plugins/{extension,popularity} # both contact dokuwiki's own site
  grep -rlZ --include='*.php' "'/usr/share/" www | xargs -0 sed -i "s#'/usr/share/#'$root/usr/share/#"

  cat > www/conf/local.php <<EOF
<?php
\$conf['title'] = 'Team wiki';
\$conf['savedir'] = '$state/data';
\$conf['useacl'] = 1;
\$conf['superuser'] = '@admin';
\$conf['disableactions'] = 'register,resendpwd';
\$conf['updatecheck'] = 0;
\$conf['dnslookups'] = 0;
EOF
  printf '*\t@ALL\t0\n*\t@user\t16\n' > www/conf/acl.auth.php
  echo "demo:$("${php[@]}" -r 'echo password_hash("demo-password-1", PASSWORD_BCRYPT);'):Demo User:demo@example.test:admin,user" \
    > www/conf/users.auth.php

  mkdir -p data/pages/projects
  printf '====== Team wiki ======\n\n  * [[onboarding]]\n  * [[projects:apollo]]\n' > data/pages/start.txt
  printf '====== Onboarding ======\n\n===== First day =====\n\nCollect your laptop.\n\n===== First week =====\n\nMeet your mentor.\n' \
    > data/pages/onboarding.txt
  printf '====== Apollo ======\n\nThe billing migration. Priya owns the budget.\n' > data/pages/projects/apollo.txt
  "${php[@]}" www/bin/indexer.php -q
  exec "${php[@]}" -S "127.0.0.1:$port" -t www
}

source "$(dirname "$0")/dispatch.sh"
