package snapshot

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"k8s.io/utils/ptr"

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

// beforeLeapDay starts a year that has every date.
const beforeLeapDay = "2024-01-01T00:00:00Z"

func warnings(c *cluster.Cluster, host *observed.World) []string {
	all := pruneWarnings(host)
	// Kubernetes takes such a schedule, and some mean it, for a CronJob that is only run by hand.
	if nextRun(c.Datastore.Backup.Schedule, beforeLeapDay).IsZero() {
		all = append(all, "spec.datastore.backup.schedule: names a day that never comes, so snapshots are only taken by hand")
	}
	if failed(c, host) {
		all = append(all, "the last backup failed; see the pods of CronJob "+cronJob(c, host).Text("metadata", "name"))
	}
	return all
}

// failed reports whether the last scheduled backup to have ended was a failure. The
// times are in UTC and of one length, so they sort as text.
func failed(c *cluster.Cluster, host *observed.World) bool {
	job := cronJob(c, host)
	scheduled, succeeded := job.Text("status", "lastScheduleTime"), job.Text("status", "lastSuccessfulTime")
	if !job.Get("status", "active").Exists() {
		return scheduled > succeeded
	}
	// One may start the moment that another fails, and then only that Job says so. Jobs
	// are read only once a run has been missed, as Crossplane then caches them all.
	next := nextRun(c.Datastore.Backup.Schedule, cmp.Or(succeeded, job.Text("metadata", "creationTimestamp")))
	if next.Format(time.RFC3339) >= scheduled {
		return false
	}
	return slices.ContainsFunc(host.Labelled("batch/v1", "Job", c.Selector(roleBackup)), func(run wire.Doc) bool {
		return observed.IsTrue(run, "Failed") && observed.Condition(run, "Failed").Text("lastTransitionTime") > succeeded
	})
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
	if failed(c, host) {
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
