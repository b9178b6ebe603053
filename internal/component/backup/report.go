package backup

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// roleReport is the role of the ConfigMap in which a backup that succeeded reports
// that it could not prune. The CronJob's status only tells success from failure.
const roleReport = "backup-report"

// backupAccount is the ServiceAccount of the backup's pod. A bucket without a Secret
// keeps the default one, because that may be the account that the cloud knows.
func backupAccount(c *cluster.Cluster) string {
	backup, account := c.Backup, c.ObjectName(roleReport)
	if backup.Bucket != nil && backup.Bucket.SecretName == "" {
		account = "default"
	}
	template := backup.Overrides.PodTemplate
	return cmp.Or(tree.Text(template, "spec.serviceAccountName"), tree.Text(template, "spec.serviceAccount"), account)
}

// reportObjects builds the ConfigMap, and lets the backup's pod write it and nothing else.
func reportObjects(c *cluster.Cluster) []manifest.Object {
	meta := c.Meta(cluster.ComponentBackup, roleReport)
	role, binding := podspec.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	binding.Subjects[0].Name = backupAccount(c)
	return []manifest.Object{&corev1.ConfigMap{ObjectMeta: meta}, &corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)}, role, binding}
}

func pruneWarnings(host *observed.Host) []string {
	cause := host.Composed(host.Ref(&corev1.ConfigMap{}, roleReport)).ConfigMapData()[protocol.KeyPruneError]
	if cause == "" {
		return nil
	}
	return []string{fmt.Sprintf("spec.datastore.backup.keep: snapshots are taken, but older ones cannot be removed: %.600s", cause)}
}
