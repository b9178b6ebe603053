# A guest's machine, made of namespaces. It shares the real machine's kernel, so it is for the
# guest's system pods and the tests' own.

machine_kubelet_config() {
  shared_kernel_config
  [[ -z ${MACHINE_MAX_PODS:-} ]] || echo "maxPods: $MACHINE_MAX_PODS"
}

# Runs a kubelet and containerd, set up as `k0s worker` would.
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
$(machine_kubelet_config)
YAML
  exec kubelet --config=kubelet.yaml --bootstrap-kubeconfig="$bootstrap" --kubeconfig=kubelet.kubeconfig "$@"
}

# Sets up a machine as Kubernetes's packages do, and runs COMMAND on it as root.
boot_kubeadm_machine() { # NAME VERSION COMMAND
  PATH=$(release_dir "$2"):$PATH
  remove_dead_disks
  isolate_machine "$1"
  hold_disk
  private_tmp
  cd /var/lib || exit
  unset KUBECONFIG
  # The real machine's systemctl does not work in these namespaces, and kubeadm can do without one.
  rm -f /usr/bin/systemctl
  allow_cgroup_v1 "$2"
  mkdir -p /opt/cni/bin kubelet.conf.d
  cp "$cni_programs"/{bridge,host-local,loopback,portmap} /opt/cni/bin
  start_containerd "$kubernetes_pause_image" /opt/cni/bin /etc/cni/net.d "$(registry_mirror)"
  cat >kubelet.conf.d/10-shared-kernel.conf <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: cgroupfs
$(machine_kubelet_config)
YAML
  daemon "$1-kubelet" kubelet_service
  bash -c 'sudo() { "$@"; }; eval "$1"' join "$3"
  wait
}

# From 1.35, kubeadm refuses a kernel with cgroup v1 unless its check is skipped. The real machine may have such a kernel.
allow_cgroup_v1() { # VERSION
  local minor=${1#v1.}
  [[ ${minor%%.*} -ge 35 && ! -e /sys/fs/cgroup/cgroup.controllers ]] || return 0
  install -D -m 755 /dev/stdin /opt/cgroup-v1/kubeadm <<SH
#!/bin/sh
[ "\$1" != join ] || set -- "\$@" --ignore-preflight-errors=SystemVerification
exec $(command -v kubeadm) "\$@"
SH
  PATH=/opt/cgroup-v1:$PATH
}

# A machine leaves about 400 MB behind, and cannot clean up when it is killed. So it locks its folder while
# it lives, and a later machine removes the folders whose lock has been held and is free.
hold_disk() {
  exec 8</var/lib
  flock 8
  touch /var/lib/held
}

remove_dead_disks() {
  local disk
  for disk in "$state"/machine.*; do
    [[ ! -e $disk/held ]] || flock --nonblock "$disk" rm -rf "$disk" || true
  done
}

# Bootstrap data may write to /tmp. The machine still needs its programs and its logs, if they are under the real one.
private_tmp() {
  local kept
  install -d -m 1777 /var/lib/tmp
  for kept in "$cache" "$logs"; do
    [[ $kept != /tmp/* ]] || mount --mkdir --bind "$kept" "/var/lib$kept"
  done
  mount --rbind /var/lib/tmp /tmp
}

# Restarts the kubelet as the systemd unit in Kubernetes's packages does.
kubelet_service() {
  while sleep 0.5; do
    [[ -e kubelet/config.yaml && -e kubelet/kubeadm-flags.env ]] || continue
    # shellcheck source=/dev/null
    source kubelet/kubeadm-flags.env
    # shellcheck source=/dev/null
    [[ ! -e /etc/default/kubelet ]] || source /etc/default/kubelet
    # shellcheck disable=SC2086 # the variable holds several flags
    kubelet --bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf --kubeconfig=/etc/kubernetes/kubelet.conf \
      --config=kubelet/config.yaml --config-dir=kubelet.conf.d $KUBELET_KUBEADM_ARGS ${KUBELET_EXTRA_ARGS:-} || true
  done
}
