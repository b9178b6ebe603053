# shellcheck shell=sh disable=SC2153
# k0s changes the owners of its keys and writes beside them, so it gets a copy.
mkdir -p /var/lib/k0s/pki
for file in ca.crt front-proxy-ca.crt sa.pub; do
  cp -L "$KEYS_DIR/$file" /var/lib/k0s/pki/
  chmod 644 "/var/lib/k0s/pki/$file"
done
for file in ca.key front-proxy-ca.key sa.key; do
  cp -L "$KEYS_DIR/$file" /var/lib/k0s/pki/
  chmod 640 "/var/lib/k0s/pki/$file"
done

# The guest's pods cannot resolve the name of a Service on the host. ping is the
# one applet that prints what the resolver finds, search domains included.
if [ -n "${SERVICE_HOST:-}" ]; then
  for _ in $(seq 60); do
    ip=$(ping -c 1 -W 1 "$SERVICE_HOST" 2>/dev/null | sed -n '1s/^PING [^(]*(\([0-9a-f.:]*\)).*/\1/p')
    [ -z "$ip" ] || break
    sleep 0.5
  done
  export SERVICE_IP="$ip"
  case $ip in *:*) [ -z "$SERVICE_PORT" ] || ip="[$ip]" ;; esac
  export NAMED_ADDRESS="$SERVICE_HOST$SERVICE_PORT" RESOLVED_ADDRESS="${ip:-$SERVICE_HOST}$SERVICE_PORT"
fi

# k0s expands no variable in its config. Values come through ENVIRON, where awk
# reads no escapes, and go into single quotes, where YAML reads none.
(
  umask 077
  awk -v quote="'" '
    function put(value) {
      gsub(quote, quote quote, value)
      print substr($0, 1, index($0, ":")), quote value quote
    }
    NF == 2 && $1 == "dataSource:" && $2 == ENVIRON["PLACEHOLDER"] { put(ENVIRON["DATA_SOURCE"]); next }
    NF == 2 && $1 == "externalAddress:" && $2 == ENVIRON["NAMED_ADDRESS"] { put(ENVIRON["RESOLVED_ADDRESS"]); next }
    NF == 2 && $1 == "-" && $2 == ENVIRON["SERVICE_HOST"] && ENVIRON["SERVICE_IP"] != "" {
      print substr($0, 1, index($0, "-")), quote ENVIRON["SERVICE_IP"] quote
    }
    { print }
  ' "$CONFIG_FILE" >/var/lib/k0s/k0s.yaml
)

# k0s gives up on an API server that is slow to start, which would count as a crash.
if [ -n "${ETCD_HOST:-}" ]; then
  until nc -w 1 "$ETCD_HOST" "$ETCD_PORT" </dev/null >/dev/null 2>&1; do sleep 0.5; done
fi
