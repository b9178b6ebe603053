package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// checkRelease refuses a version that k0s never released, unless the cluster has
// already started on that version.
func checkRelease(c *cluster.Cluster, v *validate.Validator) {
	version := c.Version
	if version.String() == c.StartedVersion {
		return
	}
	if version.Patch == 0 && version.Minor >= 31 && version.Minor <= 36 && c.ControlPlane.Overrides.Image == "" {
		v.Invalid(cluster.Spec.Child("version"), version.String(), "k0s has no such release; its first of this minor version is 1.%d.1", version.Minor)
	}
}
