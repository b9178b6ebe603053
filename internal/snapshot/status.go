package snapshot

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

func cronJob(c *cluster.Cluster, host *observed.World) wire.Doc {
	return host.Composed(observed.RefTo(c, "batch/v1", "CronJob", roleBackup))
}

// warnings make it known when snapshots are not being kept.
func warnings(c *cluster.Cluster, host *observed.World) []string {
	path, name := cluster.Spec.Child("datastore", "backup", "claimName"), c.Datastore.Backup.ClaimName
	job := cronJob(c, host)
	status := job.Get("status")
	running := false
	for range status.Items("active") {
		running = true
	}
	switch {
	case !host.Named("v1", "PersistentVolumeClaim", name).Exists() && job.Exists():
		return []string{fmt.Sprintf("no snapshot can be taken, as claim %s (%s) does not exist", name, path)}
	// These times are in UTC and of one length, so they sort as text.
	case !running && status.Text("lastScheduleTime") > status.Text("lastSuccessfulTime"):
		return []string{"the last backup failed; see the pods of CronJob " + job.Text("metadata", "name")}
	}
	return nil
}

// LastBackup is when a snapshot last succeeded. The status outlasts the CronJob,
// which forgets when it is made anew.
func LastBackup(c *cluster.Cluster, host *observed.World) string {
	return max(cronJob(c, host).Text("status", "lastSuccessfulTime"), host.Composite().Text("status", "lastBackupAt"))
}
