package cluster

import (
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// The ports that the API Service has unless the spec says otherwise.
const (
	DefaultAPIPort          = 6443
	DefaultKonnectivityPort = 8132
)

// ValidHost reports whether host is an IP address or a DNS name that can be
// dialled and put in a certificate.
func ValidHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified() && ip.Zone() == ""
	}
	mistypedIP := strings.Trim(host, "0123456789.") == ""
	lower := strings.ToLower(host) // shorter if it turns a sign such as the kelvin's into ASCII
	return !mistypedIP && len(lower) == len(host) && len(validation.IsDNS1123Subdomain(lower)) == 0
}

// CanonicalCIDR returns the one spelling of a range. Other text stays as it is.
func CanonicalCIDR(text string) string {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.String()
	}
	return text
}

// Endpoint is how the API server is reached.
type Endpoint struct {
	v1alpha1.Endpoint

	// Host and Port are the declared address. Either may be unset.
	Host string
	Port int32
}

// Network is the guest's address ranges.
type Network struct {
	PodCIDR       netip.Prefix
	ServiceCIDR   netip.Prefix
	ClusterDomain string
	Isolate       bool

	// NoPlugin leaves the network plugin to the tenant.
	NoPlugin bool

	// ForAgents sets the guest's network up for nodes that are pods. It is set from
	// the start where pools are allowed, so that adding one restarts nothing, and stays.
	ForAgents bool
}

// PodCIDRs lists the pods' ranges, the primary family's first.
func (n Network) PodCIDRs() []netip.Prefix { return []netip.Prefix{n.PodCIDR} }

// ServiceCIDRs lists the Services' ranges, the primary family's first.
func (n Network) ServiceCIDRs() []netip.Prefix { return []netip.Prefix{n.ServiceCIDR} }
