package backup

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// reportDelay is how long after a Job's success its report may still be on its way through
// Crossplane's cache.
const reportDelay = time.Minute

// A snapshotJob takes one snapshot outside the schedule.
type snapshotJob struct {
	in   component.Input
	kind protocol.SnapshotKind
	role string

	// suspended, if set, says why no Job may run for now.
	suspended string

	// follow sets the remaining fields. path is that of a snapshot that has succeeded.
	phase        v1alpha1.SnapshotPhase
	path, detail string

	// createsJob asks for a new Job. keepsJob leaves an existing one as it is, because a Job is
	// immutable and must survive an edit or a new release.
	createsJob, keepsJob bool
}

func (j *snapshotJob) ref() observed.Ref { return j.in.Host.Ref(&batchv1.Job{}, j.role) }

// follow finds out how far the Job has got. obstacle says why it cannot be created yet, or returns "".
func (j *snapshotJob) follow(obstacle func() string) {
	ref := j.ref()
	requestKey, pathKey := protocol.ReportKeys(j.kind)
	if report := readReport(j.in.Host); report[requestKey] == ref.Name {
		j.phase, j.path = v1alpha1.SnapshotSucceeded, fmt.Sprintf("%.600s", report[pathKey])
		return
	}

	live := j.in.Host.Find(ref)
	job := observed.As[batchv1.Job](live)
	success, failure := observed.JobCondition(job, batchv1.JobComplete), observed.JobCondition(job, batchv1.JobFailed)
	switch {
	case failure != nil:
		j.phase, j.detail = v1alpha1.SnapshotFailed, fmt.Sprintf("Job %s failed: %.600s", ref.Name, strings.TrimRight(cmp.Or(j.lastFailure(job), failure.Message), "."))
	case success != nil && j.in.Now.Sub(success.LastTransitionTime.Time) >= reportDelay:
		j.phase, j.detail = v1alpha1.SnapshotSucceeded, "the snapshot's name was not reported; find it in the log of the pod of Job "+ref.Name
	case success == nil && j.suspended != "":
		j.phase, j.detail = v1alpha1.SnapshotPending, j.suspended
	case live.Terminating():
		j.phase, j.detail = v1alpha1.SnapshotPending, "Job "+ref.Name+" is being deleted, and is then created again"
	case live.Exists():
		j.phase, j.detail, j.keepsJob = v1alpha1.SnapshotRunning, "Job "+ref.Name+" is taking the snapshot; if this lasts, see its pod", true
		if cause := j.lastFailure(job); cause != "" {
			j.detail = fmt.Sprintf("Job %s is trying again after a failure: %.600s", ref.Name, cause)
		}
	default:
		why := obstacle()
		j.phase, j.detail, j.createsJob = v1alpha1.SnapshotPending, cmp.Or(why, "Job "+ref.Name+" is being created"), why == ""
	}
}

// lastFailure quotes the Job's last pod that failed, if any has.
func (j *snapshotJob) lastFailure(job *batchv1.Job) string {
	if job.Status.Failed == 0 {
		return ""
	}
	return LastFailure(j.in, job)
}

func (j *snapshotJob) addJobTo(result component.Result) component.Result {
	job := &batchv1.Job{ObjectMeta: j.in.Cluster.Meta(cluster.ComponentBackup, j.role)}
	if j.keepsJob {
		result.Unchanged = append(result.Unchanged, job)
	} else if j.createsJob {
		job.Spec = backupJob(j.in, j.kind, job.Name)
		w := backupWorkload(j.in, job, j.kind)
		w.Awake = j.kind == protocol.Final
		result.Workloads = append(result.Workloads, w)
	}
	return result
}

func hasQuorum(set observed.Workload) bool { return set.Ready > set.Wanted/2 && set.Wanted > 0 }

// merged keeps the empty values of two sets of changes, which remove keys from the record.
func merged(a, b state.Record) state.Record {
	return state.Record(labels.Merge(labels.Set(a), labels.Set(b)))
}
