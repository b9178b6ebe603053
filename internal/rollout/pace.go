package rollout

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// A Pace has the replicas and the partition that a StatefulSet gets in this call.
type Pace struct {
	Replicas int32

	// Paused is set while a member is down. Pods below Partition then keep their template.
	Paused    bool
	Partition int32
}

// PaceOf returns the next step of a StatefulSet towards the desired replicas. changed is set if a new
// template is about to replace the live one.
//
// The StatefulSet controller updates one pod at a time, from the highest ordinal, but it ignores the
// health of the pods that it has yet to reach. So the function pauses it with a partition while a
// member is down.
func PaceOf(scaling component.Scaling, losesData bool, replicas int32, live observed.Workload, changed bool) Pace {
	if scaling.Members == 0 || !live.Exists() {
		return Pace{Replicas: replicas}
	}
	pace := Pace{Replicas: nextReplicas(replicas, losesData, live, changed)}
	degraded := live.Ready >= scaling.Quorum && live.Ready < min(scaling.Members, live.Wanted)
	if pace.Paused = degraded && (changed || live.Rolling()); pace.Paused {
		pace.Partition = partition(live, changed)
	}
	return pace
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

// partition returns the partition that protects every pod that the rollout has not reached. The pods
// that it has reached can still be replaced, so a corrected spec fixes one that is stuck.
func partition(live observed.Workload, changed bool) int32 {
	set := observed.As[appsv1.StatefulSet](live.Object)
	if rolling := set.Spec.UpdateStrategy.RollingUpdate; rolling != nil && ptr.Deref(rolling.Partition, 0) > 0 && !changed {
		return *rolling.Partition
	}
	if changed && set.Status.CurrentRevision == set.Status.UpdateRevision {
		return live.Wanted
	}
	touched := live.Pods - set.Status.CurrentReplicas
	return max(0, live.Wanted-touched)
}
