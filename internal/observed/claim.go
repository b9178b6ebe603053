package observed

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// ClaimRef identifies the claim of one of a StatefulSet's pods, by the name under
// which the StatefulSet looks for it.
func ClaimRef(c *cluster.Cluster, role, template string, ordinal int32) Ref {
	return Ref{
		APIVersion: "v1",
		Kind:       "PersistentVolumeClaim",
		Name:       fmt.Sprintf("%s-%s-%d", template, c.ObjectName(role), ordinal),
		Role:       fmt.Sprintf("%s.%s-%d", role, template, ordinal),
	}
}

// DataClaimRef identifies the claim of the first pod that holds the cluster's data.
func DataClaimRef(c *cluster.Cluster) Ref { return ClaimRef(c, c.DataHolder(), cluster.DataVolume, 0) }

// ClaimSize returns what a claim, or a claim template, asks for.
func ClaimSize(claim wire.Doc) (resource.Quantity, bool) {
	size, err := resource.ParseQuantity(claim.Text("spec", "resources", "requests", "storage"))
	return size, err == nil
}
