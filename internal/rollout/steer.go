package rollout

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// Hosts have three kinds of StatefulSet controller, which differ while a pod is down:
//
//   - Without the feature gate MaxUnavailableStatefulSet, it replaces the highest outdated pod once those
//     above it are ready. It ignores the health of lower pods, so it can take a quorum away.
//   - With the gate, which is on in Kubernetes 1.35.0 to 1.35.3, it replaces nothing while maxUnavailable
//     pods are down. So it never replaces the broken pod that a corrected template is for.
//   - From 1.37 the gate is on again, and it replaces all outdated pods that are down at once. So a
//     moment without a quorum would give every member a template on which one of them is stuck.
//
// A partition that admits only the next pod, with a maxUnavailable that is no limit, means the same to all three.

// Pods tells a rollout about single pods, which the status of a StatefulSet only counts.
type Pods struct {
	// List fetches the pods. It is nil if the Input forbids that. Crossplane then caches every pod of
	// the host, so it is called only for a rollout that has gone wrong.
	List func() []*corev1.Pod

	// Stalled is set if the workload has been unready for longer than a restart takes.
	Stalled bool

	// ReportsHealthy reports whether the helper in a pod says that all is well.
	ReportsHealthy func(ordinal int32) bool
}

// A steering is a rollout during which a pod is down.
type steering struct {
	component.Scaling

	live observed.Workload
	set  *appsv1.StatefulSet
	pods Pods

	// top is the highest ordinal that exists and stays.
	top int32

	changed, losesData bool
}

func (s steering) strategy() appsv1.RollingUpdateStatefulSetStrategy {
	return ptr.Deref(s.set.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
}

// budgeted reports whether the controller may go by maxUnavailable. The API server defaults that field
// only with the gate on. Otherwise it drops the field, and each apply of it would count as a write.
func (s steering) budgeted() bool { return s.strategy().MaxUnavailable != nil }

// degraded reports whether the members still serve although one of them is down.
func (s steering) degraded() bool {
	return s.live.Ready >= s.Quorum && s.live.Ready < min(s.Members, s.live.Wanted)
}

func (s steering) midway() bool { return s.set.Status.CurrentRevision != s.set.Status.UpdateRevision }

func (s steering) steer() (partition int32, forced bool) {
	partition, forced = ptr.Deref(s.strategy().Partition, 0), s.budgeted() && s.strategy().MaxUnavailable.IntValue() > 1
	switch {
	case !s.changed && !s.live.GenerationObserved && (forced || !s.degraded()):
		return partition, forced // The controller has yet to act on the last step.
	case !s.degraded() && !s.budgeted():
		return 0, false
	case s.top == 0 && !s.degraded():
		return 0, forced || s.changed || s.pods.Stalled
	}

	corrects := s.changed && s.midway()
	if s.pods.List != nil && (corrects || s.pods.Stalled) && (s.changed || s.live.GenerationObserved) {
		if pods := s.pods.List(); len(pods) > 0 {
			return s.byPods(pods)
		}
	}
	if s.degraded() {
		return s.spareMembers(partition)
	}
	if s.changed {
		return s.top, true
	}
	// The pods that the rollout has not reached are kept from a 1.37 controller. Only byPods can lift that
	// for a pod that stays down, so where pods cannot be read it is done only if much is at stake.
	if s.losesData || (s.Members > 0 && (s.pods.List != nil || s.live.Ready == 0)) {
		return s.set.Status.CurrentReplicas, false
	}
	return 0, false
}

// byPods admits the highest outdated pod, once those above it are ready and the members can spare it.
func (s steering) byPods(pods []*corev1.Pod) (partition int32, forced bool) {
	byOrdinal := map[int32]*corev1.Pod{}
	for _, pod := range pods {
		if ordinal, isOurs := protocol.Ordinal(s.set.Name, pod.Name); isOurs && pod.DeletionTimestamp == nil {
			byOrdinal[ordinal] = pod
		}
	}
	for ordinal := s.top; ordinal >= 0; ordinal-- {
		pod := byOrdinal[ordinal]
		if pod == nil {
			return ordinal, false
		}
		revision := pod.Labels[appsv1.StatefulSetRevisionLabel]
		outdated := s.changed || revision != s.set.Status.UpdateRevision
		ready := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
		switch {
		case !ready:
			return ordinal, outdated
		case !outdated:
			continue
		// A correction may have to pass a member that serves in order to reach the one that is stuck.
		case s.degraded() && (revision == s.set.Status.CurrentRevision || s.live.Ready == s.Quorum):
			return ordinal + 1, false
		case !s.changed && s.set.Status.AvailableReplicas < s.live.Ready: // The last pod has yet to outlast minReadySeconds.
			return ordinal + 1, false
		}
		return ordinal, true
	}
	return 0, false
}

// spareMembers protects every pod that the rollout has not reached. The pods that it has reached can
// still be replaced, so a corrected spec fixes one that is stuck.
func (s steering) spareMembers(livePartition int32) (partition int32, forced bool) {
	switch {
	case !s.changed && livePartition > 0:
		return livePartition, false
	case s.changed && (!s.midway() || s.pods.ReportsHealthy(s.top)):
		return s.live.Wanted, false
	}
	touched := s.live.Pods - s.set.Status.CurrentReplicas
	partition = max(0, s.live.Wanted-touched)
	return partition, s.changed && partition == s.top
}
