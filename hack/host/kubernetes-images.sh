# Stand-ins for the images of the distribution `kubernetes`. The images of Kubernetes's own programs have no shell, as upstream's have none.

# Prints the folder that has the programs of a release.
release_dir() { # VERSION
  case $1 in
  v1.33.4) echo "$cache/conda-1.33/bin" ;;
  v1.34.3) echo "$cache/conda/bin" ;;
  v1.37.2) echo "$cache/kubernetes-1.37/bin" ;;
  *) die "the private host has no Kubernetes $1" ;;
  esac
}
# A release that conda-forge lacks takes long to build, so the host has it only for those who ask.
releases=(v1.33.4 v1.34.3)
[[ ${E2E_KUBERNETES:-} != v1.37.2 ]] || releases+=("$E2E_KUBERNETES")
node_image=example.com/e2e/node:v1.34.3

# $program is set by assemble_image.
fill_distroless() {
  add_program "${program%/*}/kube-log-runner" /go-runner
  add_program "$program" "/usr/local/bin/${program##*/}"
  if [[ $program == */kube-apiserver ]]; then setcap cap_net_bind_service=+ep "$root/usr/local/bin/kube-apiserver"; fi
}

fill_kine() {
  add_base_system
  add_program kine /bin/kine
}

fill_konnectivity_server() {
  add_program konnectivity-server /proxy-server
}

# Adds the programs that images/node/Dockerfile installs.
fill_node_image() {
  local tool
  add_base_system
  add_iptables
  for tool in kubelet containerd containerd-shim-runc-v2 runc conntrack mount umount; do add_program $tool /usr/local/bin/$tool; done
  for tool in bridge host-local loopback portmap; do add_program "$cni_programs/$tool" /opt/cni/bin/$tool; done
}

load_node_image() {
  load_image $node_image kubelet fill_node_image '{"Env": ["'"$image_path"'"]}'
}

fill_webhook() {
  add_program e2e-webhook /webhook
}

load_kubernetes_images() {
  local release name
  for release in "${releases[@]}"; do
    for name in kube-apiserver kube-controller-manager kube-scheduler; do
      load_image "registry.k8s.io/$name:$release" "$(release_dir "$release")/$name" fill_distroless '{"Entrypoint": ["/go-runner"]}'
    done
  done
  load_image ghcr.io/k3s-io/kine:v0.17.8 kine fill_kine '{"Entrypoint": ["/bin/kine"], "User": "nobody", "Env": ["'"$image_path"'"]}'
  load_node_image # A trial runs its kubelet.
  load_image registry.k8s.io/kas-network-proxy/proxy-server:v0.36.0 konnectivity-server fill_konnectivity_server '{"Entrypoint": ["/proxy-server"]}'
}

publish_kubernetes_images() {
  local release env='"Env": ["'"$image_path"'"]'
  publish_pause_image "$kubernetes_pause_image"
  for release in "${releases[@]}"; do
    publish_image "registry.k8s.io/kube-proxy:$release" "$(release_dir "$release")/kube-proxy" fill_kube_proxy "{$env}"
  done
  for release in v1.12.0 v1.12.1 v1.14.6; do
    publish_image "registry.k8s.io/coredns/coredns:$release" coredns fill_coredns '{"Entrypoint": ["/coredns"], "User": "65532:65532"}'
  done
  publish_image docker.io/cloudnativelabs/kube-router:v2.11.1 kube-router fill_kube_router '{"Entrypoint": ["/usr/local/bin/kube-router"], '"$env}"
  publish_image registry.k8s.io/kas-network-proxy/proxy-agent:v0.36.0 konnectivity-agent fill_konnectivity_agent '{"Entrypoint": ["/proxy-agent"]}'
  publish_metrics_server registry.k8s.io/metrics-server/metrics-server:v0.8.1
  publish_image example.com/e2e/webhook:1 e2e-webhook fill_webhook '{"Entrypoint": ["/webhook"], "User": "65532"}'
}
