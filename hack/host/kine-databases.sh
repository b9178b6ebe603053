# MariaDB and NATS, on the node's address, for kine's other drivers.

export_kine_addresses() {
  export E2E_MYSQL_SERVER="testhost:testhost-secret@tcp($node_ip:3306)"
  export E2E_NATS_SERVER=testhost:testhost-secret@$node_ip:4222
}

start_mysql() {
  local flags=(--no-defaults --user=root --datadir="$state/mysql" --innodb-buffer-pool-size=32M --innodb-log-file-size=8M)
  mariadb-install-db "${flags[@]}" --skip-test-db >"$logs/mysql-install.log"
  printf '%s;\n' "CREATE USER testhost IDENTIFIED BY 'testhost-secret'" "GRANT ALL ON *.* TO testhost" >mysql-users.sql
  daemon mysql mariadbd "${flags[@]}" --init-file="$state/mysql-users.sql" --bind-address="$node_ip" \
    --socket=/run/mysql.sock --skip-name-resolve --innodb-flush-log-at-trx-commit=0
}

start_nats() {
  daemon nats nats-server --addr="$node_ip" --jetstream --store_dir="$state/nats" --user=testhost --pass=testhost-secret
}
