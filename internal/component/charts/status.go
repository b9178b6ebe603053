package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// overdueAfter is how old a Job must be before the function looks for what holds it up, since fetching pods is costly.
const overdueAfter = 20 * time.Second

// These bounds keep a report from filling the status.
const (
	maxProblems = 5
	maxWarnings = 20
)

func (r runs) busyReason() string {
	if r.report.Plan == "" {
		return condition.Starting
	}
	return condition.Updating
}

func (r runs) warnings() (warnings []string) {
	for _, warning := range r.report.Warnings[:min(len(r.report.Warnings), maxWarnings)] {
		warnings = append(warnings, fmt.Sprintf("%.1000s", warning))
	}
	return warnings
}

// problems quotes the last report, if that is of the present plan.
func (r runs) problems() condition.Blocker {
	if r.report.Plan != r.plan.hash {
		return condition.Blocker{}
	}
	reason := condition.WaitingForNode
	var failures, waits []string
	for _, problem := range r.report.Problems {
		line := fmt.Sprintf("release %.120s: %.1000s", problem.Release, problem.Message)
		if problem.Needs != "" {
			waits = append(waits, line)
		} else {
			reason, failures = condition.ChartFailed, append(failures, line)
		}
	}
	return condition.New(reason, strings.Join(validate.First(maxProblems, slices.Concat(failures, waits)), "; "))
}

// working describes a Job that has yet to report.
func (r runs) working(job *batchv1.Job) condition.Blocker {
	if r.progress.ChartsRun == runOf(job) && r.progress.Doing != "" {
		return condition.Newf(r.busyReason(), "Job %s is %.400s", job.Name, r.progress.Doing)
	}
	return condition.Newf(r.busyReason(), "Job %s is installing the charts; if this lasts, see the log of its pod", job.Name)
}

// whyStuck says why the pod of an unfinished Job does not run, if that is known.
func (r runs) whyStuck(job *batchv1.Job) condition.Blocker {
	if job.CreationTimestamp.IsZero() || r.in.Now.Sub(job.CreationTimestamp.Time) < overdueAfter || r.progress.ChartsRun == runOf(job) {
		return condition.Blocker{}
	}
	// CRI-O does not create a container whose command is missing, so there the Job does not fail.
	cause := r.examine(job)
	if strings.Contains(cause.Message, "cannot be created") && strings.Contains(cause.Message, protocol.ChartsProgram) {
		return noProgram(job)
	}
	return cause
}

// whyDied describes a Job that has ended without a report.
func (r runs) whyDied(job *batchv1.Job) condition.Blocker {
	if failure := observed.JobCondition(job, batchv1.JobFailed); failure != nil && failure.Reason == batchv1.JobReasonPodFailurePolicy {
		return noProgram(job)
	}
	cause := r.examine(job)
	return condition.Newf(cmp.Or(cause.Reason, condition.ChartFailed), "Job %s ended without a report, and is tried again: %.600s",
		job.Name, cmp.Or(cause.Message, end(job).Message, "see the log of its pod"))
}

func noProgram(job *batchv1.Job) condition.Blocker {
	var image string
	if main := podspec.MainContainer(&job.Spec.Template.Spec); main != nil {
		image = main.Image
	}
	return condition.Newf(condition.ContainerFailing, "Job %s cannot start the program %s of the image %s. Older releases lack that program, "+
		"so if the Input's images.helper or spec.chartInstaller.image names one, it must move to the function's own release", job.Name, protocol.ChartsProgram, image)
}

func (r runs) examine(job *batchv1.Job) condition.Blocker {
	object := &batchv1.Job{ObjectMeta: r.in.Cluster.Meta(role, cluster.RoleOf(job)), Spec: job.Spec}
	w := component.Workload{Object: object, Title: "the Job that installs charts", Overrides: r.overrides}
	return diagnose.Subject{Input: r.in, Workload: w}.ExamineJob(job.Status.Active+job.Status.Failed+job.Status.Succeeded > 0)
}
