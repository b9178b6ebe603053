# shellcheck shell=sh disable=SC2153
# Unpacks a snapshot beside where the live data will be, and writes the patch that
# reports its keys and state, or the reason why not.
set -eu
cd /work

encode() { base64 | tr -d '\n'; }

fail() {
  echo "$1" >&2
  printf '{"data":{"error":"%s"}}' "$(printf %s "$1" | encode)" >/work/patch.json
  exit 0
}

# Snapshots are named by their time, so the last name is the newest.
newest() {
  for file; do
    [ ! -f "$file" ] || echo "${file##*/} $file"
  done | sort | tail -n 1 | cut -d ' ' -f 2
}

if [ "$SNAPSHOT" = latest ]; then
  snapshot=$(newest /backups/*/*_"$CLUSTER".tar.gz)
  if [ -z "$snapshot" ]; then
    folders=$(for file in /backups/*/*.tar.gz; do basename "${file%/*}"; done | uniq | xargs)
    case $folders in
    *" "*) fail "no snapshot is of a cluster named $CLUSTER, and several clusters have some; set snapshot to one of: $folders" ;;
    esac
    snapshot=$(newest /backups/*/*.tar.gz)
  fi
elif [ -d "/backups/$SNAPSHOT" ]; then
  snapshot=$(newest "/backups/$SNAPSHOT"/*.tar.gz)
else
  snapshot=/backups/$SNAPSHOT
fi
[ -f "$snapshot" ] || fail "the claim has no such snapshot"
name=${snapshot#/backups/}

tar -xzf "$snapshot" || fail "$name is damaged or cannot be read"
if [ ! -s keys/etcd-ca.crt ] || [ ! -s state/datastore ]; then fail "$name is not a snapshot of a ManagedCluster"; fi
kind=$(head -c 20 state/datastore)
[ "$kind" = "$DATASTORE" ] || fail "$name is of the datastore $kind, and this cluster's is $DATASTORE; delete the ManagedCluster and create it with the snapshot's"

rm -rf /data/restoring /data/restored
if [ "$DATASTORE" = Etcd ]; then
  # A revision ahead of any that clients have seen makes them list anew.
  etcdutl snapshot restore etcd.db --data-dir=/data/restoring --bump-revision=1000000000 --mark-compacted \
    --name="$MEMBER" --initial-cluster="$MEMBER=$PEER_URL" --initial-advertise-peer-urls="$PEER_URL" \
    --initial-cluster-token="$(cat /proc/sys/kernel/random/uuid)" || fail "etcd cannot restore $name; see the Job's log"
else
  cp -r sqlite /data/restoring || fail "the database in $name cannot be copied; is the volume large enough?"
fi
cp keys/etcd-ca.crt /data/restoring/
find /data/restoring -type f -exec sync {} +
mv /data/restoring /data/restored
sync /data

{
  printf '{"data":{"error":null,"snapshot":"%s"' "$(printf %s "$name" | encode)"
  for file in keys/* state/*; do
    case ${file#*/} in *[!-._a-zA-Z0-9]*) continue ;; esac
    printf ',"%s.%s":"%s"' "${file%%/*}" "${file#*/}" "$(encode <"$file")"
  done
  printf '}}'
} >patch.json
echo "Unpacked $name"
