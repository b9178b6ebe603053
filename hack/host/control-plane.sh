# The host's own etcd, API server, controllers and scheduler.

kubeconfig_for() { # TOKEN
  cat <<YAML
apiVersion: v1
kind: Config
current-context: testhost
contexts: [{name: testhost, context: {cluster: testhost, user: testhost}}]
clusters: [{name: testhost, cluster: {server: "https://$node_ip:6443", certificate-authority: $state/serving.crt}}]
users: [{name: testhost, user: {token: "$1"}}]
YAML
}

start_control_plane() {
  local token
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  kubeconfig_for "$token" >"$KUBECONFIG"
  openssl req -x509 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 365 -subj /CN=testhost \
    -addext "subjectAltName=IP:$node_ip,IP:${service_cidr%.*}.1,DNS:kubernetes.default.svc" \
    -keyout serving.key -out serving.crt
  openssl ecparam -name prime256v1 -genkey -noout -out accounts.key

  daemon etcd etcd --data-dir=etcd --unsafe-no-fsync --log-level=warn
  daemon kube-apiserver kube-apiserver \
    --advertise-address="$node_ip" \
    --allow-privileged \
    --authorization-mode=RBAC \
    --etcd-servers=http://127.0.0.1:2379 \
    --feature-gates=MutatingAdmissionPolicy=true \
    --kubelet-preferred-address-types=InternalIP \
    --runtime-config=admissionregistration.k8s.io/v1beta1=true \
    --service-account-issuer=https://kubernetes.default.svc \
    --service-account-key-file=accounts.key \
    --service-account-signing-key-file=accounts.key \
    --service-cluster-ip-range="$service_cidr" \
    --tls-cert-file=serving.crt \
    --tls-private-key-file=serving.key \
    --token-auth-file=tokens.csv
  await kubectl get --raw=/readyz
  # The grace period is long because, on a busy machine, the only node can miss heartbeats while it still runs.
  daemon kube-controller-manager kube-controller-manager --kubeconfig="$KUBECONFIG" --leader-elect=false \
    --root-ca-file=serving.crt --service-account-private-key-file=accounts.key --node-monitor-grace-period=10m
  daemon kube-scheduler kube-scheduler --kubeconfig="$KUBECONFIG" --leader-elect=false
}
