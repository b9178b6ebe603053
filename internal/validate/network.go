package validate

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// cidrs reads one range, or one of each family. What is wrong gives zero ranges.
func (k *Check) cidrs(path *field.Path, text, example string) (primary, second netip.Prefix) {
	var prefixes []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		prefix, err := netip.ParsePrefix(part)
		if err != nil || prefix.Addr().Is4In6() || len(prefixes) == 2 || (len(prefixes) == 1 && prefixes[0].Addr().Is4() == prefix.Addr().Is4()) {
			single, _, _ := strings.Cut(example, ",")
			k.Invalid(path, text, "must be one CIDR, such as %s, or one of each family, such as %s", single, example)
			return primary, second
		}
		if prefix != prefix.Masked() {
			k.Invalid(path, text, "has host bits set; write %s", prefix.Masked())
		}
		prefixes = append(prefixes, prefix)
	}
	if len(prefixes) == 2 {
		second = prefixes[1]
	}
	return prefixes[0], second
}

func (k *Check) network(c *cluster.Cluster, spec v1alpha1.Network) {
	d := c.Distribution
	podPath, pods := k.networkChoice(c, "podCIDR", d.PodCIDRKey, spec.PodCIDR, k.Recorded.PodCIDR, "10.52.0.0/16")
	servicePath, services := k.networkChoice(c, "serviceCIDR", d.ServiceCIDRKey, spec.ServiceCIDR, k.Recorded.ServiceCIDR, "10.53.0.0/16")
	domainPath, domain := k.networkChoice(c, "clusterDomain", d.ClusterDomainKey, spec.ClusterDomain, k.Recorded.ClusterDomain, "cluster.local")

	n := cluster.Network{ClusterDomain: domain, Isolate: ptr.Deref(spec.Isolate, true), NoPlugin: k.noPlugin(c, spec.Plugin)}
	n.PodCIDR, n.SecondPodCIDR = k.cidrs(podPath, pods, "10.52.0.0/16,fd00:52::/56")
	n.ServiceCIDR, n.SecondServiceCIDR = k.cidrs(servicePath, services, "10.53.0.0/16,fd00:53::/112")
	if len(validation.IsDNS1123Subdomain(domain)) > 0 {
		k.Invalid(domainPath, domain, "must be a DNS name, such as cluster.local")
	}
	if n.PodCIDR.IsValid() && n.ServiceCIDR.IsValid() {
		k.ranges(podPath, servicePath, n, c.Version)
	}
	c.Network = n
	k.Choices.PodCIDR, k.Choices.ServiceCIDR, k.Choices.ClusterDomain = pods, services, domain
}

func (k *Check) ranges(podPath, servicePath *field.Path, n cluster.Network, v cluster.Version) {
	podText, serviceText := cluster.JoinCIDRs(n.PodCIDRs()), cluster.JoinCIDRs(n.ServiceCIDRs())
	if !slices.EqualFunc(n.PodCIDRs(), n.ServiceCIDRs(), func(a, b netip.Prefix) bool { return a.Addr().Is4() == b.Addr().Is4() }) {
		k.Invalid(servicePath, serviceText, "must be of the same IP family as %s, %s; for dual stack, give each of them both families, in the same order", podPath, podText)
	}
	for _, pods := range n.PodCIDRs() {
		// Each node takes a block of the pod range, and the controller manager
		// handles at most 2^16 of them.
		if pods.Addr().Is4() && (pods.Bits() > 24 || pods.Bits() < 8) {
			k.Invalid(podPath, podText, "must be between /8 and /24, since each node takes a /24")
		}
		if slices.ContainsFunc(n.ServiceCIDRs(), pods.Overlaps) {
			k.Invalid(servicePath, serviceText, "must not overlap %s, %s", podPath, podText)
		}
	}
	for _, services := range n.ServiceCIDRs() {
		// The cluster's DNS is the tenth address.
		hostBits := services.Addr().BitLen() - services.Bits()
		// Before 1.34, the API server also keeps a bitmap of the addresses.
		if hostBits < 4 || hostBits > 64 || (hostBits > 20 && v.Minor < 34) {
			k.Invalid(servicePath, serviceText, "must be /12 to /28, or /108 to /124; from Kubernetes 1.34 it may be larger, for IPv6 up to /64")
		}
	}
}

// masked clears the host bits of ranges, as the distributions do in reading them.
func masked(text string) string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		if prefix, err := netip.ParsePrefix(strings.TrimSpace(part)); err == nil {
			parts[i] = prefix.Masked().String()
		}
	}
	return strings.Join(parts, ",")
}

// networkChoice settles a setting that can be written in spec.network or in the
// distribution's own config, and says where it came from.
func (k *Check) networkChoice(c *cluster.Cluster, name, configKey, inSpec, recorded, fallback string) (*field.Path, string) {
	path, configPath := cluster.Spec.Child("network", name), cluster.ConfigField(configKey)
	wanted := cmp.Or(inSpec, fallback)
	if value := tree.Get(c.ControlPlane.Config, configKey); value != nil {
		inConfig := cmp.Or(masked(strings.Join(tree.Strings(value), ",")), tree.JSON(value))
		switch {
		case !k.Written(path) && (inSpec == "" || k.Written(configPath)):
			path, wanted = configPath, inConfig
		// A config may have a key for each family, and so name only one of the spec's two ranges.
		case k.Written(configPath) && !strings.Contains(","+cluster.CanonicalCIDR(inSpec)+",", ","+inConfig+","):
			k.Invalid(configPath, inConfig, "contradicts %s, %s; set it there alone", path, inSpec)
		}
	}
	return path, k.fixed(path, cluster.CanonicalCIDR(recorded), cluster.CanonicalCIDR(wanted))
}
