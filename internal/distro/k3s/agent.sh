# shellcheck shell=sh disable=SC2154
# With the same name and password, a new pod is the same Node.
mkdir -p /etc/rancher/node
cp -L "$AGENT_DIR/node-password" /etc/rancher/node/password

# k3s would otherwise move itself and its pods out of this pod's limits.
if [ -n "$cgroup" ]; then
  set -- --kubelet-arg=cgroup-root="$cgroup" --kubelet-arg=kubelet-cgroups="$cgroup/k3s" "$@"
fi

# It prepares its cgroups only as the first process.
exec /bin/k3s agent "$@"
