package plan

import (
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
)

// scaledDown reports whether an unused claim's StatefulSet is still in the spec, with fewer
// replicas. A claim that is unused for another reason, such as a renamed pool, a missing
// line or another mode of Cortex, may have the only copy of data that nobody meant to drop.
func scaledDown(c *cluster.Cluster, built components.Built, claim string) bool {
	for _, component := range built.Components {
		for _, w := range component.Workloads {
			if set, ok := w.Object.(*appsv1.StatefulSet); ok && isClaimOf(set, claim) {
				return !slices.ContainsFunc(c.Agents, func(pool cluster.Pool) bool {
					return pool.Name == w.Pool && cluster.ValueAt(c.Written, pool.Overrides.Field.Child("replicas").String()) == nil
				})
			}
		}
	}
	return false
}

func isClaimOf(set *appsv1.StatefulSet, claim string) bool {
	for _, template := range set.Spec.VolumeClaimTemplates {
		ordinal, found := strings.CutPrefix(claim, template.Name+"-"+set.Name+"-")
		if _, err := strconv.Atoi(ordinal); found && err == nil {
			return true
		}
	}
	return false
}
