package validate

import (
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// SANs checks names for the API server's certificate, and splits comma-separated entries. It accepts
// every name that some distribution can use. Each distribution then refuses those that it cannot.
func (v *Validator) SANs(path *field.Path, sans []string) []string {
	var names []string
	for i, entry := range sans {
		for name := range strings.SplitSeq(entry, ",") {
			if len(names) > MaxItems {
				break
			}
			name = strings.TrimSuffix(strings.TrimSpace(name), ".")
			if !validSAN(name) {
				v.Invalid(path.Index(i), entry, "must be an IP address or a DNS name, such as api.example.com or *.example.com, without a port")
			}
			names = append(names, name)
		}
	}
	v.AtMost(path, len(names), MaxItems)
	return names
}

// validSAN also accepts names that cannot be dialled: wildcards, underscores and 0.0.0.0.
func validSAN(name string) bool {
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.Zone() == ""
	}
	return cluster.ValidHost(strings.ReplaceAll(strings.TrimPrefix(name, "*."), "_", "x")) && !strings.Contains(name, ":")
}
