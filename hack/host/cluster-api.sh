# Cluster API's core and its kubeadm bootstrap provider. They start when a test first asks for them. They then run
# as long as the host does, so that their webhooks always answer and their finalizers always come off.

start_cluster_api() { # SOURCE-FOLDER
  need cluster-api cluster-api-kubeadm
  start_manager cluster-api "$1/config/default" capi 19440 19443
  start_manager cluster-api-kubeadm "$1/bootstrap/kubeadm/config/default" capi-kubeadm-bootstrap 19450 19453 \
    --feature-gates=KubeadmBootstrapFormatIgnition=true
  await manager_ready 19440
  await manager_ready 19450
}

manager_ready() { # HEALTH-PORT
  curl --silent --show-error --fail --noproxy '*' "http://127.0.0.1:$1/readyz"
}

# Runs a manager as a process, under the service account and roles of its release, unless it is already running.
start_manager() { # PROGRAM KUSTOMIZATION NAME-PREFIX HEALTH-PORT WEBHOOK-PORT [FLAG...]
  local program=$1 kubeconfig=$state/$1.kubeconfig
  if manager_ready "$4" &>/dev/null; then return; fi
  kubectl kustomize "$2" | without_pods | with_webhooks_at "https://$node_ip:$5" |
    kubectl apply --server-side --force-conflicts -f -
  await kubectl wait --for=condition=Established customresourcedefinitions --selector=cluster.x-k8s.io/provider
  kubeconfig_for "$(kubectl create token --namespace="$3-system" --duration=720h "$3-manager")" >"$kubeconfig"
  # In a session of its own, the manager outlives an interrupted test.
  daemon "$program" setsid "$program" --kubeconfig="$kubeconfig" --health-addr="127.0.0.1:$4" --diagnostics-address=0 \
    --webhook-port="$5" --webhook-cert-dir="$state" --webhook-cert-name=serving.crt --webhook-key-name=serving.key "${@:6}"
}

# Leaves out the objects that only a manager in a pod needs.
without_pods() {
  awk -v RS='\n---\n' -v ORS='\n---\n' '!/\nkind: (Deployment|Service|Certificate|Issuer)\n/'
}

# Points the admission and conversion webhooks at a process that serves with the host's certificate.
with_webhooks_at() { # URL
  sed -z -E "s|( +)service:\n +name: \S+\n +namespace: \S+\n +path: (\S+)|\1url: $1\2\n\1caBundle: $(base64 -w0 "$state/serving.crt")|g"
}
