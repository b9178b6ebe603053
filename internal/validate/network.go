package validate

import (
	"cmp"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func (k *Check) cidr(path *field.Path, text, example string) netip.Prefix {
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		k.Invalid(path, text, "must be one CIDR, such as %s", example)
	} else if prefix != prefix.Masked() {
		k.Invalid(path, text, "has host bits set; write %s", prefix.Masked())
	}
	return prefix
}

func (k *Check) network(c *cluster.Cluster, spec v1alpha1.Network) {
	d := c.Distribution
	podPath, pods := k.networkChoice(c, "podCIDR", d.PodCIDRKey, spec.PodCIDR, k.Recorded.PodCIDR, "10.52.0.0/16")
	servicePath, services := k.networkChoice(c, "serviceCIDR", d.ServiceCIDRKey, spec.ServiceCIDR, k.Recorded.ServiceCIDR, "10.53.0.0/16")
	domainPath, domain := k.networkChoice(c, "clusterDomain", d.ClusterDomainKey, spec.ClusterDomain, k.Recorded.ClusterDomain, "cluster.local")

	n := cluster.Network{
		PodCIDR:       k.cidr(podPath, pods, "10.52.0.0/16"),
		ServiceCIDR:   k.cidr(servicePath, services, "10.53.0.0/16"),
		ClusterDomain: domain,
		Isolate:       ptr.Deref(spec.Isolate, true),
	}
	if len(validation.IsDNS1123Subdomain(domain)) > 0 {
		k.Invalid(domainPath, domain, "must be a DNS name, such as cluster.local")
	}
	if n.PodCIDR.IsValid() && n.ServiceCIDR.IsValid() {
		k.ranges(podPath, servicePath, n)
	}
	c.Network = n
	k.Choices.PodCIDR, k.Choices.ServiceCIDR, k.Choices.ClusterDomain = pods, services, domain
}

func (k *Check) ranges(podPath, servicePath *field.Path, n cluster.Network) {
	pods, services := n.PodCIDR.String(), n.ServiceCIDR.String()

	// Each node takes a block of the pod range, and the controller manager
	// handles at most 2^16 of them.
	if n.PodCIDR.Addr().Is4() && (n.PodCIDR.Bits() > 24 || n.PodCIDR.Bits() < 8) {
		k.Invalid(podPath, pods, "must be between /8 and /24, since each node takes a /24")
	}
	// The cluster's DNS is the tenth address.
	if hostBits := n.ServiceCIDR.Addr().BitLen() - n.ServiceCIDR.Bits(); hostBits < 4 || hostBits > 20 {
		k.Invalid(servicePath, services, "must hold between 16 and 2^20 addresses: /12 to /28, or /108 to /124")
	}
	if n.PodCIDR.Addr().Is4() != n.ServiceCIDR.Addr().Is4() {
		k.Invalid(servicePath, services, "must be of the same IP family as %s, %s", podPath, pods)
	}
	if n.PodCIDR.Overlaps(n.ServiceCIDR) {
		k.Invalid(servicePath, services, "must not overlap %s, %s", podPath, pods)
	}
}

// networkChoice settles a setting that can be written in spec.network or in the
// distribution's own config, and says where it came from.
func (k *Check) networkChoice(c *cluster.Cluster, name, configKey, inSpec, recorded, fallback string) (*field.Path, string) {
	path, configPath := cluster.Spec.Child("network", name), cluster.ConfigField(configKey)
	wanted := cmp.Or(inSpec, fallback)
	if value := tree.Get(c.ControlPlane.Config, configKey); value != nil {
		inConfig := cmp.Or(strings.Join(tree.Strings(value), ","), tree.JSON(value))
		switch {
		case !k.Written(path) && (inSpec == "" || k.Written(configPath)):
			path, wanted = configPath, inConfig
		case k.Written(configPath) && cluster.CanonicalCIDR(inConfig) != cluster.CanonicalCIDR(inSpec):
			k.Invalid(configPath, inConfig, "contradicts %s, %s; set it there alone", path, inSpec)
		}
	}
	return path, k.fixed(path, cluster.CanonicalCIDR(recorded), cluster.CanonicalCIDR(wanted))
}
