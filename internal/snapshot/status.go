package snapshot

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

func cronJob(c *cluster.Cluster, host *observed.World) wire.Doc {
	return host.Composed(observed.RefTo(c, "batch/v1", "CronJob", roleBackup))
}

// awaitClaim says when no snapshot can be taken. A preview has no CronJob yet, and
// is not asked for the claim.
func awaitClaim(c *cluster.Cluster, host *observed.World) condition.Wait {
	name := c.Datastore.Backup.ClaimName
	if host.Named("v1", "PersistentVolumeClaim", name).Exists() || !cronJob(c, host).Exists() {
		return condition.Wait{}
	}
	return condition.Forf(condition.BackupClaimMissing, "no snapshot can be taken, as claim %s (spec.datastore.backup.claimName) does not exist; create it in this namespace", name)
}

func warnings(c *cluster.Cluster, host *observed.World) []string {
	job := cronJob(c, host)
	status := job.Get("status")
	for range status.Items("active") {
		return nil
	}
	// These times are in UTC and of one length, so they sort as text.
	if status.Text("lastScheduleTime") > status.Text("lastSuccessfulTime") {
		return []string{"the last backup failed; see the pods of CronJob " + job.Text("metadata", "name")}
	}
	return nil
}

// LastBackup is when a snapshot last succeeded. The status outlasts the CronJob,
// which forgets when it is made anew.
func LastBackup(c *cluster.Cluster, host *observed.World) string {
	return max(cronJob(c, host).Text("status", "lastSuccessfulTime"), host.Composite().Text("status", "lastBackupAt"))
}
