package emit

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Readiness says why a workload is not ready, or returns the zero Blocker. changed is set if
// the workload's template is about to replace the live one.
func Readiness(w component.Workload, live observed.Workload, changed bool) condition.Blocker {
	wanted := live.Wanted
	switch w.Object.(type) {
	case *appsv1.StatefulSet, *appsv1.Deployment:
		wanted = *manifest.Replicas(w.Object)
	case *appsv1.DaemonSet:
		if live.GenerationObserved && !changed && wanted == 0 {
			return noMatchingNode(w)
		}
	default:
		return condition.Blocker{} // The backup and the restore report on their own Jobs.
	}

	name := manifest.Describe(w.Object)
	switch {
	case !live.Exists():
		return condition.New(condition.Starting, w.Title+" is being created")
	case changed || !live.GenerationObserved || live.Wanted != wanted:
		return condition.New(condition.Updating, w.Title+" is being updated")
	case live.Updated < live.Pods:
		return condition.Newf(condition.Updating, "%s has %d of %d pods updated and %d ready; if this lasts, see the pods of %s", w.Title, live.Updated, wanted, live.Ready, name)
	case !live.Settled():
		return condition.Newf(condition.Starting, "%s has %d of %d pods ready; if this lasts, see the pods and events of %s", w.Title, live.Ready, wanted, name)
	}
	return condition.Blocker{}
}

func noMatchingNode(w component.Workload) condition.Blocker {
	selector := w.Template().Spec.NodeSelector
	if len(selector) == 0 {
		return condition.Advisoryf(condition.NoMatchingNode, "there is no node to run %s", w.Title)
	}
	return condition.Advisoryf(condition.NoMatchingNode, "the selector of %s, %s, matches no node; label the nodes, or change nodeSelector", w.Title, tree.JSON(selector))
}
