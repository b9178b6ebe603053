package backup

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// placement returns overrides that schedule a Job on the nodes that the tenant chose for the
// datastore. A volume is often tied to the node of the first pod that uses it, and that pod may be the
// Job's.
func placement(c *cluster.Cluster) cluster.Overrides {
	holder := c.ControlPlane.Overrides
	if c.Datastore.HasOwnPods() {
		holder = c.Datastore.Overrides
	}
	overrides := cluster.Overrides{Field: holder.Field}
	overrides.PodTemplate = tree.Map{}
	for _, path := range []string{"spec.nodeSelector", "spec.tolerations", "spec.affinity.nodeAffinity", "spec.imagePullSecrets"} {
		tree.Set(overrides.PodTemplate, path, tree.Get(holder.PodTemplate, path))
	}
	return overrides
}

// backupPlacement is like placement, except that an enforced backup uses only the platform's choice of
// nodes. Otherwise a tenant could stop the backups with a selector that matches no node, while the
// datastore's running pods go on serving.
func backupPlacement(c *cluster.Cluster, kind protocol.SnapshotKind) cluster.Overrides {
	inherited := placement(c)
	if !c.Enforces(c.Backup.Overrides) {
		return inherited
	}
	template, _ := cluster.ValueAt(tree.Merge(c.Platform.Defaults, c.Platform.Enforced), inherited.Field.Child("podTemplate").String()).(tree.Map)
	if c.Datastore.InControlPlane() && !readsThroughServer(c, kind) {
		tree.Set(template, "spec.nodeSelector", nil) // The backup must run where the control plane's volume is.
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
