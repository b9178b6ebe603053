package companions

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// withSafeMetadata returns the cluster without the tenant's labels and annotations that address another
// controller. On a pod they could stop a companion, and on its ServiceAccount give it another cloud identity.
func withSafeMetadata(c *cluster.Cluster, v *validate.Validator) *cluster.Cluster {
	if len(c.Platform.Companions) == 0 {
		return c
	}
	platform := tree.Merge(c.Platform.Defaults, c.Platform.Enforced)
	var dropped []string
	filter := func(entries map[string]string, kind string) map[string]string {
		allowed, _ := platform[kind].(tree.Map)
		kept := map[string]string{}
		for key, value := range entries {
			if cluster.AddressesController(key) && allowed[key] != value {
				dropped = append(dropped, "spec."+kind+"."+key)
				instead, isSet := allowed[key].(string)
				if value = instead; !isSet {
					continue
				}
			}
			kept[key] = value
		}
		return kept
	}
	safe := *c
	safe.Labels, safe.Annotations = filter(c.Labels, "labels"), filter(c.Annotations, "annotations")
	if len(dropped) > 0 {
		v.Warnf("left off the platform's companions, as they could stop them: %s", validate.JoinNames(dropped))
	}
	return &safe
}
