// Package diagnose works out why a workload is not running as it should, from the
// helpers' reports and from the host. It may import workload, validate and the
// helper's protocol, and no builder.
package diagnose

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// patience is how long a workload may be unready before its pods and quotas are
// read. Crossplane caches every object of a kind that it has once been asked for.
const patience = 12 * time.Second

// A Subject is a workload on the host.
type Subject struct {
	Cluster *cluster.Cluster
	Host    *observed.World
	Now     time.Time

	Workload workload.Workload
	Live     observed.Workload

	// About is the type of the condition that speaks for it.
	About string
}

// Findings are what is wrong with a workload, if anything is known to be.
type Findings struct {
	// Own is for the workload's own condition.
	Own condition.Wait

	// Datastore is what the control plane has found wrong with its datastore.
	Datastore condition.Wait

	Warnings []string
}

// Examine returns the most basic cause that it can find. A pod that cannot be made
// or started comes before what a helper reports, and that before a bare exit code.
func (s Subject) Examine() Findings {
	if !s.Live.Exists() || s.Cluster.Hibernate {
		return Findings{}
	}
	var pods []wire.Doc
	var refused condition.Wait
	if s.Live.Seen && s.Live.Ready < s.Live.Wanted && s.hasWaitedLong() {
		if s.Live.Pods < s.Live.Wanted {
			refused = s.refusal()
		}
		if s.Live.Pods > s.Live.Ready && ptr.Deref(s.Cluster.Platform.ReadPods, true) {
			pods = s.Host.Labelled("v1", "Pod", s.Cluster.Selector(workload.Role(s.Workload.Object)))
		}
	}
	cannotStart, crashes := s.podCauses(pods)
	found := s.reported(pods)
	found.Own = refused.Or(cannotStart).Or(found.Own).Or(crashes)
	return found
}

// beforePods are the reasons that a condition gives before there are pods to look at.
var beforePods = []string{
	condition.Hibernated, condition.Restoring, condition.Waiting, condition.WaitingForAddress,
	condition.WaitingForSecret, condition.WaitingForKeys, condition.WaitingForDeletion,
}

// hasWaitedLong goes by the condition's own time, which starts anew with each
// message. So once a cause is named the search goes on, or the cause would be dropped.
func (s Subject) hasWaitedLong() bool {
	last := observed.Condition(s.Host.Composite(), s.About)
	switch reason := last.Text("reason"); {
	case last.Text("status") != "False", slices.Contains(beforePods, reason):
		return false
	case reason != condition.Starting && reason != condition.Updating:
		return true
	}
	since, err := time.Parse(time.RFC3339, last.Text("lastTransitionTime"))
	return err == nil && s.Now.Sub(since) >= patience
}
