# shellcheck shell=sh
# Starts one member of etcd. It knows nothing of the cluster's size, so growing
# the cluster restarts no member.
set -eu

volume=/var/lib/etcd
data=$volume/data
peer_url=https://$POD_NAME.$PEER_DOMAIN:2380
ordinal=${POD_NAME##*-}

ctl() {
  etcdctl --cacert=/etc/etcd/tls/ca.crt --cert=/etc/etcd/tls/tls.crt --key=/etc/etcd/tls/tls.key "$@"
}

# The Service leads to ready members only, so an answer means that there is a quorum.
ask() {
  ctl --endpoints="$CLIENT_URL" --dial-timeout=1s --command-timeout="${patience:-5s}" "$@"
}

own_entry() {
  echo "$1" | grep -F ", $peer_url," || true
}

# A learner has no vote, so a member that fails to start costs no quorum. etcd
# admits one learner at a time, which makes the members take turns.
join() {
  stale=$(own_entry "$1")
  if [ -n "$stale" ]; then
    ask member remove "${stale%%,*}" || return 1
  fi
  added=$(ask member add "$POD_NAME" --learner --peer-urls="$peer_url" 2>/dev/null) || return 1
  ETCD_INITIAL_CLUSTER=$(echo "$added" | sed -n 's/^ETCD_INITIAL_CLUSTER="\(.*\)"$/\1/p')
  export ETCD_INITIAL_CLUSTER ETCD_INITIAL_CLUSTER_STATE=existing
}

# Once etcd has formed, a second cluster would be served as if it were the first.
# On ephemeral volumes the data is gone anyway when no member answers.
may_found() {
  [ "$ordinal" = 0 ] || return 1
  [ ! -e /etc/etcd/state/etcdJoined ] || { [ "$EPHEMERAL" = true ] && [ "$silences" -ge 10 ]; }
}

found() {
  ETCD_INITIAL_CLUSTER_TOKEN=$(cat /proc/sys/kernel/random/uuid)
  export ETCD_INITIAL_CLUSTER_TOKEN ETCD_INITIAL_CLUSTER="$POD_NAME=$peer_url" ETCD_INITIAL_CLUSTER_STATE=new
}

promote() {
  while sleep 1; do
    entry=$(own_entry "$(ask member list 2>/dev/null || true)")
    case $entry in
    *", false") return ;;
    *", true") if ask member promote "${entry%%,*}" 2>/dev/null; then return; fi ;;
    esac
  done
}

# A member serves nothing while it defragments, so each has its own hour of the
# day, and does so only when much of its file is free.
defragment() {
  while sleep 3600; do
    [ $(($(date +%s) / 3600 % 24)) = "$ordinal" ] || continue
    ctl --endpoints=https://localhost:2379 endpoint status --write-out=fields |
      awk '/"DBSize"/ { size = $3 } /"DBSizeInUse"/ { used = $3 } END { exit !(size - used > size / 3) }' || continue
    ctl --endpoints=https://localhost:2379 --command-timeout=10m defrag || continue
    ask alarm disarm || true
  done
}

# A snapshot that was unpacked for other keys is not this cluster's.
if [ ! -d $data/member/wal ] && cmp -s $volume/restored/etcd-ca.crt /etc/etcd/tls/ca.crt; then
  rm -rf $data
  mv $volume/restored $data
fi

if [ ! -d $data/member/wal ]; then
  rm -rf $data
  trap 'exit 0' TERM
  silences=0
  while :; do
    if members=$(patience=1s && ask member list 2>/dev/null); then
      silences=0
      if join "$members"; then break; fi
    elif may_found; then
      found
      break
    else
      silences=$((silences + 1))
      [ $((silences % 30)) != 1 ] || echo "This member has no data, and waits for the others."
    fi
    sleep 0.5
  done
  trap - TERM
fi

{ promote && defragment; } &
exec etcd --name="$POD_NAME" --data-dir=$data \
  --advertise-client-urls="https://$POD_NAME.$PEER_DOMAIN:2379" --initial-advertise-peer-urls="$peer_url" "$@"
