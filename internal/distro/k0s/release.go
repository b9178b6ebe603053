package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// checkRelease refuses a version that k0s never released, and ranges with which
// the version would not start. What already runs is not judged again.
func checkRelease(c *cluster.Cluster, k *validate.Check) {
	v, network := c.Version, cluster.Spec.Child("network")
	if v.String() == k.Recorded.StartedVersion {
		return
	}
	if v.Patch == 0 && v.Minor >= 31 && v.Minor <= 36 && c.ControlPlane.Overrides.Image == "" {
		k.Invalid(cluster.Spec.Child("version"), v.String(), "k0s has no such release; its first of this minor version is 1.%d.1", v.Minor)
	}

	pods, services := c.Network.PodCIDR, c.Network.ServiceCIDR
	if !services.Addr().Is6() || !pods.Addr().Is6() {
		return
	}
	if v.Minor < 34 {
		k.Invalid(network.Child("serviceCIDR"), services.String(), "IPv6 ranges need k0s 1.34 or later")
	}
	if v.Minor >= 35 && services.Bits() != 108 {
		k.Invalid(network.Child("serviceCIDR"), services.String(), "must be a /108 from k0s 1.35 on")
	}
	ownBlocks := tree.Get(c.ControlPlane.Config, "spec.controllerManager.extraArgs.node-cidr-mask-size") != nil
	if !ownBlocks && (pods.Bits() < 101 || pods.Bits() > 117) {
		k.Invalid(network.Child("podCIDR"), pods.String(), "must be between /101 and /117, since k0s gives each node a /117")
	}
}
