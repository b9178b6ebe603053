package plan

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

func (p *planner) backupJob() wire.Doc {
	return p.w.Composed(p.ref("batch/v1", "CronJob", cluster.ComponentBackup))
}

// checkBackups makes it known when snapshots are not being kept.
func (p *planner) checkBackups() {
	path, name := cluster.Spec.Child("datastore", "backup", "claimName"), p.c.Datastore.Backup.ClaimName
	claim := p.w.Named("v1", "PersistentVolumeClaim", name)
	if claim.Text("metadata", "labels", cluster.LabelManagedBy) == cluster.ManagedBy {
		p.k.Invalid(path, name, "this claim belongs to a ManagedCluster, and is deleted with it; name one of your own")
	}

	// These times are in UTC and of one length, so they sort as text.
	job := p.backupJob()
	status := job.Get("status")
	running := false
	for range status.Items("active") {
		running = true
	}
	switch {
	case !claim.Exists() && job.Exists():
		p.report.warn(fmt.Sprintf("no snapshot can be taken, as claim %s (%s) does not exist", name, path))
	case !running && status.Text("lastScheduleTime") > status.Text("lastSuccessfulTime"):
		p.report.warn(fmt.Sprintf("the last backup failed; see the pods of CronJob %s", job.Text("metadata", "name")))
	}
}

// lastBackup outlasts the CronJob, which forgets when it is made anew.
func (p *planner) lastBackup() string {
	return max(p.backupJob().Text("status", "lastSuccessfulTime"), p.req.Composite().Text("status", "lastBackupAt"))
}
