# A guest's machine, made of namespaces: a kubelet and containerd, set up as `k0s worker` would.
# It shares the real machine's kernel, so it is for the guest's system pods and the tests' own.

boot_machine() { # NAME BOOTSTRAP-KUBECONFIG [KUBELET-FLAG...]
  local name=$1 bootstrap=$2
  shift 2
  isolate_machine "$name"
  cd /var/lib || exit
  start_containerd "$guest_pause_image" /opt/cni/bin /etc/cni/net.d "$(registry_mirror)"
  unset KUBECONFIG
  kubectl --kubeconfig="$bootstrap" config view --raw \
    --output='jsonpath={.clusters[0].cluster.certificate-authority-data}' | base64 -d >ca.crt
  cat >kubelet.yaml <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: ca.crt}}
serverTLSBootstrap: true
clusterDomain: cluster.local
$(shared_kernel_config)
YAML
  exec kubelet --config=kubelet.yaml --bootstrap-kubeconfig="$bootstrap" --kubeconfig=kubelet.kubeconfig "$@"
}
