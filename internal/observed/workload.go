package observed

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// A Workload is an observed StatefulSet, Deployment or DaemonSet.
type Workload struct {
	Object

	Template corev1.PodTemplateSpec

	// GenerationObserved reports whether the workload's controller has acted on the
	// latest spec. If it has not, the counts describe an earlier spec.
	GenerationObserved bool

	Wanted  int32 // How many pods there should be.
	Pods    int32 // How many pods there are.
	Ready   int32 // How many pods are ready.
	Updated int32 // How many pods have the latest template.
}

// Workload returns the object as a Workload.
func (o Object) Workload() Workload {
	w := Workload{Object: o}
	var generation int64
	switch o.Kind {
	case "StatefulSet":
		set := As[appsv1.StatefulSet](o)
		w.Template, w.Wanted, generation = set.Spec.Template, ptr.Deref(set.Spec.Replicas, 0), set.Status.ObservedGeneration
		w.Pods, w.Ready, w.Updated = set.Status.Replicas, set.Status.ReadyReplicas, set.Status.UpdatedReplicas
	case "Deployment":
		deployment := As[appsv1.Deployment](o)
		w.Template, w.Wanted, generation = deployment.Spec.Template, ptr.Deref(deployment.Spec.Replicas, 0), deployment.Status.ObservedGeneration
		w.Pods, w.Ready, w.Updated = deployment.Status.Replicas, deployment.Status.ReadyReplicas, deployment.Status.UpdatedReplicas
	case "DaemonSet":
		set := As[appsv1.DaemonSet](o)
		w.Template, w.Wanted, generation = set.Spec.Template, set.Status.DesiredNumberScheduled, set.Status.ObservedGeneration
		w.Pods, w.Ready, w.Updated = w.Wanted, set.Status.NumberReady, set.Status.UpdatedNumberScheduled
	default:
		return w
	}
	w.GenerationObserved = o.content.fields["status"] != nil && generation >= o.Generation
	return w
}

// StatefulSet returns the cluster's StatefulSet of a role.
func (h *Host) StatefulSet(role string) Workload {
	return h.Own(&appsv1.StatefulSet{}, role).Workload()
}

// Settled reports whether exactly the wanted pods exist, all of them ready and up to date.
func (w Workload) Settled() bool {
	return w.GenerationObserved && w.Pods == w.Wanted && w.Ready == w.Wanted && w.Updated == w.Wanted
}

// Rolling reports whether some pod may have an outdated template.
func (w Workload) Rolling() bool { return !w.GenerationObserved || w.Updated < w.Pods }
