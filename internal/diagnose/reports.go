package diagnose

import (
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var reasonPattern = regexp.MustCompile(`^[A-Z][A-Za-z]{0,63}$`)

// reported returns the problems that the workload's helpers report. A helper removes its report when
// it stops, but the report of one that crashed stays until the next pod overwrites it. So if the pods
// have been fetched, the report of a pod that is gone is ignored.
func (s Subject) reported(pods []*corev1.Pod) Findings {
	var found Findings
	if s.Workload.Reports == "" {
		return found
	}

	// Every problem that the control plane reports counts, and its helper also reports whether the
	// datastore works. So an etcd member's report counts only if it names a cause.
	isControlPlane := s.Workload.Reports == protocol.PartControlPlane
	all := reports.Of(s.Host, s.Live)
	for _, report := range all {
		if pods != nil && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return string(pod.UID) == report.PodUID }) {
			continue
		}
		found.Warnings = append(found.Warnings, report.Warnings...)
		for _, problem := range report.Problems {
			blocker := condition.Newf(problem.Reason, "pod %s: %.1000s", report.Pod, problem.Message)
			if !reasonPattern.MatchString(blocker.Reason) {
				blocker.Reason = condition.ContainerFailing // The API server would refuse the whole status over a malformed reason.
			}
			if blocker.NamesCause() || isControlPlane {
				found.Own = found.Own.Or(blocker)
			}
			if problem.Part == protocol.PartDatastore && isControlPlane {
				found.Datastore = found.Datastore.Or(blocker)
			}
		}
	}
	if isControlPlane && len(all) < int(s.Live.Wanted) {
		found.Own = found.Own.Or(condition.Newf(condition.Starting,
			"%d of %d pods of %s have reported; if this lasts, see the log of their container sync, which must reach the host's API server", len(all), s.Live.Wanted, s.Workload.Title))
	}
	return found
}

// reportsHealthy reports whether the helper in one of the workload's pods has reported, and has no problem.
func (s Subject) reportsHealthy(ordinal int32) bool {
	return slices.ContainsFunc(reports.Of(s.Host, s.Live), func(report reports.PodReport) bool {
		return report.Pod == fmt.Sprintf("%s-%d", s.Live.Name, ordinal) && len(report.Problems) == 0
	})
}
