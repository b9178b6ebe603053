// Package trial lets the control plane's own programs judge new settings before they replace the ones
// that a cluster serves with. A Job runs the programs once on an empty datastore. Until they have
// started there, the reconciler keeps the cluster on its last good spec.
package trial

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Component asks for a trial when the settings that only a program can judge have changed.
var Component = component.Component{
	Name:      "trial",
	DependsOn: []string{"keys", "control-plane"},
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		return state.Of(cmp.Or(state.Read[section](recorded), state.Read[section](backup)))
	},
	Build: build,
}

// AnnotationSkip on a ManagedCluster lets settings in without a trial. Its value is the hash of those
// settings, which the condition gives, or skipAlways.
const AnnotationSkip = cluster.Prefix + "skip-trial"

const skipAlways = "always"

// AnnotationRetry on a ManagedCluster starts a trial afresh whenever its value changes. Deleting the
// Job does that too, but a tenant's role may not allow it.
const AnnotationRetry = cluster.Prefix + "retry-trial"

type section struct {
	// InForce is the hash of the settings that the control plane was last given.
	InForce string `json:"settingsInForce"`
}

func build(in component.Input) component.Result {
	inForce, wanted := state.Read[section](in.Record).InForce, settingsHash(in)
	accepted := component.Result{State: state.Of(section{InForce: wanted})}
	switch skip := in.Host.Composite.Annotations[AnnotationSkip]; {
	case inForce == "", inForce == wanted, !controlplane.HasServed(in.Record), skip == wanted, skip == skipAlways:
		return accepted
	case in.Cluster.Hibernate && !in.Cluster.Sleep.Due:
		// The settings are tried with the edit that wakes the cluster. A schedule wakes it with no edit, so
		// there would then be no earlier spec to go back to.
		return component.Result{}
	case in.Keys.Current == nil:
		waiting := condition.New(condition.Trying, "the new settings are tried once the cluster's keys can be used")
		return component.Result{Trial: component.Trial{Pending: waiting}}
	}
	trial := newJob(in).progress(in, wanted)
	if !trial.Blocker().Exists() {
		return accepted
	}
	return component.Result{Trial: trial}
}
