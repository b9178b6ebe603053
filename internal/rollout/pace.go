package rollout

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// Limit sets how far a StatefulSet may go in this step, and reports whether its
// rollout is held.
//
// Pods are managed in parallel, as OrderedReady never replaces one that is stuck
// on a bad template. The controller then rolls one pod at a time from the last,
// but without regard to the health of those that it has yet to reach.
func Limit(w workload.Workload, set *appsv1.StatefulSet, live observed.Workload, changed bool) (held bool) {
	var partition int32
	if w.Members > 0 && live.Exists() {
		set.Spec.Replicas = new(nextReplicas(w, *set.Spec.Replicas, live, changed))
		degraded := live.Ready >= w.Quorum && live.Ready < min(w.Members, live.Wanted)
		if held = degraded && (changed || live.Rolling()); held {
			partition = partitionAt(live, changed)
		}
	}
	set.Spec.PodManagementPolicy = appsv1.ParallelPodManagement
	set.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{
		Type:          appsv1.RollingUpdateStatefulSetStrategyType,
		RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: &partition},
	}
	return held
}

func nextReplicas(w workload.Workload, wanted int32, live observed.Workload, changed bool) int32 {
	switch {
	// With no member up, the first pod to be replaced could never become ready,
	// and the rollout would stop there. So all stop, and all start anew.
	case changed && live.Wanted > 1 && live.Ready == 0 && !w.LosesData:
		return 0
	// Once the controller has seen the stop, it has deleted every pod. One that is
	// stuck on its way out must not keep the others from starting.
	case live.Wanted == 0 && !live.Seen:
		return 0

	case wanted >= live.Wanted:
		return wanted
	case changed || live.Rolling() || live.Pods > live.Wanted || live.Ready < wanted:
		return live.Wanted
	}
	return live.Wanted - 1
}

// partitionAt is the partition that spares every pod which the rollout has not touched.
// Those that it has can still be replaced, so a corrected spec frees a stuck one.
func partitionAt(live observed.Workload, changed bool) int32 {
	status := live.Get("status")
	if held := live.Int("spec", "updateStrategy", "rollingUpdate", "partition"); held > 0 && !changed {
		return held
	}
	if changed && status.Text("currentRevision") == status.Text("updateRevision") {
		return live.Wanted
	}
	touched := live.Pods - status.Int("currentReplicas")
	return max(0, live.Wanted-touched)
}
