package backup

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// backupPlacement is placement, except that enforced backups follow only the platform's
// choice of nodes. The tenant's may fit no new pod while the old ones go on serving.
func backupPlacement(c *cluster.Cluster) cluster.Overrides {
	inherited := placement(c)
	if !c.Enforces(c.Backup.Overrides) {
		return inherited
	}
	template, _ := cluster.ValueAt(tree.Merge(c.Platform.Defaults, c.Platform.Enforced), inherited.Field.Child("podTemplate").String()).(tree.Map)
	if c.Datastore.InControlPlane() {
		tree.Set(template, "spec.nodeSelector", nil) // the pod follows the control plane's to its node
		tree.Set(template, "spec.affinity", nil)
	}
	for _, path := range []string{"spec.nodeSelector", "spec.affinity.nodeAffinity"} {
		tree.Set(inherited.PodTemplate, path, tree.Get(template, path))
	}

	// The snapshots' claim may be tied to a node that only the tenant's tolerations allow.
	platforms, _ := tree.Get(template, "spec.tolerations").([]any)
	if tenants, _ := tree.Get(inherited.PodTemplate, "spec.tolerations").([]any); len(platforms) > 0 && !tree.Equal(platforms, tenants) {
		tree.Set(inherited.PodTemplate, "spec.tolerations", slices.Concat(platforms, tenants))
	}
	return inherited
}
