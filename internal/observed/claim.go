package observed

import (
	"fmt"
	"strconv"
	"strings"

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

// ClaimsOf fetches every claim of a role's StatefulSet, composed or not.
func (w *World) ClaimsOf(c *cluster.Cluster, role string) map[Ref]wire.Doc {
	claims := map[Ref]wire.Doc{}
	for _, claim := range w.Labelled("v1", "PersistentVolumeClaim", map[string]string{cluster.LabelInstance: cluster.LabelValue(c.Name)}) {
		template, suffix, found := strings.Cut(claim.Text("metadata", "name"), "-"+c.ObjectName(role)+"-")
		if ordinal, err := strconv.ParseInt(suffix, 10, 32); found && err == nil {
			claims[ClaimRef(c, role, template, int32(ordinal))] = claim
		}
	}
	return claims
}

// AnnotationSize on a claim is the size that the spec last asked for. The claim
// itself may have been grown by hand.
const AnnotationSize = cluster.Prefix + "size"
