package backup

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// roleReport is the role of the ConfigMap in which a successful backup reports that it could not
// remove old snapshots, and a requested one names its snapshot. A Job's status shows only success or
// failure.
const roleReport = "backup-report"

// readReport returns what the backups have reported.
func readReport(host *observed.Host) map[string]string {
	return host.Composed(host.Ref(&corev1.ConfigMap{}, roleReport)).ConfigMapData()
}

// backupAccount names the ServiceAccount of the backup's pod. For a bucket without a Secret that is
// the default ServiceAccount, because the cloud identity may be bound to it.
func backupAccount(c *cluster.Cluster) string {
	backup, account := c.Backup, c.ObjectName(roleReport)
	if backup.Bucket != nil && backup.Bucket.SecretName == "" {
		account = "default"
	}
	template := backup.Overrides.PodTemplate
	return cmp.Or(tree.Text(template, "spec.serviceAccountName"), tree.Text(template, "spec.serviceAccount"), account)
}

// reportObjects builds the report's ConfigMap, and a Role that lets the backup's pod write only that
// ConfigMap.
func reportObjects(c *cluster.Cluster) []manifest.Object {
	meta := c.Meta(cluster.ComponentBackup, roleReport)
	role, binding := podspec.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	binding.Subjects[0].Name = backupAccount(c)
	return []manifest.Object{&corev1.ConfigMap{ObjectMeta: meta}, &corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)}, role, binding}
}
