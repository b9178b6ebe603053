package rollout

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// A Pace has the replicas and the update strategy that a StatefulSet gets in this call.
type Pace struct {
	Replicas int32

	// Paused is set while a member is down.
	Paused bool

	// Pods below Partition keep their template.
	Partition int32

	// Forced lets the controller replace a pod however many are down. It is set only while the
	// Partition leaves it a single pod to replace.
	Forced bool
}

// PaceOf returns the next step of a StatefulSet towards the desired replicas. changed is set if a new
// template is about to replace the live one.
//
// While every pod is ready, the StatefulSet controller updates one at a time, from the highest ordinal.
// What it does while one is down depends on the host, so the function then steers it.
func PaceOf(scaling component.Scaling, losesData bool, replicas int32, live observed.Workload, changed bool, pods Pods) Pace {
	if scaling.Members > 0 && live.Exists() {
		replicas = nextReplicas(replicas, losesData, live, changed)
	}
	// A status that is older than the last step may still count a pod that has since been deleted.
	allReady := live.Ready >= live.Wanted && (changed || live.GenerationObserved || live.Wanted == 0)
	if replicas == 0 || allReady || (!changed && !live.Rolling()) {
		return Pace{Replicas: replicas}
	}
	s := steering{
		Scaling: scaling, live: live, set: observed.As[appsv1.StatefulSet](live.Object), pods: pods,
		top: min(replicas, live.Wanted) - 1, changed: changed, losesData: losesData,
	}
	partition, forced := s.steer()
	return Pace{Replicas: replicas, Paused: s.degraded(), Partition: partition, Forced: forced && s.budgeted()}
}

// Apply writes the Pace into a StatefulSet. Its pods are managed in parallel, because
// OrderedReady never replaces a pod that is stuck on a bad template.
func (p Pace) Apply(set *appsv1.StatefulSet) {
	set.Spec.Replicas = &p.Replicas
	set.Spec.PodManagementPolicy = appsv1.ParallelPodManagement
	set.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{
		Type:          appsv1.RollingUpdateStatefulSetStrategyType,
		RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: &p.Partition},
	}
	if p.Forced {
		set.Spec.UpdateStrategy.RollingUpdate.MaxUnavailable = new(intstr.FromInt32(p.Replicas + 1))
	}
}

func nextReplicas(wanted int32, losesData bool, live observed.Workload, changed bool) int32 {
	switch {
	// With no member up, the first pod to be replaced could never become ready, and the
	// rollout would stop there. So all pods stop, and all start with the new template.
	case changed && live.Wanted > 1 && live.Ready == 0 && !losesData:
		return 0
	// Once the controller has seen zero replicas, it has deleted every pod. The function does
	// not wait for them to be gone, since one that is stuck would keep the others from starting.
	case live.Wanted == 0 && !live.GenerationObserved:
		return 0
	case wanted >= live.Wanted:
		return wanted
	case changed || live.Rolling() || live.Pods > live.Wanted || live.Ready < wanted:
		return live.Wanted
	}
	return live.Wanted - 1
}
