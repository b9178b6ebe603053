package trial

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// overdueAfter is how old a Job must be before the function looks for what holds it up. Most trials
// have ended by then, and fetching pods is costly.
const overdueAfter = 20 * time.Second

// progress returns the zero Trial once the Job has passed. settings is their hash.
func (j job) progress(in component.Input, settings string) component.Trial {
	stored := in.Host.Find(observed.RefOf(j.Job))
	live := observed.As[batchv1.Job](stored)
	verdict, reported := verdictOf(in.Host, stored)
	success, failure := observed.JobCondition(live, batchv1.JobComplete), observed.JobCondition(live, batchv1.JobFailed)

	trial := component.Trial{Objects: []manifest.Object{j.config, j.Job}}
	skip := fmt.Sprintf("To go without a trial, annotate the ManagedCluster with %s=%s", AnnotationSkip, settings)
	fail := func(why string) {
		if len(j.leftOut) > 0 {
			why += fmt.Sprintf(". The trial ran without the podTemplate's %.200s", strings.Join(j.leftOut, ", "))
		}
		trial.Failure = condition.Newf(condition.TrialFailed,
			"the new settings failed their trial in Job %s, so the cluster goes on under its last good spec: %s. "+
				"Correct the spec, or give the annotation %s a new value to try again. %s", j.Name, why, AnnotationRetry, skip)
	}
	trying := "Job " + j.Name + " is trying the new settings, and the cluster goes on under its last good spec until they have passed"

	switch {
	case !stored.Exists() || stored.Terminating():
		trial.Pending = condition.New(condition.Trying, trying)
	case reported && verdict.Refusal == "", success != nil:
		return component.Trial{}
	case reported:
		fail(fmt.Sprintf("%.1000s", verdict.Refusal))
	case failure != nil && failure.Reason == batchv1.JobReasonPodFailurePolicy:
		fail("a program did not start; the log of the Job's container sync says why")
	case failure != nil:
		fail("no pod of the Job came to a verdict" + j.cause(in, live.Status))
	case stored.CreationTimestamp.IsZero() || in.Now.Sub(stored.CreationTimestamp.Time) < overdueAfter:
		trial.Pending = condition.New(condition.Trying, trying)
	default:
		trial.Pending = condition.Newf(condition.Trying, "%s%s. If this lasts, see the Job's pod and events. %s", trying, j.cause(in, live.Status), skip)
	}
	return trial
}

// verdictOf returns the verdict that a Job's pod has reported.
func verdictOf(host *observed.Host, job observed.Object) (verdict protocol.Verdict, reported bool) {
	text := host.Own(&corev1.ConfigMap{}, cluster.RoleReport).ConfigMapData()[protocol.VerdictKey]
	err := json.Unmarshal([]byte(text), &verdict)
	return verdict, err == nil && verdict.JobUID == string(job.UID)
}

// cause says why the Job's pod does not run, as a clause to append, or returns "".
func (j job) cause(in component.Input, status batchv1.JobStatus) string {
	w := component.Workload{Object: j.Job, Title: "the trial", Overrides: []cluster.Overrides{in.Cluster.ControlPlane.Overrides}}
	if cause := (diagnose.Subject{Input: in, Workload: w, ImagesFrom: j.pools}).ExamineJob(status.Active+status.Failed > 0); cause.Exists() {
		return "; " + cause.Message
	}
	return ""
}
