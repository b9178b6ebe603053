package cluster

import (
	"net/netip"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// CanonicalCIDR returns the canonical form of a CIDR, or of a comma-separated list of them. It
// returns any other text unchanged.
func CanonicalCIDR(text string) string {
	var prefixes []netip.Prefix
	for part := range strings.SplitSeq(text, ",") {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(part))
		if err != nil {
			return text
		}
		prefixes = append(prefixes, prefix)
	}
	return JoinCIDRs(prefixes)
}

// JoinCIDRs writes ranges as Kubernetes's flags take them.
func JoinCIDRs(prefixes []netip.Prefix) string {
	texts := make([]string, len(prefixes))
	for i, prefix := range prefixes {
		texts[i] = prefix.String()
	}
	return strings.Join(texts, ",")
}

// Network is the guest's address ranges.
type Network struct {
	// PodCIDR and ServiceCIDR are of the primary IP family. SecondPodCIDR and SecondServiceCIDR are
	// of the other family, and are zero unless the guest is dual-stack.
	PodCIDR, SecondPodCIDR         netip.Prefix
	ServiceCIDR, SecondServiceCIDR netip.Prefix

	ClusterDomain string
	Isolate       bool

	// NoPlugin leaves the network plugin to the tenant.
	NoPlugin bool

	// ForAgents configures the guest's network for nodes that are pods. Where the platform allows
	// pools it is set from the start, so that adding a pool restarts nothing. It is never unset.
	ForAgents bool

	// Overlay is empty for a cluster that is older than that field, and has not asked for one.
	Overlay v1alpha1.Overlay

	// MTU is that of the pods, or 0 if they have their node's.
	MTU int32
}

// TunnelsInUDP reports whether all packets between the pods of two nodes are to be wrapped in UDP.
func (n Network) TunnelsInUDP() bool {
	return n.Overlay == v1alpha1.OverlayUDP || n.Overlay == "" && n.ForAgents
}

// DualStack reports whether the guest has both families.
func (n Network) DualStack() bool { return n.SecondPodCIDR.IsValid() && n.SecondServiceCIDR.IsValid() }

// PodCIDRs lists the pods' ranges, the primary family's first.
func (n Network) PodCIDRs() []netip.Prefix { return ranges(n.PodCIDR, n.SecondPodCIDR) }

// ServiceCIDRs lists the Services' ranges, the primary family's first.
func (n Network) ServiceCIDRs() []netip.Prefix { return ranges(n.ServiceCIDR, n.SecondServiceCIDR) }

func ranges(primary, second netip.Prefix) []netip.Prefix {
	if second.IsValid() {
		return []netip.Prefix{primary, second}
	}
	return []netip.Prefix{primary}
}

// NodeMaskIPv6 is the prefix length of each node's share of the pods' IPv6 range, or 0 if there is
// no such range. It is the usual 64 if that splits the range into several shares, and into no more
// than the 2^16 that the controller manager can handle.
func (n Network) NodeMaskIPv6() int {
	for _, pods := range n.PodCIDRs() {
		switch bits := pods.Bits(); {
		case !pods.Addr().Is6():
		case bits < 64:
			return min(64, bits+16)
		default:
			return max(bits, min(bits+8, 120))
		}
	}
	return 0
}
