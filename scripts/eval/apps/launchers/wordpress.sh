#!/usr/bin/env bash
# WordPress: a blog and its admin, on MariaDB over a Unix socket. Login: demo / demo-password-1.
# Usage: wordpress.sh install | [APP_LANG=de] wordpress.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack wordpress wordpress-l10n wordpress-theme-twentytwentyone php-getid3 libjs-{cropper,prototype,scriptaculous,underscore} \
    php8.2-{cli,common,opcache,xml,mbstring,mysql} libargon2-1 libsodium23 libedit2 libonig5 \
    mariadb-{server,server-core,client-core} libaio1 liburing2 libnuma1
  mv root/usr/share/wordpress/wp-content/languages .
  rm -r root/usr/share/wordpress/{.htaccess,wp-config.php,wp-content/plugins/akismet,wp-includes/certificates/ca-bundle.crt}
  sed -i 's#https://s.w.org/images/#/images/#g' root/usr/share/wordpress/wp-includes/js/dist/*.js # the editor's remote pictures
)

# MariaDB has no TCP port and ends when this process does. `./sql QUERY` reads the ground truth.
start_database() {
  local options=(--no-defaults --basedir="$root/usr" --datadir="$state/db" --innodb-log-file-size=8M --innodb-use-native-aio=0)
  "$root/usr/bin/mariadb-install-db" "${options[@]}" --skip-test-db --skip-name-resolve --auth-root-authentication-method=normal > db.log 2>&1
  setpriv --pdeathsig TERM "$root/usr/sbin/mariadbd" "${options[@]}" --user="$(id -un)" --skip-networking --socket="$state/db.sock" >> db.log 2>&1 &
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q --no-defaults -S %q -u root --default-character-set=utf8mb4 -NB -D "${2-wordpress}" -e "$1"\n' \
    "$LD_LIBRARY_PATH" "$root/usr/bin/mariadb" "$state/db.sock" > sql
  chmod +x sql
  for _ in $(seq 300); do ./sql 'select 1' mysql > /dev/null 2>&1 && break; sleep 0.1; done
  ./sql 'create database wordpress character set utf8mb4' mysql
}

serve_app() {
  local root="$app/root" lang="${APP_LANG:-en}" name
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  export LD_LIBRARY_PATH="${libs[0]}"
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d zend_extension=opcache -d display_errors=0 -d log_errors=1
    -d allow_url_fopen=0 -d disable_functions=fsockopen,pfsockopen,stream_socket_client,mail,gethostbyname,gethostbyaddr)
  for name in ctype iconv tokenizer fileinfo mbstring xml dom simplexml mysqlnd mysqli; do php+=(-d extension=$name); done
  [ "$lang" = en ] || [ -e "$app/languages/$lang.mo" ] || lang="${lang}_${lang^^}"
  [ "$lang" = en ] || [ -e "$app/languages/$lang.mo" ] || { echo "APP_LANG: see $app/languages" >&2; exit 1; }
  start_database

  cp -rL "$root/usr/share/wordpress" www
  mkdir www/wp-content/{languages,mu-plugins}
  [ "$lang" = en ] || cp "$app"/languages/{,*-}"$lang"[.-]* www/wp-content/languages/
  cat > www/wp-config.php <<EOF
<?php
foreach (['DB_NAME' => 'wordpress', 'DB_USER' => 'root', 'DB_PASSWORD' => '', 'DB_HOST' => 'localhost:$state/db.sock', 'DB_CHARSET' => 'utf8mb4',
  'WP_HOME' => 'http://127.0.0.1:$port', 'WP_SITEURL' => 'http://127.0.0.1:$port', 'WP_HTTP_BLOCK_EXTERNAL' => true,
  'DISABLE_WP_CRON' => true, 'AUTOMATIC_UPDATER_DISABLED' => true, 'DISALLOW_FILE_MODS' => true] as \$key => \$value) define(\$key, \$value);
\$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
EOF
  cat > www/wp-content/mu-plugins/offline.php <<'EOF'
<?php // No requests, mail, update checks, news, remote patterns or remote emoji.
function gethostbyname($host) { return $host; } // PHP's own two are disabled
function gethostbyaddr($address) { return $address; }
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outbound requests are switched off.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('should_load_remote_block_patterns', '__return_false');
add_filter('emoji_svg_url', fn() => '/emoji/');
add_filter('emoji_url', fn() => '/emoji/');
foreach (['core', 'plugins', 'themes'] as $kind) remove_action('admin_init', "_maybe_update_$kind");
add_action('wp_dashboard_setup', fn() => remove_meta_box('dashboard_primary', 'dashboard', 'side'));
EOF
  cat > seed.php <<'EOF'
<?php
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
function wp_install_defaults() { wp_insert_term('Uncategorized', 'category'); } // in place of the sample post and page
require 'www/wp-load.php';
require 'www/wp-admin/includes/upgrade.php';
wp_install('Acme Journal', 'demo', 'demo@example.com', false, '', 'demo-password-1');
foreach (['WPLANG' => $argv[1] == 'en' ? '' : $argv[1], 'show_avatars' => 0, 'ping_sites' => '', 'default_pingback_flag' => 0,
  'default_ping_status' => 'closed', 'permalink_structure' => '', 'template' => 'twentytwentyone', 'stylesheet' => 'twentytwentyone'] as $key => $value)
  update_option($key, $value);
$priya = wp_insert_user(['user_login' => 'priya', 'user_pass' => 'demo-password-1', 'user_email' => 'priya@example.com', 'role' => 'author']);
[$news, $recipes] = [wp_create_category('News'), wp_create_category('Recipes')];
foreach ([
  ['Spring opening hours', 'We open at 8 from April.', 'publish', $news, 'shop', 1],
  ['Lentil soup', 'Simmer red lentils with cumin for 25 minutes.', 'publish', $recipes, 'vegan,winter', $priya],
  ['New coffee roaster', 'Our coffee now comes from Lisbon.', 'publish', $news, 'shop', 1],
  ['Cold brew at home', 'Steep coarse coffee for 16 hours.', 'publish', $recipes, 'vegan', $priya],
  ['Summer party', 'Save the date: 21 June.', 'draft', $news, '', 1],
  ['About us', 'A small cafe by the harbour.', 'publish', 0, '', 1],
] as $i => [$title, $text, $status, $category, $tags, $author])
  wp_insert_post(['post_title' => $title, 'post_content' => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->", 'post_status' => $status,
    'post_type' => $category ? 'post' : 'page', 'post_category' => [$category], 'tags_input' => $tags, 'post_author' => $author,
    'post_date' => '2025-03-0' . ($i + 1) . ' 09:00:00']);
foreach ([[2, 'Maria', 'Can I freeze it?', 1], [3, 'Tom', 'Do you sell the beans?', 0], [1, 'Winner', 'Cheap watches here', 0]] as [$post, $who, $text, $approved])
  wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => $who, 'comment_author_email' => strtolower($who) . '@example.com',
    'comment_content' => $text, 'comment_approved' => $approved, 'comment_date' => '2025-03-10 09:00:00']);
EOF
  "${php[@]}" seed.php "$lang" > seed.log 2>&1
  exec "${php[@]}" -S "127.0.0.1:$port" -t www
}

source "$(dirname "$0")/dispatch.sh"
