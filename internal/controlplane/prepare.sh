# shellcheck shell=sh
# Runs before the distribution's own part of the preparation.
set -eu
trap 'exit 1' TERM

# The pod and its ConfigMap are written in no fixed order. The wait is bounded, so
# that a ConfigMap which has moved on since cannot keep a replica down.
for _ in $(seq 90); do
  [ "$(sha256sum <"$CONFIG_FILE" | cut -c 1-16)" != "$CONFIG_SHA256" ] || break
  sleep 1
done

if [ -n "${SQLITE_DIR:-}" ]; then
  # Made here, the mount point and its parents belong to this user.
  mkdir -p "$SQLITE_DIR"

  # A snapshot that was unpacked for other keys is not this cluster's. The log goes
  # first, since the database's presence marks the move as done.
  if [ ! -e /sqlite/state.db ] && cmp -s /sqlite/restored/etcd-ca.crt "$KEYS_DIR/etcd-ca.crt"; then
    chown "$(id -u):$(id -g)" /sqlite/restored/state.db*
    chmod 660 /sqlite/restored/state.db*
    [ ! -e /sqlite/restored/state.db-wal ] || mv /sqlite/restored/state.db-wal /sqlite/
    mv /sqlite/restored/state.db /sqlite/
    rm -r /sqlite/restored
  fi

  # An empty cluster would look healthy, and its snapshots would push out the good ones.
  if [ "$EPHEMERAL" = false ] && [ ! -e /sqlite/state.db ] && [ -e /etc/managed-cluster/state/startedVersion ]; then
    echo "The database is gone from its volume. Restore a snapshot into a new ManagedCluster." | tee /dev/termination-log
    exit 1
  fi
fi
