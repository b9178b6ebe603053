package k0s

import (
	"fmt"
	"net/netip"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	providerKey  = "spec.network.provider"
	dualStackKey = "spec.network.dualStack"
	familyKey    = "spec.network.primaryAddressFamily"
)

// provider names the network plugin that k0s installs.
func provider(c *cluster.Cluster) string {
	return effectiveProvider(c, tree.Get(c.ControlPlane.Config, providerKey))
}

// runsPlugin reports whether k0s installs the given network plugin.
func runsPlugin(c *cluster.Cluster, plugin string) bool {
	return provider(c) == plugin && !disables(c, "network-provider")
}

func effectiveProvider(_ *cluster.Cluster, value any) string {
	if value == nil || value == "" {
		return "kuberouter"
	}
	return fmt.Sprint(value)
}

// effectiveDualStack returns the effective dual-stack setting as text. Like k0s, it ignores the
// ranges while dual stack is off.
func effectiveDualStack(c *cluster.Cluster, value any) string {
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

// byFamily splits a dual-stack guest's ranges, because k0s has one key for each IP family.
func byFamily(ranges []netip.Prefix) (ipv4, ipv6 string) {
	if ranges[0].Addr().Is6() {
		return ranges[1].String(), ranges[0].String()
	}
	return ranges[0].String(), ranges[1].String()
}

func dualStackOf(n cluster.Network) tree.Map {
	_, pods := byFamily(n.PodCIDRs())
	_, services := byFamily(n.ServiceCIDRs())
	return tree.Map{"enabled": true, "IPv6podCIDR": pods, "IPv6serviceCIDR": services}
}

// setRanges writes the cluster's ranges and domain into the config. Validation has already resolved them
// from the config, the spec and the record.
func setRanges(c *cluster.Cluster, config tree.Map) {
	n := c.Network
	pods, services := n.PodCIDR.String(), n.ServiceCIDR.String()
	if n.DualStack() {
		pods, _ = byFamily(n.PodCIDRs())
		services, _ = byFamily(n.ServiceCIDRs())
		tree.Set(config, dualStackKey, dualStackOf(n))
	}
	tree.Set(config, "spec.network.podCIDR", pods)
	tree.Set(config, "spec.network.serviceCIDR", services)
	tree.Set(config, "spec.network.clusterDomain", n.ClusterDomain)
}

func primaryFamily(n cluster.Network) string {
	if n.ServiceCIDR.Addr().Is6() {
		return "IPv6"
	}
	return "IPv4"
}

// defaultFamilies adds the defaults that k0s needs, besides the ranges, for a guest with IPv6.
func defaultFamilies(c *cluster.Cluster, config tree.Map) {
	n := c.Network
	if n.NodeMaskIPv6() == 0 {
		return
	}
	// Without this key, k0s takes the primary family from the advertised address, and
	// assumes IPv4 if that is a name.
	if c.Version.Minor >= 34 {
		tree.Set(config, familyKey, primaryFamily(n))
	}
	// By default k0s gives each node a /117, which works only if the pods' range is between /101 and /117.
	const args = "spec.controllerManager.extraArgs."
	if mask := strconv.Itoa(n.NodeMaskIPv6()); n.DualStack() {
		tree.Set(config, args+"node-cidr-mask-size-ipv6", mask)
	} else if n.PodCIDR.Bits() < 101 || n.PodCIDR.Bits() > 117 {
		tree.Set(config, args+"node-cidr-mask-size", mask)
	}
}

// checkRanges refuses ranges with which k0s would not start.
func checkRanges(c *cluster.Cluster, v *validate.Validator) {
	n, version, path := c.Network, c.Version, cluster.Spec.Child("network", "serviceCIDR")
	services := cluster.JoinCIDRs(n.ServiceCIDRs())
	if version.String() != c.StartedVersion && n.ServiceCIDR.Addr().Is6() && n.PodCIDR.Addr().Is6() {
		if version.Minor < 34 {
			v.Invalid(path, services, "IPv6 ranges need k0s 1.34 or later, except as the second family")
		}
		if version.Minor >= 35 && !n.DualStack() && n.ServiceCIDR.Bits() != 108 {
			v.Invalid(path, services, "must be a /108 from k0s 1.35 on")
		}
	}
	if !n.DualStack() {
		return
	}

	config := c.ControlPlane.Config
	if given, wanted := effectiveDualStack(c, tree.Get(config, dualStackKey)), effectiveDualStack(c, nil); given != wanted {
		v.Invalid(cluster.ConfigField(dualStackKey), given, "contradicts the ranges in spec.network; set them there alone")
	}
	if given := tree.Text(config, familyKey); given != "" && given != primaryFamily(n) {
		v.Invalid(cluster.ConfigField(familyKey), given, "contradicts %s, whose first range is of the primary family; remove it", path)
	}
	switch mode := "spec.network.calico.mode"; {
	case provider(c) == "calico" && tree.Text(config, mode) != "bird":
		v.Require(cluster.ConfigField(mode), "k0s runs Calico with two families only in mode bird")
	case provider(c) == "kuberouter" && version.Minor < 31:
		v.Invalid(path, services, "two families need k0s 1.31 or later, or Calico")
	}
}
