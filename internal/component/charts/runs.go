package charts

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/guest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	// The pause before another attempt doubles from firstPause to longestPause.
	firstPause   = 10 * time.Second
	longestPause = 30 * time.Minute

	// reportDelay is how long after a Job's success its report may still be on its way through Crossplane's cache.
	reportDelay = time.Minute
)

// runs is what the host shows of the Jobs so far. The function records nothing about them: if a
// report is lost, one more Job finds that the guest has all that it should.
type runs struct {
	in        component.Input
	plan      plan
	overrides []cluster.Overrides

	// settings is a hash of what goes into a Job's pod besides the plan.
	settings string

	// jobs has the oldest first.
	jobs []*batchv1.Job

	// hasReports is set from before the first Job until the last has removed everything. A Job shows
	// nothing of the kind, since the last one may outlast its report.
	hasReports bool
	progress   protocol.ChartsProgress
	report     protocol.ChartsReport
}

func observeRuns(in component.Input, p plan, overrides []cluster.Overrides) runs {
	c, host := in.Cluster, in.Host
	r := runs{in: in, plan: p, overrides: overrides}
	r.settings = cluster.Hash(tree.JSON([]any{c.HelperImage, c.Platform.Images, c.Labels, c.Annotations, overrides[0].Workload, overrides[1].Workload}))
	for _, object := range host.AllComposed("Job") {
		if strings.HasPrefix(cluster.RoleOf(&object), rolePrefix) {
			r.jobs = append(r.jobs, observed.As[batchv1.Job](object))
		}
	}
	slices.SortFunc(r.jobs, func(a, b *batchv1.Job) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), attemptOf(a)-attemptOf(b), strings.Compare(a.Name, b.Name))
	})

	stored := host.Composed(host.Ref(&corev1.ConfigMap{}, roleReport))
	r.hasReports = stored.Exists()
	// A report that cannot be read is of no plan.
	_ = json.Unmarshal([]byte(stored.ConfigMapData()[protocol.KeyChartsProgress]), &r.progress)
	_ = json.Unmarshal([]byte(stored.ConfigMapData()[protocol.KeyChartsReport]), &r.report)
	return r
}

func attemptOf(job *batchv1.Job) int {
	attempt, _ := strconv.Atoi(job.Annotations[annotationAttempt])
	return attempt
}

func runOf(job *batchv1.Job) protocol.ChartsRun {
	return protocol.ChartsRun{Plan: job.Annotations[annotationPlan], Attempt: attemptOf(job)}
}

// end returns the condition with which a Job has ended, or nil.
func end(job *batchv1.Job) *batchv1.JobCondition {
	return cmp.Or(observed.JobCondition(job, batchv1.JobFailed), observed.JobCondition(job, batchv1.JobComplete))
}

// reported is true if the last report is of the present plan, and no run has begun since.
func (r runs) reported() bool {
	return r.report.Plan == r.plan.hash && r.progress.ChartsRun == r.report.ChartsRun
}

func (r runs) hasReported(job *batchv1.Job) bool {
	return runOf(job).Plan == r.report.Plan && attemptOf(job) <= r.report.Attempt
}

// unfinished returns the Job that may yet change the guest, or nil.
func (r runs) unfinished() *batchv1.Job {
	for _, job := range slices.Backward(r.jobs) {
		failed := observed.JobCondition(job, batchv1.JobFailed) != nil
		complete := observed.JobCondition(job, batchv1.JobComplete)
		overdue := complete != nil && (runOf(job).Plan != r.plan.hash || r.in.Now.Sub(complete.LastTransitionTime.Time) >= reportDelay)
		if !failed && !overdue && !r.hasReported(job) {
			return job
		}
	}
	return nil
}

func (r runs) done() bool {
	return r.reported() && len(r.report.Problems) == 0 && r.unfinished() == nil
}

// leftNothing is true once the guest is as the plan says, and there is nothing to tell the user.
func (r runs) leftNothing() bool { return r.done() && len(r.report.Warnings) == 0 }

// lastOfPlan returns the present plan's latest Job, or nil.
func (r runs) lastOfPlan() *batchv1.Job {
	for _, job := range slices.Backward(r.jobs) {
		if runOf(job).Plan == r.plan.hash {
			return job
		}
	}
	return nil
}

// advance adds the next step towards the plan to a Result.
func (r runs) advance(result component.Result) component.Result {
	result.Warnings = append(result.Warnings, r.warnings()...)
	block := func(blockers ...condition.Blocker) component.Result {
		result.Blockers = append(result.Blockers, blockers...)
		return result
	}
	if r.done() {
		return result
	}
	if r.in.Cluster.Hibernate {
		return block(condition.New(condition.Waiting, "the charts are installed when the cluster wakes"))
	}

	if job := r.unfinished(); job != nil {
		// Helm is left to finish what it has begun. A Job that is out of date and not running is dropped,
		// as it may never run.
		current := runOf(job).Plan == r.plan.hash && job.Annotations[annotationSettings] == r.settings
		if current || ptr.Deref(job.Status.Ready, 0) > 0 {
			r.keep(&result, job)
		}
		return block(r.whyStuck(job), r.problems(), r.working(job))
	}

	next := r.nextAttempt()
	if last := r.lastOfPlan(); last != nil {
		r.keep(&result, last) // It stays for its log until the next one exists.
	}
	if next.never || r.in.Now.Before(next.at) {
		result.RequeueAt = next.at
		return block(next.why)
	}
	if obstacle := r.obstacle(); obstacle.Exists() {
		return block(next.why, obstacle)
	}

	job := r.newJob(next.number)
	if r.in.Host.Find(observed.RefOf(job.Object)).Terminating() {
		return block(next.why, condition.Newf(r.busyReason(), "Job %s is being deleted, and is then created again", job.Object.GetName()))
	}
	job.Needs = slices.Clone(result.Objects)
	result.Objects, result.Workloads = append(result.Objects, job.config), []component.Workload{job.Workload}
	return block(next.why, condition.Newf(r.busyReason(), "Job %s is being created to install the charts", job.Object.GetName()))
}

// keep leaves a Job as it is, because a Job is immutable and must survive an edit or a new release.
func (r runs) keep(result *component.Result, job *batchv1.Job) {
	if job.DeletionTimestamp != nil {
		return
	}
	meta := r.in.Cluster.Meta(role, cluster.RoleOf(job))
	result.Unchanged = append(result.Unchanged, &batchv1.Job{ObjectMeta: meta})
	if again := r.newJob(attemptOf(job)); again.config.Name == job.Name {
		result.Objects = append(result.Objects, again.config) // Crossplane may have created the Job alone.
	} else {
		result.Unchanged = append(result.Unchanged, &corev1.Secret{ObjectMeta: meta})
	}
}

// An attempt is the next Job of the present plan.
type attempt struct {
	number int
	at     time.Time

	// never is set while another Job would not help.
	never bool

	// why says what became of the attempt before.
	why condition.Blocker
}

func (r runs) nextAttempt() attempt {
	last := r.lastOfPlan()
	if last != nil && end(last) != nil && !r.hasReported(last) {
		next := attempt{number: attemptOf(last) + 1, why: r.whyDied(last)}
		if last.Annotations[annotationSettings] == r.settings { // Otherwise the cause may have been mended.
			next.at = end(last).LastTransitionTime.Add(pause(attemptOf(last)))
		}
		return next
	}
	if !r.reported() {
		next := attempt{number: 1, why: r.problems()}
		for _, run := range []protocol.ChartsRun{r.progress.ChartsRun, r.report.ChartsRun} {
			if run.Plan == r.plan.hash {
				next.number = max(next.number, run.Attempt+1)
			}
		}
		return next
	}

	nodes := protocol.Nodes{}
	for _, pod := range reports.OfControlPlane(r.in.Host) {
		seen := ptr.Deref(pod.Nodes, protocol.Nodes{})
		nodes.Total, nodes.Ready = max(nodes.Total, seen.Total), max(nodes.Ready, seen.Ready)
	}
	if !slices.ContainsFunc(r.report.Problems, func(p protocol.ReleaseProblem) bool { return !p.Final && p.Needs.MetBy(nodes) }) {
		return attempt{never: true, why: r.problems()}
	}
	return attempt{number: r.report.Attempt + 1, at: r.report.FinishedAt.Add(pause(r.report.Attempt)), why: r.problems()}
}

func pause(attempt int) time.Duration {
	return min(firstPause<<min(max(attempt-1, 0), 16), longestPause)
}

// obstacle says why a Job could not reach the guest yet.
func (r runs) obstacle() condition.Blocker {
	in := r.in
	servers := component.ConditionsOf(in.Earlier)[v1alpha1.ConditionControlPlaneReady]
	switch {
	case in.Cluster.Restore.Active, in.Keys.Current == nil, in.Keys.Blocker.Exists(), !in.Cluster.Endpoint.Advertised.Known(),
		in.Host.StatefulSet(cluster.ComponentControlPlane).Ready == 0, servers.Reason == condition.Updating:
		return condition.New(r.busyReason(), "the charts are installed once the control plane is up")
	case !guest.HasApplied(in.Host, user):
		return condition.New(r.busyReason(), "the control plane has yet to give the Job that installs charts its rights in the guest")
	}
	return condition.Blocker{}
}
