# An emulated machine that holds a whole cloud: see hack/machine/cloud.

fill_cloud() {
  need e2e-echo kube-router ipset conntrack
  install -t "$root/usr/local/bin" "$hack/machine/cloud" "$(command -v e2e-echo)"
  install -D -t "$root/opt/cni/bin" "$cni_programs"/{bridge,host-local}
  systemctl --root="$root" --quiet disable containerd.service
  mkdir -p "$root/image"
  root=$root/image fill_kube_router
}
