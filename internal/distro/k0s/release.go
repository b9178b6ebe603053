package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// checkRelease refuses a version that k0s never released, unless the cluster has
// already started on that version.
func checkRelease(c *cluster.Cluster, k *validate.Check) {
	v := c.Version
	if v.String() == k.Recorded.StartedVersion {
		return
	}
	if v.Patch == 0 && v.Minor >= 31 && v.Minor <= 36 && c.ControlPlane.Overrides.Image == "" {
		k.Invalid(cluster.Spec.Child("version"), v.String(), "k0s has no such release; its first of this minor version is 1.%d.1", v.Minor)
	}
}
