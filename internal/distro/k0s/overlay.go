package k0s

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const routerKeys = "spec.network.kuberouter."

// defaultOverlay adds the defaults for spec.network.overlay and mtu.
func defaultOverlay(c *cluster.Cluster, defaults tree.Map) {
	if provider(c) != "kuberouter" {
		return
	}
	for _, flag := range distro.OverlayFlags(c.Network) {
		tree.Set(defaults, routerKeys+"extraArgs."+flag[0], flag[1])
	}
	if c.Network.MTU != 0 {
		tree.Set(defaults, routerKeys+"autoMTU", false)
		tree.Set(defaults, routerKeys+"mtu", int64(c.Network.MTU))
	}
}

func sizesTunnels(c *cluster.Cluster) bool {
	return c.Network.MTU != 0 && runsPlugin(c, "kuberouter")
}

// overlayObjects returns what the guest needs for the overlay, beside k0s's own kube-router.
// It goes by the finished config, in which the tenant may have changed the MTU.
func overlayObjects(c *cluster.Cluster, config tree.Map) func(*keys.Keys) []manifest.Object {
	mtu, _ := tree.Get(config, routerKeys+"mtu").(int64)
	if !sizesTunnels(c) || mtu <= 0 || tree.Get(config, routerKeys+"autoMTU") != false {
		return nil
	}
	return func(*keys.Keys) []manifest.Object {
		return []manifest.Object{distro.TunnelSizer(tunnelSizerImage(c), mtu)}
	}
}

// tunnelSizerImage returns the image of kube-router that the nodes have anyway, or a known one if
// the release of k0s is newer than this function.
func tunnelSizerImage(c *cluster.Cluster) string {
	name, tag := routerImage(c).locate(c, releaseImages(c.Version))
	return name + ":" + cmp.Or(tag, routerTagOf134)
}
