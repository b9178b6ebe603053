package cluster

import (
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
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
