package diagnose

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// ExamineJob says why the pod of a Job that is overdue does not run, if that is known. hasPod is
// whether the Job has created one.
func (s Subject) ExamineJob(hasPod bool) condition.Blocker {
	if !hasPod {
		return s.whyRefused()
	}
	if !ptr.Deref(s.Cluster.Platform.ReadPods, true) {
		return condition.Blocker{}
	}
	cannotStart, crashes := s.podCauses(observed.ListAs[corev1.Pod](s.Host, s.Cluster.Selector(cluster.RoleOf(s.Workload.Object))))
	return cannotStart.Or(crashes)
}
