# Isolates the private host from the machine that it runs on. No link leads out of its
# network, and it can change neither cgroups nor machine-wide kernel settings.

protect_kernel_settings() {
  local folder setting
  for folder in /proc/sys/{kernel,vm,fs}; do mount --bind -o ro "$folder" "$folder"; done
  # A kubelet writes these unless they already have the values that it wants, so each is covered with a file that has that value.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    show_instead "/proc/sys/${setting%=*}" <<<"${setting#*=}"
  done
}

protect_cgroups() {
  local hierarchy
  # crun won't run where both cgroup versions are mounted.
  if mountpoint -q /sys/fs/cgroup/unified; then umount /sys/fs/cgroup/unified; fi
  findmnt --list --noheadings --types cgroup,cgroup2 --output TARGET | while read -r hierarchy; do
    mount -o remount,bind,ro "$hierarchy"
  done
}

# Covers a file, in this mount namespace alone, with the text on standard input.
show_instead() {
  local cover
  cover=$(mktemp -p /run)
  cat >"$cover"
  chmod 644 "$cover"
  mount --bind "$cover" "$1"
}

private_folders() { # FOLDER-FOR-/var/lib
  mkdir -p "$1/log"
  mount --bind "$1/log" /var/log
  mount --bind "$1" /var/lib
  mount -t tmpfs -o mode=755 tmpfs /run
}

# Without cgroups, a kernel may share the processors equally among sessions. Each container is a session, and all
# of the host's own programs are one. A real host reserves more for those, or a few busy guests would starve them.
favour_this_session() {
  [[ ! -e /proc/self/autogroup ]] || echo -10 >/proc/self/autogroup || echo "The host keeps the usual share of the processors."
}

isolate_host() {
  local resolv_conf
  favour_this_session
  resolv_conf=$(realpath -m /etc/resolv.conf)
  hostname testhost
  private_folders "$HOST_DIR/lib"
  protect_kernel_settings
  protect_cgroups
  # Under systemd-resolved the file is a link into /run, which is now empty.
  [[ -e $resolv_conf ]] || install -D /dev/null "$resolv_conf"
  show_instead /etc/resolv.conf <<<"nameserver $node_ip
search svc.cluster.local cluster.local
options ndots:5"
  mount --make-rshared /

  ip link set lo up
  ip link add lan type bridge
  # Without a fixed MAC address, the bridge would take the address of each machine that joins it.
  ip link set lan address 02:00:0a:c8:00:01 up
  ip address add "$node_ip/24" dev lan
  # A packet to a Service address needs a route before kube-proxy's rules see it. This route leads nowhere.
  ip route add default dev lan
  sysctl -q -w net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
}

# Connects a fresh network namespace to the host's. /proc must still be the host's,
# so that PID 1 there leads to its network.
join_lan() { # LAST-BYTE-OF-ADDRESS
  ip link add eth0 type veth peer name "machine$1" netns /proc/1/ns/net
  nsenter --net=/proc/1/ns/net ip link set "machine$1" master lan up
  ip link set lo up
  ip link set eth0 up
  ip address add "${node_ip%.*}.$1/24" dev eth0
  ip route add default via "$node_ip"
}

# Prints the last byte of an address that no machine has had on this host.
claim_address() {
  local byte
  mkdir -p "$state/addresses"
  for byte in {10..254}; do
    if mkdir "$state/addresses/$byte" 2>/dev/null; then
      echo "$byte"
      return
    fi
  done
  die "the host's network has no address left: restart the host"
}

# Keeps what is written under a folder to this mount namespace.
copy_on_write() { # FOLDER
  local layers=/var/lib/layers$1
  mkdir -p "$layers"/{upper,work}
  mount -t overlay -o "lowerdir=$1,upperdir=$layers/upper,workdir=$layers/work" overlay "$1"
}

# Runs in fresh namespaces under the host's, whose read-only cgroups it inherits.
isolate_machine() { # NAME
  local folder
  join_lan "$(claim_address)"
  hostname "$1"
  mount -t proc proc /proc
  private_folders "$(mktemp -d -p "$state" machine.XXXX)"
  # The guest's network pods install files in these folders. They get an empty /lib/modules, so that they load no kernel module.
  for folder in /etc /opt /usr; do copy_on_write $folder; done
  mkdir -p /lib/modules /etc/cni
  mount -t tmpfs tmpfs /lib/modules
  mount -t tmpfs tmpfs /etc/cni
  rm -f /etc/resolv.conf
  echo "nameserver $node_ip" >/etc/resolv.conf
  sysctl -q -w net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
  protect_kernel_settings
  mount --make-rshared /
}
