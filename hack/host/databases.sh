# A PostgreSQL and an S3 server, on the node's address. Only the host's network reaches them.

export_database_addresses() {
  export E2E_POSTGRES_URL="postgres://postgres:postgres@$node_ip:5432/postgres?sslmode=disable"
  export E2E_S3_URL=http://testhost:testhost-secret@$node_ip:8333
}

start_postgres() {
  # PostgreSQL refuses to run as root, yet it is installed in root's cache: it needs a path of
  # its own to be started from, and the capability to read the data files whose paths are compiled in.
  local prefix=/run/postgres data=$state/postgres
  local as_nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups
    --inh-caps=+dac_read_search --ambient-caps=+dac_read_search)
  mkdir $prefix
  mount --bind "$(dirname "$(realpath "$(command -v postgres)")")/.." $prefix
  install -d -o 65534 "$data"
  echo postgres >postgres-password
  "${as_nobody[@]}" $prefix/bin/initdb --pgdata="$data" --username=postgres --pwfile="$state/postgres-password" \
    --auth=scram-sha-256 --locale=C --encoding=UTF8 --no-sync
  echo "host all all all scram-sha-256" >>"$data/pg_hba.conf"
  daemon postgres "${as_nobody[@]}" $prefix/bin/postgres -D "$data" -h "$node_ip" -k "" -F \
    -c dynamic_shared_memory_type=mmap
}

# The S3 server's data is outside the host's own state, so that a bucket can outlive the host.
start_s3() {
  local data=$HOST_DIR/s3
  [[ ${KEEP_BUCKETS:-} ]] || rm -rf "$data"
  mkdir -p "$data"
  cat >s3.json <<JSON
{"identities": [{"name": "testhost", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
  "credentials": [{"accessKey": "testhost", "secretKey": "testhost-secret"}]}]}
JSON
  # SeaweedFS puts sockets with fixed names in /tmp, where two hosts would write to each other's
  # buckets, so it gets a /tmp of its own. That would hide a HOST_DIR in /tmp, hence the bind mount.
  mkdir /run/s3
  mount --bind "$data" /run/s3
  export -f seaweedfs
  daemon s3 unshare --mount bash -c "mount -t tmpfs tmpfs /tmp && seaweedfs $node_ip"
}

seaweedfs() { # ADDRESS
  # Each bucket takes volumes of its own, so there are many small ones.
  weed server -dir=/run/s3 -ip="$1" -volume.port=8380 -volume.max=500 -master.volumeSizeLimitMB=64 -master.telemetry=false &
  # Inside `weed server`, the filer would dial the master by another spelling of its address, and be
  # redirected. If it then reconnects before the master has seen it go, the two spin on a whole core.
  weed filer -defaultStoreDir=/run/s3 -ip="$1" -master="$1:9333.19333" -localSocket=/run/filer.sock \
    -s3 -s3.config=s3.json -s3.localSocket=/run/s3.sock
}
