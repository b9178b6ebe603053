# Stand-ins for the images that a guest's nodes pull, served by the host's registry.

guest_pause_image=quay.io/k0sproject/pause:3.10.1
kubernetes_pause_image=registry.k8s.io/pause:3.10.2

fill_kube_proxy() {
  add_base_system
  add_iptables
  add_program "$program" /usr/local/bin/kube-proxy
}

fill_kube_router() {
  local tool
  add_base_system
  add_iptables
  for tool in conntrack ip ipset; do add_program $tool /sbin/$tool; done
  install -D -m 644 /dev/null "$root/etc/iproute2/rt_tables"
  add_program kube-router /usr/local/libexec/kube-router
  # This release is older than the image's tag, and would stop at the flag that turns off the admin
  # API from v2.6.0 on. So that API stays open on test machines, and no test can show it closed.
  install -D -m 755 /dev/stdin "$root/usr/local/bin/kube-router" <<'SH'
#!/bin/sh
for argument; do
  shift
  [ "$argument" = --gobgp-admin-port=0 ] || set -- "$@" "$argument"
done
exec /usr/local/libexec/kube-router "$@"
SH
}

fill_cni_node() {
  local plugin
  add_base_system
  for plugin in bridge host-local loopback portmap; do add_program "$cni_programs/$plugin" /opt/cni/bin/$plugin; done
  cat >"$root/bin/cni-node" <<'SH'
#!/bin/sh
[ "$1" = install ] && exec cp -f /opt/cni/bin/* /host/opt/cni/bin
SH
  chmod +x "$root/bin/cni-node"
}

fill_coredns() {
  add_program coredns /coredns
  setcap cap_net_bind_service=+ep "$root/coredns"
}

fill_konnectivity_agent() {
  add_program konnectivity-agent /proxy-agent
}

fill_metrics_server() {
  add_program metrics-server /metrics-server
}

publish_metrics_server() { # NAME
  publish_image "$1" metrics-server fill_metrics_server '{"Entrypoint": ["/metrics-server"], "User": "65534"}'
}

fill_curl() {
  add_base_system
  add_program curl /usr/bin/curl
}

fill_flatcar() {
  add_base_system
  add_program "$FLATCAR_AGENT_BINARY" /bin/update-agent
  add_program "$FLATCAR_OPERATOR_BINARY" /bin/update-operator
}

fill_aperture() {
  add_base_system
  add_program "$APERTURE_AGENT_BINARY" /aperture-agent
  echo aperture-agent:x:1000:1000::/home/aperture-agent:/bin/sh >>"$root/etc/passwd"
  echo aperture-agent:x:1000: >>"$root/etc/group"
}

# containerd leaves the layer uncompressed, which spares an emulated machine most of the cost of a pull.
push_image() { # NAME
  ctr --namespace=guests images import --no-unpack -
  ctr --namespace=guests images push --plain-http "127.0.0.1:5000/${1#*/}" "$1"
}

publish_image() { assemble_image push_image "$@"; }

fill_pause() {
  add_program busybox /sleep
  add_program tini-static /tini
}

# Like upstream's program, tini reaps orphans, and ends without an error when it is told to stop.
publish_pause_image() { # NAME
  publish_image "$1" busybox fill_pause '{"Entrypoint": ["/tini", "-e", "143", "--", "/sleep", "inf"], "User": "65535:65535"}'
}

publish_k0s_images() {
  local env='"Env": ["'$image_path'"]'
  publish_pause_image $guest_pause_image
  publish_image quay.io/k0sproject/kube-proxy:v1.34.3 kube-proxy fill_kube_proxy "{$env}"
  publish_image quay.io/k0sproject/kube-router:v2.6.2-iptables1.8.11-0 kube-router fill_kube_router \
    '{"Entrypoint": ["/usr/local/bin/kube-router"], '"$env}"
  publish_image quay.io/k0sproject/cni-node:1.8.0-k0s.0 "$cni_programs/bridge" fill_cni_node \
    '{"Entrypoint": ["/bin/cni-node"], '"$env}"
  publish_image quay.io/k0sproject/coredns:1.13.2 coredns fill_coredns '{"Entrypoint": ["/coredns"], "User": "65532:65532"}'
  publish_image quay.io/k0sproject/apiserver-network-proxy-agent:v0.33.0 konnectivity-agent fill_konnectivity_agent \
    '{"Entrypoint": ["/proxy-agent"], "User": "65532:65532"}'
  publish_metrics_server quay.io/k0sproject/metrics-server:v0.7.2-0 # The program is of a later release than this tag.
}

# Several machines may start at once, so a lock lets only one of them publish at a time.
publish_guest_images() {
  local env='"Env": ["'$image_path'"]'
  need conntrack ipset setcap konnectivity-agent kube-router metrics-server
  {
    flock 9
    publish_kubernetes_images
    [[ -z ${K0S_BINARY:-} ]] || publish_k0s_images
    publish_image docker.io/library/busybox:1.37 busybox add_base_system '{"Cmd": ["sh"], '"$env}"
    publish_image docker.io/curlimages/curl:8.11.1 curl fill_curl '{"Cmd": ["curl"], "User": "100", '"$env}"
    publish_image ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2 "${FLATCAR_OPERATOR_BINARY:+${FLATCAR_AGENT_BINARY:-}}" \
      fill_flatcar '{"Entrypoint": ["/bin/update-agent"], "User": "65534:65534", "WorkingDir": "/bin", '"$env}"
    publish_image docker.io/fluxninja/aperture-agent:2.34.0 "${APERTURE_AGENT_BINARY:-}" fill_aperture \
      '{"Cmd": ["/aperture-agent"], "User": "aperture-agent", '"$env}"
  } 9>"$state/guest-images.lock"
}
