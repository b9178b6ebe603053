package kubernetes

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// raiseConntrackLimit raises the limit to kube-proxy's own default. The file is read-only on a machine that
// is a container.
const raiseConntrackLimit = `file=/proc/sys/net/netfilter/nf_conntrack_max
limit=$(($(nproc) > 4 ? $(nproc) * 32768 : 131072))
[ "$(cat $file)" -ge $limit ] || echo $limit >$file || echo "The kernel keeps its own limit."`

// conntrackSizer returns the init container, if any, that sizes a machine's table of connections. kube-proxy
// is told not to, because it exits on a node that may not, and its image has no shell with which to try.
// A guest with agent pods does without, since an old kernel would let them change the host's limit.
func conntrackSizer(c *cluster.Cluster, config config) []corev1.Container {
	if c.Network.ForAgents || config.KubeProxy["conntrack"] != nil {
		return nil
	}
	return []corev1.Container{{
		Name:            "size-conntrack",
		Image:           c.Mirror(kubeRouterImage),
		Command:         podspec.Literals([]string{"/bin/sh", "-c", raiseConntrackLimit}),
		SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
	}}
}
