# Machines with a kernel of their own, for agent pods, `k0s worker` and reboots. QEMU emulates the
# processor in software, and a machine's only link is a tap on the host's bridge.

# An emulated node has this as a label and as a taint.
emulated_label=testhost.invalid/emulated
k0s_guest_images=^quay.io/k0sproject/

write_file() { # PATH-IN-MACHINE
  install -D -m 644 /dev/stdin "$root$1"
}

enable_units() { systemctl --root="$root" --quiet enable "$@"; }

fill_common() { # NAME ADDRESS
  cp -a "$cache/machine/." "$root"
  cp -r "$hack/machine/files/." "$root"
  echo "$1" | write_file /etc/hostname
  printf '%s\n' '127.0.0.1 localhost' "$2 $1" | write_file /etc/hosts
  echo "nameserver $node_ip" | write_file /etc/resolv.conf
  printf '%s\n' "ADDRESS=$2/24" "GATEWAY=$node_ip" | write_file /etc/default/lan
  openssl rand -hex 16 | write_file /etc/machine-id
  install "$(command -v kubelet)" "$root/usr/local/bin"
  enable_units lan.service shell.socket
  systemctl --root="$root" --quiet mask getty.target timers.target e2scrub_reap.service
}

# Prepares a machine as its owner would before running the join command.
fill_machine() {
  need update-engine
  install "$K0S_BINARY" "$root/usr/local/bin/k0s"
  install "$(command -v update-engine)" "$root/usr/local/bin"
  registry_mirror | write_file /etc/k0s/containerd.d/mirror.toml
  unpack_guest_images /var/lib/k0s/containerd "$k0s_guest_images"
  systemctl --root="$root" --quiet disable containerd.service # k0s runs its own containerd.
}

# Prepares a second node of the host. It has no kube-proxy, and reaches Services through the first node, which is its gateway.
fill_node() { # NAME LAST-BYTE-OF-ADDRESS k0s|kubernetes
  local pods=${all_pods_cidr%.*.*}.$2.0/24 agent_image=$k0s_image guest_images=$k0s_guest_images
  if [[ $3 == kubernetes ]]; then
    load_node_image
    agent_image=$node_image guest_images='^(registry.k8s.io|docker.io)/'
  fi
  ip route replace "$pods" via "${node_ip%.*}.$2"
  pod_network "$pods" | write_file /etc/cni/net.d/pods.conflist
  install -D -t "$root/opt/cni/bin" "$cni_programs"/{bridge,host-local,loopback}
  cp --parents "$KUBECONFIG" "$state/serving.crt" "$root"
  write_file /etc/containerd/config.toml <<TOML
version = 2
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$pause_image"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = {SystemdCgroup = true}
$(registry_mirror)
TOML
  write_file /etc/kubelet.yaml <<YAML
$(host_kubelet_config)
cgroupDriver: systemd
localStorageCapacityIsolation: false
runtimeRequestTimeout: 15m
registerWithTaints: [{key: $emulated_label, effect: NoSchedule}]
YAML
  echo "FLAGS=--kubeconfig=$KUBECONFIG --node-labels=$emulated_label=true" | write_file /etc/default/kubelet
  enable_units kubelet.service
  unpack_images /var/lib/containerd k8s.io "$pause_image" "$agent_image"
  # An agent pod can mount /images/1 or /images/2 as its containerd's folder, and so needs to pull nothing.
  unpack_guest_images /images/1 "$guest_images"
  cp -a "$root/images/1" "$root/images/2"
  stock_emulated_volumes "$1"
}

unpack_guest_images() { # FOLDER-IN-MACHINE PATTERN
  local images
  mapfile -t images < <(ctr --namespace=guests images list --quiet | grep -E "$2")
  unpack_images "$1" guests "${images[@]}"
}

# Under emulation it takes minutes to pull a large image, so a containerd unpacks it beforehand.
unpack_images() { # FOLDER-IN-MACHINE NAMESPACE IMAGE...
  local run pid
  run=$(mktemp -d -p /run)
  printf '%s\n' 'version = 2' 'disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]' >"$run/config.toml"
  containerd --config="$run/config.toml" --root="$root$1" --state="$run" --address="$run/socket" --log-level=error &
  pid=$!
  await ctr --address="$run/socket" version
  ctr --namespace="$2" images export - "${@:3}" | ctr --address="$run/socket" --namespace=k8s.io images import - >/dev/null
  kill $pid
  wait $pid
}

stock_emulated_volumes() { # NODE
  local i
  for i in {1..8}; do
    mkdir -p "$root/volumes/$i"
    local_volume "$1-$i" "/volumes/$i" "$1"
  done | kubectl apply --server-side -f - >/dev/null
}

emulate() { # machine|node|cloud NAME [DISTRIBUTION]
  local role=$1 name=$2 byte folder root
  [[ $role =~ ^(machine|node|cloud)$ ]] || die "usage: hack/testhost emulate machine|node|cloud NAME"
  [[ -d $cache/machine/boot ]] || die "the machines' system is not installed: run 'hack/install-tools machine'"
  need qemu-system-x86_64 mke2fs systemctl
  byte=$(claim_address)
  folder=$state/addresses/$byte root=$state/addresses/$byte/root
  mkdir -p "$state/emulated" "$root"
  echo "${node_ip%.*}.$byte" >"$state/emulated/$name"

  fill_common "$name" "${node_ip%.*}.$byte"
  "fill_$role" "$name" "$byte" "${3:-k0s}"
  mke2fs -q -t ext4 -O ^has_journal -E lazy_itable_init=0 -d "$root" "$folder/disk" 20G >/dev/null
  rm -r "$root"
  # The disk's file is opened and then unlinked, so that its space is freed when QEMU exits.
  exec 3<>"$folder/disk"
  rm "$folder/disk"
  printf '#!/bin/sh\nexec ip link set tap%s master lan up\n' "$byte" >"$folder/plug"
  chmod +x "$folder/plug"

  # On a later processor than Westmere, programs would use vector instructions that are slower to emulate than plain ones.
  exec qemu-system-x86_64 -accel tcg,thread=multi,tb-size=1024 -cpu Westmere -smp 2 -m 4096 \
    -nodefaults -display none -serial "file:$logs/$name-console.log" \
    -kernel "$(echo "$cache"/machine/boot/vmlinuz-*)" \
    -append "console=ttyS0 root=/dev/nvme0n1 rootwait rw quiet mitigations=off nowatchdog norandmaps init_on_alloc=0 apparmor=0 selinux=0 audit=0" \
    -drive file=/proc/self/fd/3,format=raw,if=none,id=disk,cache=unsafe -device nvme,drive=disk,serial=disk \
    -netdev "tap,id=lan,ifname=tap$byte,script=$folder/plug,downscript=no" \
    -device "virtio-net-pci,netdev=lan,romfile=,mac=02:00:0a:c8:00:$(printf %02x "$byte")" -device virtio-rng-pci
}

# The machine's shell.socket hands each connection to sh. The last line that comes back is the script's status.
run_in_emulated() { # NAME
  local script output
  script=$(base64 -w 0)
  exec 3<>"/dev/tcp/$(<"$state/emulated/$1")/23"
  cat >&3 <<SH
sh -ec "\$(echo $script | base64 -d)" </dev/null 2>&1; printf '\n%s' \$?; exit
SH
  output=$(cat <&3)
  printf %s "${output%$'\n'*}"
  [[ ${output##*$'\n'} == 0 ]]
}
