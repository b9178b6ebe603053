package k0s

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	providerKey  = "spec.network.provider"
	dualStackKey = "spec.network.dualStack"
)

// provider names the network plugin that k0s installs.
func provider(c *cluster.Cluster) string {
	return providerInForce(c, tree.Get(c.ControlPlane.Config, providerKey))
}

func providerInForce(_ *cluster.Cluster, value any) string {
	if value == nil || value == "" {
		return "kuberouter"
	}
	return fmt.Sprint(value)
}

// dualStackInForce returns the effective dual-stack setting as text. Like k0s, it ignores the
// ranges while dual stack is off.
func dualStackInForce(c *cluster.Cluster, value any) string {
	dualStack, _ := value.(tree.Map)
	if value == nil && c.Network.DualStack() {
		dualStack = dualStackOf(c.Network)
	}
	if dualStack["enabled"] != true {
		return "{enabled: false}"
	}
	return fmt.Sprintf("{enabled: true, IPv6podCIDR: %s, IPv6serviceCIDR: %s}",
		cluster.CanonicalCIDR(tree.Text(dualStack, "IPv6podCIDR")), cluster.CanonicalCIDR(tree.Text(dualStack, "IPv6serviceCIDR")))
}
