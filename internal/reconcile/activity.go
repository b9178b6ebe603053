package reconcile

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// activityOf says what a cluster is doing under the spec that it runs. Pods that are starting look
// the same whatever made them start, so a change keeps its name until the cluster is ready or shows a fault.
func activityOf(in component.Input, out Outcome) v1alpha1.Activity {
	blockedBy := func(reasons ...string) bool {
		return slices.ContainsFunc(out.Conditions, func(c Condition) bool { return c.BlocksReady() && slices.Contains(reasons, c.Reason) })
	}
	hasFault := slices.ContainsFunc(out.Conditions, func(c Condition) bool {
		return c.NamesCause() && !slices.Contains(passingReasons, c.Reason)
	})

	switch before := in.Host.Composite.Status.Activity; {
	case in.Cluster.Hibernate:
		return v1alpha1.ActivityHibernated
	case !out.NotReady:
		return v1alpha1.ActivityRunning
	case blockedBy(condition.Restoring):
		return v1alpha1.ActivityRestoring
	case !in.Record.HasStarted() && before != v1alpha1.ActivityRestoring:
		return v1alpha1.ActivityCreating
	case hasFault:
		return v1alpha1.ActivityDegraded
	case before == v1alpha1.ActivityHibernated:
		return v1alpha1.ActivityWaking
	case slices.Contains([]v1alpha1.Activity{v1alpha1.ActivityCreating, v1alpha1.ActivityRestoring, v1alpha1.ActivityWaking, v1alpha1.ActivityUpgrading}, before):
		return before
	case out.Status.Version != "" && out.Status.Version != in.Cluster.Version.String():
		return v1alpha1.ActivityUpgrading
	case blockedBy(condition.Updating, condition.Draining), before == v1alpha1.ActivityUpdating, out.Status.AcceptedDigest != in.Host.Composite.Status.AcceptedDigest:
		return v1alpha1.ActivityUpdating
	}
	return v1alpha1.ActivityDegraded
}

// passingReasons name a cause, and yet are an ordinary part of a start or a change.
var passingReasons = []string{condition.Draining, condition.Waiting, condition.WaitingForAddress, condition.WaitingForKeys, condition.NodeNotReady, condition.MachineNotReady, condition.WaitingForNode}

// observedGeneration returns the generation to publish. Crossplane writes our status a moment before
// it writes the conditions. A new generation beside the Ready of the last one would tell Flux that the
// edit has landed, so the generation waits for the next call, when Ready has turned false.
func observedGeneration(composite observed.Composite, notReady bool) int64 {
	if notReady && composite.Conditions.IsTrue("Ready") {
		return composite.Status.ObservedGeneration
	}
	return composite.Generation
}
