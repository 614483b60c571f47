# MariaDB for the launchers that unpack it into $root. It has no TCP port and ends when the launcher's process does.
mariadb_packages=(mariadb-{server,server-core,client-core} libaio1 liburing2 libnuma1)

# Makes the database named $1 in ./db. Afterwards `./sql QUERY` runs a query, and `./sql` alone runs its input.
start_mariadb() {
  local options=(--no-defaults --basedir="$root/usr" --datadir="$PWD/db" --innodb-log-file-size=8M --innodb-use-native-aio=0
    --innodb-flush-log-at-trx-commit=0)
  "$root/usr/bin/mariadb-install-db" "${options[@]}" --skip-test-db --skip-name-resolve --auth-root-authentication-method=normal > db.log 2>&1
  setpriv --pdeathsig TERM "$root/usr/sbin/mariadbd" "${options[@]}" --user="$(id -un)" --skip-networking --socket="$PWD/db.sock" >> db.log 2>&1 &
  local client=("$root/usr/bin/mariadb" --no-defaults -S "$PWD/db.sock" -u root --default-character-set=utf8mb4 -NB)
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %s -D %q ${1+-e "$1"}\n' "$LD_LIBRARY_PATH" "${client[*]@Q}" "$1" > sql
  chmod +x sql
  for _ in $(seq 300); do "${client[@]}" -e 'select 1' > /dev/null 2>&1 && break; sleep 0.1; done
  "${client[@]}" -e "create database $1 character set utf8mb4 collate utf8mb4_unicode_ci"
}
