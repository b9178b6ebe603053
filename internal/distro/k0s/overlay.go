package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// defaultOverlay adds the defaults for spec.network.overlay and mtu.
func defaultOverlay(c *cluster.Cluster, defaults tree.Map) {
	const router = "spec.network.kuberouter."
	if provider(c) != "kuberouter" {
		return
	}
	for _, flag := range distro.OverlayFlags(c.Network) {
		tree.Set(defaults, router+"extraArgs."+flag[0], flag[1])
	}
	if c.Network.MTU != 0 {
		tree.Set(defaults, router+"autoMTU", false)
		tree.Set(defaults, router+"mtu", int64(c.Network.MTU))
	}
}
