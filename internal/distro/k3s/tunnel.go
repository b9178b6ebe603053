package k3s

import (
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const reconcilerFlag = "endpoint-reconciler-type"

func choosesReconciler(c *cluster.Cluster) bool {
	config := c.ControlPlane.Config
	flags := slices.Concat(c.ControlPlane.Args, flagValues(config[apiServerArg]), flagValues(config[apiServerArg+"+"]))
	return strings.Contains(strings.ReplaceAll(strings.Join(flags, " "), "_", "-"), reconcilerFlag)
}

// advertiseToNodes has the helper, and not the API server, write the endpoints of the guest's Service
// `kubernetes`. A k3s agent opens its tunnel to those, and the guest's pods reach the API through them.
func advertiseToNodes(c *cluster.Cluster, address cluster.Address, config tree.Map) *protocol.API {
	if c.Tunnel.Advertised {
		defaultFlag(config, apiServerArg, reconcilerFlag+"=none")
	}
	// An API server without that flag would keep undoing the helper's writes.
	if !c.Tunnel.InForce || !address.Known() {
		return nil
	}
	return &protocol.API{Host: address.Host, Port: address.APIPort, IPv6: c.Network.ServiceCIDR.Addr().Is6()}
}
