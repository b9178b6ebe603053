// Package cortex builds Cortex, and the Prometheus agent that sends it the
// guest's metrics. Both run on the host, so that they outlive a sick guest.
package cortex

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// An Addon is what runs on the host, and what the guest must hold for it.
type Addon struct {
	workload.Set

	// Guest is the RBAC of the Prometheus agent's identity.
	Guest []workload.Object

	Status v1alpha1.CortexStatus
}

// Build checks and builds the add-on. It returns nil if it is off.
func Build(c *cluster.Cluster, _ *cluster.Check, _ *observed.World) *Addon {
	if c.Addons.Cortex == nil {
		return nil
	}
	return &Addon{}
}
