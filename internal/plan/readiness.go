package plan

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// readiness says what keeps a workload from running as it is wanted.
func readiness(w workload.Workload, live observed.Workload, changed bool) condition.Wait {
	wanted := live.Wanted
	switch o := w.Object.(type) {
	case *appsv1.StatefulSet:
		wanted = *o.Spec.Replicas
	case *appsv1.Deployment:
		wanted = *o.Spec.Replicas
	case *appsv1.DaemonSet:
		if live.Seen && !changed && wanted == 0 {
			return noNode(w)
		}
	default:
		return condition.Wait{} // a restore reports for itself, and a failed backup is a warning
	}

	name := live.Text("kind") + " " + w.Object.GetName()
	switch {
	case !live.Exists():
		return condition.For(condition.Starting, w.Title+" is being created")
	case changed || !live.Seen || live.Wanted != wanted:
		return condition.For(condition.Updating, w.Title+" is being updated")
	case live.Updated < live.Pods:
		return condition.Forf(condition.Updating, "%s has %d of %d pods updated and %d ready; if this lasts, see the pods of %s", w.Title, live.Updated, wanted, live.Ready, name)
	case !live.Settled():
		return condition.Forf(condition.Starting, "%s has %d of %d pods ready; if this lasts, see the pods and events of %s", w.Title, live.Ready, wanted, name)
	}
	return condition.Wait{}
}

func noNode(w workload.Workload) condition.Wait {
	selector := workload.Template(w.Object).Spec.NodeSelector
	if len(selector) == 0 {
		return condition.For(condition.NoMatchingNode, "there is no node to run "+w.Title)
	}
	return condition.Forf(condition.NoMatchingNode, "the selector of %s, %s, matches no node; label the nodes, or change nodeSelector", w.Title, tree.JSON(selector))
}
