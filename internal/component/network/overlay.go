package network

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// defaultMTU leaves room for the tunnel's headers on a path of 1412 bytes, or of 1440 with IPv6, which
// covers the usual clouds and VPNs. kube-router would give pods their node's MTU whatever the tunnel takes,
// and their large packets would then depend on ICMP, which many networks drop.
const defaultMTU = 1380

// resolveOverlay chooses the overlay. A change interrupts the pods' traffic, so only the tenant's own
// spec changes that of a running cluster.
func resolveOverlay(v *validate.Validator, c *cluster.Cluster, spec v1alpha1.Network, s *section, isNew bool) {
	n, path := &c.Network, cluster.Spec.Child("network", "overlay")
	wanted := validate.OneOf(v, path, spec.Overlay, v1alpha1.OverlayUDP, v1alpha1.OverlayCrossSubnet)
	switch {
	case isNew, cluster.ValueAt(c.Written, path.String()) == string(wanted):
		s.Overlay = string(wanted)
	case v.Written(path) && cmp.Or(v1alpha1.Overlay(s.Overlay), v1alpha1.OverlayCrossSubnet) != wanted:
		v.Invalid(path, wanted, "a change interrupts the pods' traffic, so it waits until the cluster's own spec asks for it")
	}
	n.Overlay = v1alpha1.Overlay(s.Overlay)

	path = cluster.Spec.Child("network", "mtu")
	if mtu := v.Count(path, spec.MTU, defaultMTU, 1280, 9000); n.Overlay == v1alpha1.OverlayUDP {
		n.MTU = mtu
	} else if !v.FromPlatform(path) {
		v.Forbid(path, "applies only with spec.network.overlay: UDP; set that, or remove this")
	}
}
