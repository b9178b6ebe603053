package diagnose

import "github.com/function-managed-cluster/function-managed-cluster/internal/condition"

// ExamineJob says why the pod of a Job that is overdue does not run, if that is known. hasPod is
// whether the Job has created one.
func (s Subject) ExamineJob(hasPod bool) condition.Blocker {
	if !hasPod {
		return s.whyRefused()
	}
	if !s.mayReadPods() {
		return condition.Blocker{}
	}
	cannotStart, crashes := s.podCauses(s.listPods())
	return cannotStart.Or(crashes)
}
