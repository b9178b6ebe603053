package validate

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// TenantsChoice lists, as path=value, those of the fields whose value differs from the platform's.
// It returns "" if there are none.
func TenantsChoice(c *cluster.Cluster, fields ...*field.Path) string {
	var choice strings.Builder
	for _, at := range fields {
		path := strings.TrimPrefix(at.String(), "spec.")
		if value := tree.Get(c.Merged, path); value != nil && value != "" && !tree.Equal(value, c.PlatformValue(path)) {
			choice.WriteString(path + "=" + tree.JSON(value))
		}
	}
	return choice.String()
}

// NeedsPodIdentity is the error for a bucket that PodIdentity refuses.
const NeedsPodIdentity = "without a Secret, the pods use the host's cloud identity, which the platform has not allowed for a bucket of your own; " +
	"name a Secret, or ask the platform team to set policy.allowPodIdentity"

// PodIdentity checks that a bucket without a Secret may be reached with the host's cloud identity.
// location lists the fields that say where the bucket is. If the platform set all of them, the
// bucket is the platform's own and is allowed.
func (v *Validator) PodIdentity(c *cluster.Cluster, secretName *field.Path, location ...*field.Path) {
	switch choice := TenantsChoice(c, location...); {
	case choice == "":
	case c.Platform.Policy.AllowPodIdentity:
		v.tolerate(secretName, choice) // The cluster then keeps the bucket if the policy is withdrawn.
	default:
		v.Unusable(secretName, choice, NeedsPodIdentity)
	}
}
