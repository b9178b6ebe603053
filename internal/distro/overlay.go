package distro

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// OverlayFlags returns kube-router's flags for the cluster's overlay, each as a name and a value.
// Clouds and the host's network plugin drop a packet whose source is not its node's address, and many drop
// IP-in-IP too. They all pass UDP.
func OverlayFlags(n cluster.Network) [][2]string {
	if !n.TunnelsInUDP() {
		return nil
	}
	flags := [][2]string{{"overlay-type", "full"}, {"overlay-encap", "fou"}}
	if n.ForAgents {
		// A replaced pod has a new address, and by default routes would follow only after five minutes.
		flags = append(flags, [2]string{"routes-sync-period", "15s"})
	}
	return flags
}

// CheckOverlay refuses settings of the overlay that would have no effect, or that agent pods cannot use.
// runsRouter says whether the distribution installs kube-router in this cluster.
func CheckOverlay(c *cluster.Cluster, v *validate.Validator, runsRouter bool) {
	network := cluster.Spec.Child("network")
	if runsRouter {
		if len(c.Agents) > 0 && !c.Network.TunnelsInUDP() {
			v.Forbid(cluster.Spec.Child("agents"), "the host's network drops the packets between agents unless they are tunnelled; set %s to %s", network.Child("overlay"), v1alpha1.OverlayUDP)
		}
		return
	}
	for _, name := range []string{"overlay", "mtu"} {
		if !v.FromPlatform(network.Child(name)) {
			v.Forbid(network.Child(name), "is a setting of kube-router, which this cluster does not run; remove it, and configure the cluster's own network plugin")
		}
	}
}
