#!/usr/bin/env bash
# Tiny Tiny RSS: a feed reader. Login: demo / demo-password-1.
# Usage: tt-rss.sh install | tt-rss.sh serve PORT
set -euo pipefail

source "$(dirname "$0")/mariadb.sh"

# Scripts and fonts are linked by relative paths, so they are unpacked even where the system has them.
install_app() (
  cd "$app"
  unpack 'tt-rss=21~git20210204*' libjs-{dojo-core,dojo-dijit,prototype,scriptaculous} fonts-material-design-icons-iconfont \
    php-{php-gettext,psr-log} phpqrcode php8.2-{cli,common,opcache,xml,mbstring,mysql,intl} \
    libargon2-1 libsodium23 libedit2 libonig5 libicu72 "${mariadb_packages[@]}"
  relink
  rm root/usr/share/tt-rss/www/{config.php,feed-icons}
)

# No host name resolves, so nothing is fetched. A plugin answers for every address with an empty feed, so that one can subscribe.
write_config() {
  mkdir -p www/{feed-icons,plugins.local/offline} cache/{images,upload,export,feeds} lock
  sed -e "s#include_once('/etc/tt-rss/database.php');#[\$dbtype, \$dbserver, \$dbport, \$dbuser, \$dbname, \$dbpass] = ['mysql', '', '', 'root', 'ttrss', ''];#" \
    -e "s#%SELF_URL_PATH#http://127.0.0.1:$port/#; s#/var/lib/tt-rss#$state/lock#; s#/var/cache/tt-rss#$state/cache#" \
    -e "/CHECK_FOR_UPDATES/s/true/false/; s/'auth_internal, note'/'auth_internal, note, offline'/; s/'syslog');/'');/" \
    "$root/etc/tt-rss/config.php" > www/config.php
  cat > offline.php <<'EOF'
<?php
function gethostbyname($host) { return false; } // PHP's own is disabled
foreach (['http', 'https', 'ftp'] as $scheme) stream_wrapper_unregister($scheme);
EOF
  cat > www/plugins.local/offline/init.php <<'EOF'
<?php
class Offline extends Plugin {
  function about() { return [1.0, 'Answers for every feed', 'demo', true]; }
  function api_version() { return 2; }
  function init($host) {
    foreach ([$host::HOOK_SUBSCRIBE_FEED, $host::HOOK_FEED_BASIC_INFO, $host::HOOK_FETCH_FEED] as $hook) $host->add_hook($hook, $this);
  }
  function hook_feed_basic_info($info, $url) { return ['title' => parse_url($url, PHP_URL_HOST), 'site_url' => $url]; }
  function hook_subscribe_feed($contents, $url) { return $this->hook_fetch_feed($contents, $url); }
  function hook_fetch_feed($contents, $url) {
    return '<rss version="2.0"><channel><title>' . htmlspecialchars(parse_url($url, PHP_URL_HOST)) . '</title></channel></rss>';
  }
}
EOF
  # The app's own pages answer 200 to everyone, with the login form if need be.
  cat > www/signed-in.php <<'EOF'
<?php
set_include_path(__DIR__ . '/include');
foreach (['autoload', 'sessions', 'functions'] as $file) require_once "$file.php";
http_response_code(empty($_SESSION['uid']) ? 401 : 200);
EOF
}

seed() {
  ./sql < "$root/usr/share/dbconfig-common/data/tt-rss/install/mysql"
  ./sql <<EOF
set sql_mode = '';
update ttrss_users set login = 'demo', email = 'demo@example.com', pwd_hash = concat('SHA1:', sha1('demo-password-1'));
delete from ttrss_feeds;
insert into ttrss_feed_categories (id, owner_uid, title) values (1, 1, 'Hobbies'), (2, 1, 'Local');
insert into ttrss_feeds (id, owner_uid, cat_id, title, feed_url, last_updated) values
  (1, 1, 1, 'Allotment Diary', 'https://garden.example.org/feed.xml', now()),
  (2, 1, 1, 'Weeknight Kitchen', 'https://kitchen.example.org/feed.xml', now()),
  (3, 1, 2, 'Harbour Gazette', 'https://gazette.example.com/rss', now()),
  (4, 1, 2, 'Daily Deals', 'https://deals.example.com/rss', now());
insert into ttrss_labels2 (owner_uid, caption) values (1, 'Weekend'), (1, 'To share');
create temporary table seeds (id int, feed int, title text, author text, content text);
insert into seeds values
  (1, 1, 'Getting started with composting', 'Priya Nair', 'Mix one part greens with two parts browns.'),
  (2, 1, 'Winter garden checklist', 'Priya Nair', 'Mulch the beds and drain the hose.'),
  (3, 2, 'Lentil soup in half an hour', 'Tom Becker', 'Simmer red lentils with cumin.'),
  (4, 2, 'Sourdough for beginners', 'Tom Becker', 'Feed the starter twice a day.'),
  (5, 3, 'Ferry timetable changes', 'Maria Silva', 'The first crossing now leaves at seven.'),
  (6, 3, 'New bicycle lanes open', 'Lars Berg', 'They run from the station to the pier.'),
  (7, 4, 'Holiday sale', 'Sales Desk', 'Everything is ten percent off.');
insert into ttrss_entries (id, title, author, content, guid, link, updated, date_entered, date_updated)
  select id, title, author, concat('<p>', content, '</p>'), id, concat('https://example.org/articles/', id),
    now() - interval id hour, now() - interval id hour, now() from seeds;
insert into ttrss_user_entries (int_id, ref_id, feed_id, owner_uid, label_cache) select id, id, feed, 1, '{"no-labels":1}' from seeds;
EOF
}

serve_app() {
  local root="$app/root" name
  local libs=("$root"/usr/lib/*-linux-gnu) extensions=("$root"/usr/lib/php/20*)
  export LD_LIBRARY_PATH="${libs[0]}"
  local php=("$root/usr/bin/php8.2" -n -d extension_dir="${extensions[0]}" -d zend_extension=opcache -d display_errors=0 -d log_errors=1
    -d error_log="$state/php.log" -d date.timezone=UTC -d pdo_mysql.default_socket="$state/db.sock"
    -d auto_prepend_file="$state/offline.php" -d disable_functions=fsockopen,stream_socket_client,mail,gethostbyname,get_headers)
  for name in ctype iconv fileinfo intl mbstring xml dom mysqlnd mysqli pdo pdo_mysql; do php+=(-d extension=$name); done
  start_mariadb ttrss
  cp -rL "$root/usr/share/tt-rss/www" www
  write_config
  seed
  exec "${php[@]}" -S "127.0.0.1:$port" -t www
}

source "$(dirname "$0")/dispatch.sh"
