# shellcheck shell=sh disable=SC2154
# The image's entrypoint would otherwise rearrange the cgroups of the host's node.
if [ -n "$cgroup" ]; then
  export K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0
  KUBELET_ARGS="--cgroup-root=$cgroup --kubelet-cgroups=$cgroup/kubelet $KUBELET_ARGS"
fi

# A node that has joined keeps the server that it joined at.
[ ! -f /var/lib/k0s/kubelet.conf ] || sed -i "s|server: .*|server: $SERVER|" /var/lib/k0s/kubelet.conf

exec /sbin/tini -- /entrypoint.sh k0s worker --kubelet-extra-args="$KUBELET_ARGS" "$@"
