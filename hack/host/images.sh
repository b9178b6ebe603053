# Stand-ins for the images that can't be pulled. Each holds the real programs, under the
# upstream image's name and with its paths, users and entrypoint.

pause_image=testhost.invalid/pause:1
k0s_image=quay.io/k0sproject/k0s:v1.34.3-k0s.0
image_path=PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

# Copies a program into $root, with any shared libraries that it needs.
add_program() { # PROGRAM PATH-IN-IMAGE
  local program
  program=$(command -v "$1")
  install -D "$program" "$root$2"
  add_libraries "$program"
}

add_libraries() { # FILE...
  local library
  # The loader is taken from /bin/sh, because ldd does not list it for a program that needs no library.
  for library in $(ldd /bin/sh | grep -o '/[^ ]*/ld-[^ ]*') $(ldd "$@" 2>/dev/null | grep -oP '\s\K/\S+(?= \()' | sort -u); do
    install -D "$library" "$root$library"
  done
}

add_iptables() {
  local extensions name
  add_program xtables-legacy-multi /sbin/xtables-legacy-multi
  add_program xtables-nft-multi /sbin/xtables-nft-multi
  for name in ip{,6}tables{,-nft}{,-save,-restore}; do ln -s xtables-nft-multi "$root/sbin/$name"; done
  extensions=$(echo /usr/lib/*/xtables)
  cp -r --parents "$extensions" "$root"
  add_libraries "$extensions"/*.so
  printf '%s\n' 'icmp 1 ICMP' 'tcp 6 TCP' 'udp 17 UDP' >"$root/etc/protocols"
}

# Adds the files that the Alpine and busybox images have in common.
add_base_system() {
  local applet
  add_program busybox /bin/busybox
  for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "$root/bin/$applet"; done
  mkdir -p "$root"/{etc,root,run,usr/bin,var/lib}
  ln -s /bin/busybox "$root/usr/bin/env"
  ln -s /run "$root/var/run"
  install -d -m 1777 "$root/tmp"
  printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/:/sbin/nologin >"$root/etc/passwd"
  printf '%s\n' root:x:0: nogroup:x:65533: nobody:x:65534: >"$root/etc/group"
}

fill_k0s() {
  local program user uid=100
  add_base_system
  add_iptables
  add_program tini-static /sbin/tini
  add_program "$K0S_BINARY" /usr/local/bin/k0s
  # A released k0s binary embeds these programs. A k0s that was built without them looks for them on PATH.
  for program in etcd kube-apiserver kube-controller-manager kube-scheduler kine konnectivity-server \
    kubelet containerd containerd-shim containerd-shim-runc-v1 containerd-shim-runc-v2 runc; do
    add_program $program /usr/local/bin/$program
  done
  for user in etcd kube-apiserver kube-scheduler konnectivity-server; do
    echo "$user:x:$((uid++)):65533::/var/lib/k0s:/sbin/nologin" >>"$root/etc/passwd"
  done
  install "$K0S_ENTRYPOINT" "$root/entrypoint.sh"
}

fill_etcd() {
  local program
  add_base_system
  for program in etcd etcdctl etcdutl; do add_program $program /usr/local/bin/$program; done
  echo etcd:x:1001:1001::/:/sbin/nologin >>"$root/etc/passwd"
  echo etcd:x:1001: >>"$root/etc/group"
}

fill_kubectl() {
  add_program kubectl /usr/local/bin/kubectl
}

fill_cortex() {
  add_base_system
  add_program cortex /bin/cortex
}

fill_prometheus() {
  add_base_system
  add_program prometheus /bin/prometheus
  install -d -m 777 "$root/prometheus"
}

# Builds an image and pipes it to COMMAND, unless its main program is missing or hasn't changed since the last build.
assemble_image() { # COMMAND NAME MAIN-PROGRAM FILL-FUNCTION CONFIG
  local program root stamp=$state/$1-${2//\//-}.done
  program=$(command -v "$3") || return 0
  [[ $stamp -nt $program ]] && return
  root=$(mktemp -d -p "$state")
  chmod 755 "$root"
  "$4"
  TAR_OPTIONS='--xattrs --xattrs-include=security.capability' \
    "$hack/image-tarball" "$2" "$(go env GOARCH)" "$root" "$5" | "$1" "$2" >/dev/null
  rm -r "$root"
  touch "$stamp"
}

import_image() { ctr --namespace=k8s.io images import -; }

load_image() { assemble_image import_image "$@"; }

load_pause_image() {
  load_image $pause_image busybox add_base_system '{"Entrypoint": ["/bin/sleep", "inf"]}'
}

load_images() {
  load_kubernetes_images
  load_image $k0s_image "${K0S_BINARY:-}" fill_k0s '{
    "Entrypoint": ["/sbin/tini", "--", "/entrypoint.sh"], "Cmd": ["k0s", "controller", "--enable-worker"],
    "Env": ["'$image_path'", "KUBECONFIG=/var/lib/k0s/pki/admin.conf"]}'
  load_image quay.io/k0sproject/etcd:v3.7.1 etcd fill_etcd '{
    "Cmd": ["etcd"], "User": "1001", "Env": ["'$image_path'"]}'
  load_image registry.k8s.io/kubectl:v1.34.3 kubectl fill_kubectl '{
    "Entrypoint": ["kubectl"], "Env": ["'$image_path'"]}'
  load_image quay.io/cortexproject/cortex:v1.21.1 cortex fill_cortex '{
    "Entrypoint": ["/bin/cortex"], "Env": ["'$image_path'"]}'
  load_image quay.io/prometheus/prometheus:v3.16.0 prometheus fill_prometheus '{
    "Entrypoint": ["/bin/prometheus"], "User": "nobody", "WorkingDir": "/prometheus", "Env": ["'$image_path'"],
    "Cmd": ["--config.file=/etc/prometheus/prometheus.yml", "--storage.tsdb.path=/prometheus"]}'
}
