// Package component is the contract between the reconciler and the subjects that a
// cluster is made of. Each subject is a folder below this one, with its checks, its
// section of the record, its objects, its status and its tests.
//
// A call has two phases. First each component resolves its part of the spec. Then each
// builds its objects from the resolved cluster. A component returns one value from each
// step, and changes nothing that it was given.
package component

import (
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Component is one entry in the reconciler's list. Each of its steps is optional.
type Component struct {
	Name string

	// DependsOn names the components that must come before this one in the list: those
	// whose part of the cluster its Resolve reads, and "keys" if its Build uses Input.Keys.
	DependsOn []string

	// Condition is the type of the condition that reports on the component's objects.
	Condition string

	// Rules say how the Input's defaults and enforced settings apply to its fields.
	Rules spec.Rules

	// Observe corrects the component's section of the record, which may be stale or
	// damaged, by what the host shows. backup is the record's copy in the status, once the
	// cluster has keys.
	Observe func(host *observed.Host, recorded, backup state.Record) state.Record

	// Inherit returns the changes to the record that a restored cluster takes from its snapshot's record.
	Inherit func(snapshot state.Record) state.Record

	// Resolve checks and defaults the component's part of the spec, if other components
	// need that part. It may run several times in a call.
	Resolve func(Input) Resolved

	// Build describes the component's objects as they should be in the end. It also runs
	// for an invalid spec, so that the tenant is told of every problem at once.
	Build func(Input) Result
}

// AllEarlier, in DependsOn, is for a component that sums up those before it in the list.
// Their objects are emitted before its Build runs, which gets their Results.
const AllEarlier = "*"

// Input is what a component's Resolve and Build are given.
type Input struct {
	// Spec is the tenant's spec, merged with the Input's defaults and enforced settings.
	Spec *spec.Spec

	// In Resolve, Cluster has only the parts of the earlier components. In Build it is complete.
	Cluster *cluster.Cluster

	// Record is what was known of the cluster before this call, corrected by what the host
	// shows. HasRecord is false if no earlier call has stored one.
	Record    state.Record
	HasRecord bool

	Host *observed.Host

	// HeldBy is set if the cluster is planned under its last good spec, and says why.
	HeldBy condition.Blocker

	// Distributions are those that a spec may name.
	Distributions []distro.Distribution

	Now     time.Time
	Entropy keys.Entropy

	// Keys are set in the Build of every component after "keys".
	Keys Keys

	// Earlier is set in the Build of a component that depends on AllEarlier.
	Earlier []Result
}

// NewValidator returns a collector for the problems that a component finds in the spec.
func (in Input) NewValidator() *validate.Validator { return in.Spec.NewValidator(in.Record) }

// Distribution returns the implementation of the cluster's distribution.
func (in Input) Distribution() distro.Distribution {
	i := slices.IndexFunc(in.Distributions, func(d distro.Distribution) bool { return d.Traits().Name == in.Cluster.Distribution.Name })
	return in.Distributions[i]
}

// Workloads returns the workloads of all Earlier results.
func (in Input) Workloads() []Workload {
	var all []Workload
	for _, result := range in.Earlier {
		all = append(all, result.Workloads...)
	}
	return all
}

// Resolved is the outcome of a component's Resolve.
type Resolved struct {
	validate.Findings

	// Cluster is a copy of the Input's, with the component's part filled in.
	Cluster cluster.Cluster

	// State holds the changes to the record, which are stored only if the spec is valid.
	State state.Record
}
