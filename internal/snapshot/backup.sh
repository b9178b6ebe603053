# shellcheck shell=sh
# Writes <CA fingerprint>/<time>_<cluster>.tar.gz, which holds keys/, state/ and
# either etcd.db or sqlite/. Every later release must restore this format.
set -eu
umask 007

folder=/backups/$(cat /etc/state/caFingerprint)
cd /work
rm -rf keys state sqlite etcd.db
mkdir keys state
cp -L /etc/keys/* keys/
cp -L /etc/state/* state/

# The log's header changes whenever SQLite starts the log anew. While it stays, a
# copy of the log holds every page that was written during the copy of the file.
# With no log, the file itself must stay as it is.
generation() {
  if [ -s /data/state.db-wal ]; then
    head -c 32 /data/state.db-wal | sha256sum
  else
    stat -c '%s %y' /data/state.db
  fi
}

copy_sqlite() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    rm -rf sqlite
    mkdir sqlite
    before=$(generation)
    cp /data/state.db sqlite/
    [ ! -e /data/state.db-wal ] || cp /data/state.db-wal sqlite/
    [ "$before" != "$(generation)" ] || return 0
    sleep 1
  done
  echo "The database changed during every attempt to copy it." >&2
  exit 1
}

if [ -n "${CLIENT_URL:-}" ]; then
  etcdctl --endpoints="$CLIENT_URL" --cacert=/etc/tls/ca.crt --cert=/etc/tls/tls.crt --key=/etc/tls/tls.key \
    --command-timeout=30m snapshot save etcd.db
else
  copy_sqlite
fi

# A snapshot gets its name only when it is whole and on the disk.
mkdir -p "$folder"
partial=$folder/.partial_$CLUSTER
snapshot=$folder/$(date -u +%Y%m%dT%H%M%SZ)_$CLUSTER.tar.gz
trap 'rm -f "$partial"' EXIT
tar -czf "$partial" -- *
sync "$partial"
mv "$partial" "$snapshot"
sync "$folder"
echo "Wrote $snapshot"

# A cluster that was restored beside this one shares the folder, but not the name.
set -- "$folder"/*_"$CLUSTER".tar.gz
while [ $# -gt "$KEEP" ]; do
  [ "$1" = "$snapshot" ] || rm "$1"
  shift
done
