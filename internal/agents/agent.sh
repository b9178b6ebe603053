# shellcheck shell=sh disable=SC2034
# Runs before the distribution's own part of the start.
set -eu

# A kubelet's mounts must reach the containers that it starts.
mount --make-rshared /

# A privileged container often sees the cgroups of the host's node. Kubelets that
# took the root as their own would reap each other's pods, and the host's.
cgroup=$(sed -n 's/^0:://p' /proc/self/cgroup)
cgroup=${cgroup%/*}
