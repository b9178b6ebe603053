package backup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// A history is what the host shows of a cluster's backups.
type history struct {
	component.Input

	cronJob *batchv1.CronJob

	// lastSuccess is when the last backup succeeded, or the zero time if none has.
	lastSuccess time.Time
}

// status reports on the backups. Once backups have been on, it always sets the condition BackedUp,
// because Crossplane keeps the last value of a condition that a function omits. BackedUp is advisory:
// the cluster works without backups, so a broken bucket should not stop whatever waits for Ready.
// unscheduled has the times at which other snapshots succeeded.
func status(in component.Input, unscheduled ...time.Time) component.Result {
	h := history{Input: in, cronJob: liveCronJob(in.Host)}
	// A CronJob that is recreated forgets its last success, so the ManagedCluster's status is read too.
	h.lastSuccess, _ = time.Parse(time.RFC3339, in.Host.Composite.Status.LastBackupAt)
	if succeeded := h.cronJob.Status.LastSuccessfulTime; succeeded != nil && succeeded.After(h.lastSuccess) {
		h.lastSuccess = succeeded.UTC()
	}
	h.lastSuccess = slices.MaxFunc(append(unscheduled, h.lastSuccess), time.Time.Compare)

	var result component.Result
	if !h.lastSuccess.IsZero() {
		result.Status.LastBackupAt = h.lastSuccess.Format(time.RFC3339)
	}
	if in.Cluster.Backup != nil {
		blocker, due := h.health()
		result.Conditions, result.RequeueAt = condition.Set{v1alpha1.ConditionBackedUp: blocker}, due
		result.Blockers, result.Warnings = []condition.Blocker{h.awaitClaim()}, h.warnings()
	} else if in.Host.Composite.Conditions.Has(v1alpha1.ConditionBackedUp) {
		result.Conditions = condition.Set{v1alpha1.ConditionBackedUp: condition.Advisoryf(condition.BackupsOff, "no snapshots are taken; set spec.datastore.backup")}
	}
	return result
}

func liveCronJob(host *observed.Host) *batchv1.CronJob {
	return observed.As[batchv1.CronJob](host.Composed(host.Ref(&batchv1.CronJob{}, roleBackup)))
}

// awaitKeysAndStore returns a blocker while no Job could write a snapshot.
func awaitKeysAndStore(in component.Input) condition.Blocker {
	return cmp.Or(in.Keys.Blocker, history{Input: in, cronJob: liveCronJob(in.Host)}.awaitStore())
}

// awaitStore returns a blocker if the snapshots' claim or their bucket's Secret is missing.
func (h history) awaitStore() condition.Blocker {
	return cmp.Or(h.awaitClaim(), h.Host.SecretsBlocker(backupStore(h.Cluster).secrets()...))
}

// awaitClaim returns a blocker if the snapshots' claim does not exist. It returns none until the
// CronJob exists, so that a preview, which has no CronJob, does not report the claim as missing.
func (h history) awaitClaim() condition.Blocker {
	name := h.Cluster.Backup.ClaimName
	if name == "" || h.Host.Named(&corev1.PersistentVolumeClaim{}, name).Exists() || h.cronJob.Name == "" {
		return condition.Blocker{}
	}
	return condition.Newf(condition.BackupClaimMissing, "no snapshot can be taken, as claim %s (spec.datastore.backup.claimName) does not exist; create it in this namespace", name)
}

func (h history) warnings() []string {
	var all []string
	if cause := readReport(h.Host)[protocol.KeyPruneError]; cause != "" {
		all = append(all, fmt.Sprintf("spec.datastore.backup.keep: snapshots are taken, but older ones cannot be removed: %.600s", cause))
	}
	// Kubernetes accepts a date such as 30 February, and some people use one for a CronJob that they
	// only run by hand. So this is a warning. The search starts in a leap year, which has every date.
	if h.nextRun(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		all = append(all, "spec.datastore.backup.schedule: names a day that never comes, so snapshots are only taken on request")
	}
	if h.failed() {
		all = append(all, "the last backup failed; see the pods of CronJob "+h.cronJob.Name)
	}
	return all
}

// failed reports whether the most recent scheduled backup that has finished was a failure, and no
// snapshot has succeeded since.
func (h history) failed() bool {
	status := h.cronJob.Status
	scheduled, succeeded := ptr.Deref(status.LastScheduleTime, metav1.Time{}).Time, h.lastSuccess
	if len(status.Active) == 0 {
		return scheduled.After(succeeded)
	}

	// The next backup may start as soon as one fails, and then only the failed Job shows the failure.
	// Jobs are listed only after a run has gone by without success, because listing them makes
	// Crossplane cache every Job on the host.
	if !h.nextRun(cmp.Or(succeeded, h.cronJob.CreationTimestamp.Time)).Before(scheduled) {
		return false
	}
	return slices.ContainsFunc(observed.ListAs[batchv1.Job](h.Host, h.Cluster.Selector(roleBackup)), func(job *batchv1.Job) bool {
		failure := observed.JobCondition(job, batchv1.JobFailed)
		return failure != nil && failure.LastTransitionTime.After(succeeded)
	})
}

// health says what is wrong with the backups. due, if set, is when they will be overdue unless one succeeds.
func (h history) health() (blocker condition.Blocker, due time.Time) {
	if missing := h.awaitStore(); missing.Exists() {
		return condition.Advisoryf(condition.BackupFailed, "%s", missing.Message), time.Time{}
	}
	soFar := "the last good one is of " + h.lastSuccess.Format(time.RFC3339)
	if h.lastSuccess.IsZero() {
		soFar = "none has succeeded yet"
	}
	if h.lastSuccess.IsZero() && !h.Cluster.Backup.Continuous {
		blocker = condition.Advisoryf(condition.NoBackupYet, "the first snapshot has yet to be taken, at the time in spec.datastore.backup.schedule")
	}
	if h.failed() {
		cause := cmp.Or(terminationMessage(h.Input, h.Cluster.Selector(roleBackup), h.lastSuccess), "see the pods of CronJob "+h.cronJob.Name)
		return condition.Advisoryf(condition.BackupFailed, "the last backup failed, and %s: %.600s", soFar, explainDenial(h.Input, cause)), time.Time{}
	}
	if next := h.nextRun(cmp.Or(h.lastSuccess, h.cronJob.CreationTimestamp.Time)); !next.IsZero() {
		// The CronJob takes a snapshot that fell in the cluster's sleep when the cluster wakes.
		if woke := h.Cluster.Sleep.WokeAt; next.Before(woke) {
			next = woke
		}
		if due = next.Add(deadline); !h.Now.Before(due) {
			return condition.Advisoryf(condition.BackupOverdue, "a backup was due at %s, and %s; see CronJob %s and its pods", next.Format(time.RFC3339), soFar, h.cronJob.Name), time.Time{}
		}
	}
	return blocker, due
}

// nextRun returns the first scheduled time after another, in UTC. It returns the zero time if after is
// zero, or if the schedule is invalid or never matches.
func (h history) nextRun(after time.Time) time.Time {
	schedule := parseSchedule(h.Cluster.Backup.Schedule)
	if schedule == nil || after.IsZero() {
		return time.Time{}
	}
	return schedule.Next(after.UTC())
}

// terminationMessage returns the termination message of the container that failed last, among the
// selected pods and after some time. It returns "" if the Input forbids reading pods.
func terminationMessage(in component.Input, selector map[string]string, after time.Time) (message string) {
	if !ptr.Deref(in.Cluster.Platform.ReadPods, true) {
		return ""
	}
	latest := after
	for _, pod := range observed.ListAs[corev1.Pod](in.Host, selector) {
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			ended := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
			if ended == nil || ended.ExitCode == 0 || !ended.FinishedAt.After(latest) {
				continue
			}
			if latest, message = ended.FinishedAt.Time, strings.TrimSpace(ended.Message); ended.Reason == "OOMKilled" {
				message = "its pod ran out of memory; raise spec.datastore.backup.resources.limits.memory"
			}
		}
	}
	return message
}
