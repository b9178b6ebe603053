package network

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
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// parseCIDRs parses one range, or one of each IP family. It returns zero prefixes if the text is
// malformed.
func parseCIDRs(v *validate.Validator, path *field.Path, text, example string) (primary, second netip.Prefix) {
	var prefixes []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		prefix, err := netip.ParsePrefix(part)
		if err != nil || prefix.Addr().Is4In6() || len(prefixes) == 2 || (len(prefixes) == 1 && prefixes[0].Addr().Is4() == prefix.Addr().Is4()) {
			single, _, _ := strings.Cut(example, ",")
			v.Invalid(path, text, "must be one CIDR, such as %s, or one of each family, such as %s", single, example)
			return primary, second
		}
		if prefix != prefix.Masked() {
			v.Invalid(path, text, "has host bits set; write %s", prefix.Masked())
		}
		prefixes = append(prefixes, prefix)
	}
	if len(prefixes) == 2 {
		second = prefixes[1]
	}
	return prefixes[0], second
}

func resolveRanges(v *validate.Validator, c *cluster.Cluster, spec v1alpha1.Network, s *section) {
	d := c.Distribution
	podPath, pods := resolveSetting(v, c, "podCIDR", d.PodCIDRKey, spec.PodCIDR, s.PodCIDR, "10.52.0.0/16")
	servicePath, services := resolveSetting(v, c, "serviceCIDR", d.ServiceCIDRKey, spec.ServiceCIDR, s.ServiceCIDR, "10.53.0.0/16")
	domainPath, domain := resolveSetting(v, c, "clusterDomain", d.ClusterDomainKey, spec.ClusterDomain, s.ClusterDomain, "cluster.local")

	n := cluster.Network{ClusterDomain: domain, Isolate: ptr.Deref(spec.Isolate, true), NoPlugin: resolvePlugin(v, c, spec.Plugin, s)}
	n.PodCIDR, n.SecondPodCIDR = parseCIDRs(v, podPath, pods, "10.52.0.0/16,fd00:52::/56")
	n.ServiceCIDR, n.SecondServiceCIDR = parseCIDRs(v, servicePath, services, "10.53.0.0/16,fd00:53::/112")
	if len(validation.IsDNS1123Subdomain(domain)) > 0 {
		v.Invalid(domainPath, domain, "must be a DNS name, such as cluster.local")
	}
	if n.PodCIDR.IsValid() && n.ServiceCIDR.IsValid() {
		checkRanges(v, podPath, servicePath, n, c.Version)
	}
	c.Network = n
	s.PodCIDR, s.ServiceCIDR, s.ClusterDomain = pods, services, domain
}

func checkRanges(v *validate.Validator, podPath, servicePath *field.Path, n cluster.Network, version cluster.Version) {
	podText, serviceText := cluster.JoinCIDRs(n.PodCIDRs()), cluster.JoinCIDRs(n.ServiceCIDRs())
	if !slices.EqualFunc(n.PodCIDRs(), n.ServiceCIDRs(), func(a, b netip.Prefix) bool { return a.Addr().Is4() == b.Addr().Is4() }) {
		v.Invalid(servicePath, serviceText, "must be of the same IP family as %s, %s; for dual stack, give each of them both families, in the same order", podPath, podText)
	}
	for _, pods := range n.PodCIDRs() {
		// Each node gets a /24 of the pod range, and the controller manager can allocate at most 2^16 of
		// those.
		if pods.Addr().Is4() && (pods.Bits() > 24 || pods.Bits() < 8) {
			v.Invalid(podPath, podText, "must be between /8 and /24, since each node takes a /24")
		}
		if slices.ContainsFunc(n.ServiceCIDRs(), pods.Overlaps) {
			v.Invalid(servicePath, serviceText, "must not overlap %s, %s", podPath, podText)
		}
	}
	for _, services := range n.ServiceCIDRs() {
		// The range needs four host bits, because the cluster's DNS Service has the tenth address.
		hostBits := services.Addr().BitLen() - services.Bits()
		// Before 1.34 the API server keeps a bitmap of the addresses, which limits the range to 20 host
		// bits.
		if hostBits < 4 || hostBits > 64 || (hostBits > 20 && version.Minor < 34) {
			v.Invalid(servicePath, serviceText, "must be /12 to /28, or /108 to /124; from Kubernetes 1.34 it may be larger, for IPv6 up to /64")
		}
	}
}

// masked clears the host bits of some ranges, as the distributions do when they read their config.
func masked(text string) string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		if prefix, err := netip.ParsePrefix(strings.TrimSpace(part)); err == nil {
			parts[i] = prefix.Masked().String()
		}
	}
	return strings.Join(parts, ",")
}

// resolveSetting resolves an immutable setting that can be written in spec.network or in the
// distribution's own config. It returns the field that the value came from, and the value.
func resolveSetting(v *validate.Validator, c *cluster.Cluster, name, configKey, inSpec, recorded, fallback string) (*field.Path, string) {
	path, configPath := cluster.Spec.Child("network", name), cluster.ConfigField(configKey)
	wanted := cmp.Or(inSpec, fallback)
	if value := tree.Get(c.ControlPlane.Config, configKey); value != nil {
		inConfig := cmp.Or(masked(strings.Join(tree.Strings(value), ",")), tree.JSON(value))
		switch {
		case !v.Written(path) && (inSpec == "" || v.Written(configPath)):
			path, wanted = configPath, inConfig
		// A config may have a key for each family, and so name only one of the spec's two ranges.
		case v.Written(configPath) && !strings.Contains(","+cluster.CanonicalCIDR(inSpec)+",", ","+inConfig+","):
			v.Invalid(configPath, inConfig, "contradicts %s, %s; set it there alone", path, inSpec)
		}
	}
	return path, v.Immutable(path, cluster.CanonicalCIDR(recorded), cluster.CanonicalCIDR(wanted))
}
