package snapshot

import (
	"cmp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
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
	if name == "" || host.Named("v1", "PersistentVolumeClaim", name).Exists() || !cronJob(c, host).Exists() {
		return condition.Wait{}
	}
	return condition.Forf(condition.BackupClaimMissing, "no snapshot can be taken, as claim %s (spec.datastore.backup.claimName) does not exist; create it in this namespace", name)
}

func warnings(c *cluster.Cluster, host *observed.World) []string {
	var all []string
	if backup := c.Datastore.Backup; backup.Bucket != nil && len(backup.EncryptTo) == 0 {
		all = append(all, "spec.datastore.backup: whoever can read the bucket has full control of the cluster; set encryptTo")
	}
	if job := cronJob(c, host); failed(job, host) {
		all = append(all, "the last backup failed; see the pods of CronJob "+job.Text("metadata", "name"))
	}
	return all
}

// failed reports whether the last scheduled backup to have ended was a failure. The
// times are in UTC and of one length, so they sort as text.
func failed(job wire.Doc, host *observed.World) bool {
	succeeded := job.Text("status", "lastSuccessfulTime")
	for range job.Items("status", "active") {
		// The CronJob no longer says how the one before this ended.
		last := observed.Condition(host.Composite(), v1alpha1.ConditionBackedUp)
		return last.Text("reason") == condition.BackupFailed && last.Text("lastTransitionTime") > succeeded
	}
	return job.Text("status", "lastScheduleTime") > succeeded
}

// Health says what is wrong with a cluster's backups. due, if set, is when they will
// be overdue unless one succeeds.
func Health(c *cluster.Cluster, host *observed.World, now time.Time) (lacking condition.Wait, due time.Time) {
	if c.Datastore.Backup == nil {
		return condition.For(condition.BackupsOff, "no snapshots are taken; set spec.datastore.backup"), time.Time{}
	}
	if missing := cmp.Or(awaitClaim(c, host), awaitSecrets(host, backupStore(c).secrets())); missing.Exists() {
		return condition.For(condition.BackupFailed, missing.Message), time.Time{}
	}
	job, last := cronJob(c, host), LastBackup(c, host)
	name, sofar := job.Text("metadata", "name"), "none has succeeded yet"
	if last != "" {
		sofar = "the last good one is of " + last
	}
	if failed(job, host) {
		cause := cmp.Or(lastWords(c, host), "see the pods of CronJob "+name)
		return condition.Forf(condition.BackupFailed, "the last backup failed, and %s: %.600s", sofar, cause), time.Time{}
	}

	next := nextRun(c.Datastore.Backup.Schedule, cmp.Or(last, job.Text("metadata", "creationTimestamp")))
	if !next.IsZero() {
		if due = next.Add(deadline); !now.Before(due) {
			return condition.Forf(condition.BackupOverdue, "a backup was due at %s, and %s; see CronJob %s and its pods", next.Format(time.RFC3339), sofar, name), time.Time{}
		}
	}
	if last == "" {
		lacking = condition.For(condition.NoBackupYet, "the first snapshot has yet to be taken, at the time in spec.datastore.backup.schedule")
	}
	return lacking, due
}

// nextRun is the zero time if there is nothing to count from.
func nextRun(schedule, after string) time.Time {
	since, err := time.Parse(time.RFC3339, after)
	if err != nil {
		return time.Time{}
	}
	parsed, err := cron.ParseStandard("TZ=UTC " + schedule)
	if err != nil {
		return time.Time{}
	}
	return parsed.Next(since.UTC())
}

// lastWords are those of the container that failed last, if the Input lets pods be read.
func lastWords(c *cluster.Cluster, host *observed.World) (words string) {
	if !ptr.Deref(c.Platform.ReadPods, true) {
		return ""
	}
	latest := LastBackup(c, host)
	for _, pod := range host.Labelled("v1", "Pod", c.Selector(roleBackup)) {
		for _, list := range []string{"initContainerStatuses", "containerStatuses"} {
			for container := range pod.Items("status", list) {
				ended := container.Get("state", "terminated")
				if ended.Int("exitCode") == 0 || ended.Text("finishedAt") <= latest {
					continue
				}
				latest, words = ended.Text("finishedAt"), strings.TrimSpace(ended.Text("message"))
				if ended.Text("reason") == "OOMKilled" {
					words = "its pod ran out of memory; raise spec.datastore.backup.resources.limits.memory"
				}
			}
		}
	}
	return words
}

// LastBackup is when a snapshot last succeeded. The status outlasts the CronJob,
// which forgets when it is made anew.
func LastBackup(c *cluster.Cluster, host *observed.World) string {
	return max(cronJob(c, host).Text("status", "lastSuccessfulTime"), host.Composite().Text("status", "lastBackupAt"))
}
