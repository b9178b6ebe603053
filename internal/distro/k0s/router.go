package k0s

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	routerImageKey = "spec.images.kuberouter.cni"
	routerTagKey   = routerImageKey + ".version"

	// routerTagOf134 is the kube-router of k0s 1.34, the first whose admin API can be turned off.
	routerTagOf134 = "v2.6.3-iptables1.8.11-0"
)

// routerTag returns the tag of kube-router that is to run in place of k0s's own, if any.
// With the pull policy Never, k0s's own tag stays, because the nodes have only the images of its bundle.
func routerTag(c *cluster.Cluster) string {
	config := c.ControlPlane.Config
	if tag := tree.Text(config, routerTagKey); tag != "" || c.Version.Minor >= 34 || tree.Text(config, "spec.images.default_pull_policy") == "Never" {
		return tag
	}
	return routerTagOf134
}

// routerKnowsAdminPort reports whether kube-router has the flag for its admin port. An older
// kube-router would not start with that flag.
func routerKnowsAdminPort(c *cluster.Cluster) bool {
	tag := routerTag(c)
	if tag == "" {
		return c.Version.Minor >= 34
	}
	var major, minor int
	_, err := fmt.Sscanf(tag, "v%d.%d", &major, &minor)
	return err == nil && (major > 2 || (major == 2 && minor >= 6))
}

// closeRouterAdminAPI adds the defaults that turn off kube-router's admin API.
func closeRouterAdminAPI(c *cluster.Cluster, defaults tree.Map) {
	if !runsPlugin(c, "kuberouter") || !routerKnowsAdminPort(c) {
		return
	}
	if tag := routerTag(c); tag != "" {
		tree.Set(defaults, routerTagKey, tag)
	}
	tree.Set(defaults, "spec.network.kuberouter.extraArgs."+distro.RouterAdminPort, "0")
}

func warnOfRouter(c *cluster.Cluster, v *validate.Validator) {
	if runsPlugin(c, "kuberouter") && !routerKnowsAdminPort(c) {
		v.Warnf("kube-router before v2.6 lets anyone who reaches port 50051 of a node change its routes; set %s to %s or later", cluster.ConfigField(routerTagKey), routerTagOf134)
	}
}
