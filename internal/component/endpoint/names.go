package endpoint

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// expandNames replaces the placeholders in an endpoint's DNS names. A proxy routes each name to only
// one cluster, so a name from the Input must expand differently for every cluster.
func expandNames(v *validate.Validator, c *cluster.Cluster, path *field.Path, spec v1alpha1.Endpoint) v1alpha1.Endpoint {
	if (cluster.Endpoint{Endpoint: spec}).ByName() {
		address, konnectivity := path.Child("address"), path.Child("konnectivityHost")
		checkDistinct(v, c, address, spec.Address)
		if c.Distribution.Konnectivity {
			checkDistinct(v, c, konnectivity, spec.KonnectivityHost)
		}
		if v.Enforced(address) && !v.FromPlatform(konnectivity) {
			v.Unusable(konnectivity, spec.KonnectivityHost, "could take another cluster's name, where the platform enforces address; remove it")
		}
	}
	spec.Address, spec.KonnectivityHost = c.Expand(spec.Address), c.Expand(spec.KonnectivityHost)
	for i, name := range spec.SANs {
		spec.SANs[i] = c.Expand(name)
	}
	return spec
}

// checkDistinct refuses a host name from the Input that another cluster could get too.
func checkDistinct(v *validate.Validator, c *cluster.Cluster, path *field.Path, host string) {
	if host == "" || !v.FromPlatform(path) {
		return
	}
	// The placeholders must be in different DNS labels. Otherwise cluster c in namespace a-b would get
	// the same name as cluster b-c in namespace a.
	if !cluster.HasPlaceholders(host) || slices.ContainsFunc(strings.Split(host, "."), cluster.HasPlaceholders) {
		v.Unusable(path, "", "the Composition gives other clusters the same name, and the proxy serves only one; ask the platform team for a name such as {name}.{namespace}.example.com")
		return
	}
	written, _, _ := strings.Cut(host, ".")
	label, _, _ := strings.Cut(c.Expand(host), ".")
	for _, suffix := range []string{"-pods", "-konnectivity"} {
		if strings.HasSuffix(label, suffix) && !strings.HasSuffix(written, suffix) {
			v.Unusable(path, suffix, "%s is one of the names of cluster %s; give the ManagedCluster a name that does not end in %s", label, strings.TrimSuffix(label, suffix), suffix)
		}
	}
}
