// Package aperture builds the Aperture agent.
package aperture

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
)

// Build checks and builds the add-on. It returns nil if it is off.
func Build(c *cluster.Cluster, k *cluster.Check) *delivery.Addon {
	spec, path := c.Addons.Aperture, cluster.Spec.Child("addons", "aperture")
	if spec == nil {
		return nil
	}
	return &delivery.Addon{Site: delivery.NewSite(c, k, path, spec.Delivery, cmp.Or(spec.Namespace, "aperture-agent"), spec.NodeSelector)}
}
