# shellcheck shell=sh
# k3s writes beside its keys, so it gets a copy. Neither these nor its credentials
# outlive the pod: k3s refuses files that are newer than the datastore's.
tls=/var/lib/rancher/k3s/server/tls
mkdir -p $tls /etc/rancher/node
put() {
  cp -L "$KEYS_DIR/$1" "$tls/$2"
  chmod 600 "$tls/$2"
}
for half in crt key; do
  put ca.$half server-ca.$half
  put client-ca.$half client-ca.$half
  put front-proxy-ca.$half request-header-ca.$half
done
put sa.key service.key

# Even without an agent a server presents a node password, and one that differs
# from the last under the same name is refused.
sha256sum <"$KEYS_DIR/server-token" | cut -c 1-32 >/etc/rancher/node/password
