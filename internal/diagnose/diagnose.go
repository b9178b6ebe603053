// Package diagnose works out why a workload is not running as it should, from the reports
// of its pods' helpers and from the host.
package diagnose

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
)

// gracePeriod is how long a workload may be unready before the function fetches its pods and the
// quotas. Fetching is costly, because Crossplane caches every object of a kind once the function has
// asked for one.
const gracePeriod = 12 * time.Second

// A Subject is a workload on the host.
type Subject struct {
	component.Input

	Workload component.Workload
	Live     observed.Workload

	// Condition is the type of the condition that reports on the workload.
	Condition string

	// ImagesFrom has, by container, the part of the spec that names its image, if that is not the workload's own.
	ImagesFrom map[string]*field.Path
}

// Findings are what is known to be wrong with a workload.
type Findings struct {
	// Own blocks the workload's own condition.
	Own condition.Blocker

	// Datastore is what the control plane has found wrong with its datastore.
	Datastore condition.Blocker

	Warnings []string
}

// Examine returns the most basic cause that it can find. It prefers a pod that cannot be created or
// started, then a problem that a helper reports, and last a container's exit code.
func (s Subject) Examine() Findings {
	if !s.Live.Exists() || s.Cluster.Hibernate {
		return Findings{}
	}

	var pods []*corev1.Pod
	var refused condition.Blocker
	if s.Live.GenerationObserved && s.Live.Ready < s.Live.Wanted && s.gracePeriodOver() {
		if s.Live.Pods < s.Live.Wanted {
			refused = s.whyRefused()
		}
		if s.Live.Pods > s.Live.Ready && s.mayReadPods() {
			pods = s.listPods()
		}
	}

	cannotStart, crashes := s.podCauses(pods)
	found := s.reported(pods)
	found.Own = refused.Or(cannotStart).Or(found.Own).Or(crashes)
	return found
}

// Pods returns what a rollout may know of the workload's pods.
func (s Subject) Pods() rollout.Pods {
	pods := rollout.Pods{Stalled: s.gracePeriodOver(), ReportsHealthy: s.reportsHealthy}
	if s.mayReadPods() {
		pods.List = s.listPods
	}
	return pods
}

func (s Subject) mayReadPods() bool { return ptr.Deref(s.Cluster.Platform.ReadPods, true) }

func (s Subject) listPods() []*corev1.Pod {
	return observed.ListAs[corev1.Pod](s.Host, s.Cluster.Selector(cluster.RoleOf(s.Workload.Object)))
}

// beforePods are the reasons that a condition gives before there are pods to look at.
var beforePods = []string{
	condition.Hibernated, condition.Restoring, condition.Waiting, condition.WaitingForAddress,
	condition.WaitingForSecret, condition.WaitingForKeys, condition.WaitingForDeletion,
}

// whilePodsStart are the reasons that a condition may give while nothing is wrong with the pods.
var whilePodsStart = []string{
	condition.Starting, condition.Updating, condition.Draining, condition.RouteNotAccepted,
	condition.NodeNotReady, condition.NoMatchingNode, condition.ProviderMissing,
}

// gracePeriodOver reports whether the workload's condition has been false for the gracePeriod.
// Crossplane resets lastTransitionTime whenever the message changes. So the result is also true once
// the condition names a cause, or the next call would drop that cause again.
func (s Subject) gracePeriodOver() bool {
	switch last := s.Host.Composite.Conditions.Get(s.Condition); {
	case last.Status != metav1.ConditionFalse, slices.Contains(beforePods, last.Reason):
		return false
	case !slices.Contains(whilePodsStart, last.Reason):
		return true
	default:
		return !last.LastTransitionTime.IsZero() && s.Now.Sub(last.LastTransitionTime.Time) >= gracePeriod
	}
}

// field returns the path of the workload's own settings in the spec.
func (s Subject) field() *field.Path {
	path := cluster.Spec
	for _, overrides := range s.Workload.Overrides {
		path = overrides.Field
	}
	return path
}
