#!/usr/bin/env bash
# Cacti: network monitoring, with a console for devices, sites and graphs. Login: demo / demo-password-1.
# Usage: cacti.sh install | cacti.sh serve PORT
set -euo pipefail

source "$(dirname "$0")/mariadb.sh"

# Scripts and fonts are linked by relative paths, so they are unpacked even where the system has them.
install_app() (
  cd "$app"
  packages="$(missing_for libgd3)"
  unpack $packages 'cacti=1.2.24*' fonts-fork-awesome node-{d3,dompurify} libjs-{chart.js,jquery} \
    libphp-phpmailer php-{phpseclib,twig,phpmyadmin-motranslator} \
    libjs-jquery-{colorpicker,cookie,hotkeys,jstree,metadata,tablesorter,timepicker,ui,ui-touch-punch} \
    libjs-jquery-ui-theme-{smoothness,south-street,ui-darkness} \
    php8.2-{cli,common,opcache,xml,mbstring,mysql,gd} libargon2-1 libsodium23 libedit2 libonig5 "${mariadb_packages[@]}"
  relink
  rm root/usr/share/cacti/site/{log,cache,rra,include/config.php}
  find root/usr/share/cacti -xtype l -delete
)

# No poller runs, so graphs have no data. Cacti also probes a device when it is saved or opened,
# so whatever could reach one fails instead.
unreachable=exec,shell_exec,system,passthru,popen,proc_open,fsockopen,stream_socket_client,mail,gethostbyname,gethostbyaddr,dns_get_record

serve_app() {
  local root="$app/root" name device
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  export LD_LIBRARY_PATH="${libs[0]}"
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d zend_extension=opcache -d display_errors=0 -d log_errors=1
    -d session.save_path="$state" -d date.timezone=UTC -d memory_limit=512M -d pdo_mysql.default_socket="$state/db.sock"
    -d include_path=".:$root/usr/share/php" -d allow_url_fopen=0 -d disable_functions="$unreachable")
  for name in ctype iconv posix gd mbstring xml dom simplexml mysqlnd pdo pdo_mysql; do php+=(-d extension=$name); done
  start_mariadb cacti

  cp -rL "$root/usr/share/cacti/site" www
  cp -r "$root/usr/share/cacti/cli" www/
  sed -i "s#/\.\./site/#/../#" www/cli/*.php
  mkdir -p www/{log,rra,cache/{boost,mibcache,realtime,spikekill}}
  cat > www/include/config.php <<EOF
<?php
[\$database_type, \$database_hostname, \$database_default, \$database_username, \$database_password] = ['mysql', 'localhost', 'cacti', 'root', ''];
[\$poller_id, \$url_path, \$cacti_session_name, \$path_csrf_secret] = [1, '/', 'Cacti', '$state/csrf-secret.php'];
foreach (explode(',', '$unreachable') as \$stub) if (!function_exists(\$stub)) eval("function \$stub() { return false; }");
EOF
  ./sql < "$root/usr/share/cacti/conf_templates/cacti.sql"
  ./sql <<EOF
update version set cacti = '$(cat www/include/cacti_version)';
replace into settings values ('path_cactilog', '$state/www/log/cacti.log'), ('availability_method', 0), ('snmp_version', 0);
update user_auth set username = 'demo', full_name = 'Demo User', must_change_password = '',
  password = '$("${php[@]}" -r 'echo password_hash("demo-password-1", PASSWORD_DEFAULT);')' where id = 1;
insert into sites (id, name, city, country) values (3, 'Harbour office', 'Lisbon', 'Portugal'), (4, 'Warehouse', 'Leeds', 'United Kingdom');
EOF
  cli() { "${php[@]}" "www/cli/$1.php" "${@:2}" >> seed.log; }
  cli import_package --filename=www/install/templates/Local_Linux_Machine.xml.gz
  for device in 'Mail server:mail:3:Relays for both offices' 'Web server:www:2:Warranty ends in March' \
    'Backup server:backup:4:Tapes change on Fridays' 'Office router:gateway:3:Fibre uplink' 'Warehouse switch:switch:4:24 ports' \
    'Old printer:printer:3:To be recycled'; do
    IFS=: read -r description host site notes <<< "$device"
    cli add_device --description="$description" --ip="$host.example.com" --site="$site" --notes="$notes" --template=0 --avail=none --version=0
  done
  for device in 1 2 3; do
    cli add_graphs --host-id=$device --graph-type=cg --graph-template-id="$(./sql "select id from graph_templates where name like '%Load Average'")"
  done
  for name in Servers Network; do cli add_tree --type=tree --name=$name --sort-method=alpha; done
  exec "${php[@]}" -S "127.0.0.1:$port" -t www
}

source "$(dirname "$0")/dispatch.sh"
