package component

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Result is everything that a component asks for. Crossplane deletes an object that is in
// no Result, so an object that cannot be built yet must be listed as Unchanged.
type Result struct {
	validate.Findings

	// Condition is filled in from the Component, unless Build sets it because only some clusters have it.
	Condition string

	// Delivery says how Objects and Workloads reach the guest. It is empty, or Host,
	// for those that run on the host.
	Delivery v1alpha1.Delivery

	// Objects are ready as soon as they exist.
	Objects   []manifest.Object
	Workloads []Workload
	Secrets   []Secret

	// Unchanged objects stay as they are stored, and are not created. Only their metadata is read.
	Unchanged []manifest.Object

	// GuestObjects are the objects in the guest that the component's pods on the host need.
	GuestObjects []manifest.Object

	// HelperConfig is merged into the config by which the control plane's helper reconciles the guest.
	HelperConfig protocol.Guest

	// Blockers keep the component's own condition false. Conditions has any other
	// condition that the component sets or blocks.
	Blockers   []condition.Blocker
	Conditions condition.Set

	// Standing has the conditions that apply whether or not the cluster runs. They never
	// keep the cluster from being ready, and hibernation does not change them.
	Standing condition.Set

	// Status has the component's fields of the ManagedCluster's status.
	Status v1alpha1.Status

	// State holds the component's changes to the record.
	State state.Record

	// RequeueAt, if set, is when the component next has something to do.
	// RequeueNow asks for the next call at once, because only that call can act on this one's State.
	RequeueAt  time.Time
	RequeueNow bool

	// Trial, if it has a Blocker, keeps the whole spec from being accepted.
	Trial Trial

	// Keys is set by the component that keeps the cluster's keys.
	Keys *Keys

	// Err, if set, ends the call with nothing changed.
	Err error

	Emitted
}

// A Trial asks a real program whether it can run with a valid spec. While the Trial is
// pending or has failed, the cluster goes on under its last good spec, and only the
// Trial's Objects are made from the new one.
type Trial struct {
	Objects []manifest.Object

	// Pending says what the Trial waits for, and Failure quotes the program.
	Pending, Failure condition.Blocker
}

// Blocker returns what keeps the spec from being accepted, if anything does.
func (t Trial) Blocker() condition.Blocker { return cmp.Or(t.Failure, t.Pending) }

// Emitted is filled in by package emit. It is the next safe step from the observed objects
// towards the Result's. A component that works out that step itself fills in Resources.
type Emitted struct {
	// Resources are the desired composed resources, by key.
	Resources map[string]Resource

	// Creating names, for each condition, the first object that has yet to be created.
	// A condition has this message only if nothing else blocks it.
	Creating condition.Set

	// NameConflict is set if a foreign or terminating object has the name of one of the Result's.
	NameConflict condition.Blocker

	// DiscardedClaims are the keys of claims that never had a volume, and are left out on purpose.
	DiscardedClaims []string
}

// A Resource is a desired composed resource.
type Resource struct {
	Object tree.Map
	Ready  bool
}

// OnHost reports whether the Result's objects run on the host.
func (r Result) OnHost() bool { return r.Delivery == "" || r.Delivery == v1alpha1.DeliveryHost }

// All returns the Result's objects, workloads last.
func (r Result) All() []manifest.Object {
	all := slices.Clone(r.Objects)
	for _, w := range r.Workloads {
		all = append(all, w.Object)
	}
	return all
}

// Copy returns a Result whose Objects and Workloads can be changed without changing this one's.
func (r Result) Copy() Result {
	copies := map[manifest.Object]manifest.Object{}
	r.Objects, r.Workloads = slices.Clone(r.Objects), slices.Clone(r.Workloads)
	for i, object := range r.Objects {
		r.Objects[i] = manifest.Copy(object)
		copies[object] = r.Objects[i]
	}
	for i, w := range r.Workloads {
		r.Workloads[i].Object = manifest.Copy(w.Object)
		if w.Config != nil {
			r.Workloads[i].Config = &Config{Map: copies[w.Config.Map].(*corev1.ConfigMap), Key: w.Config.Key, PodWaits: w.Config.PodWaits}
		}
	}
	return r
}

// ConditionsOf returns the conditions that some emitted Results add up to.
func ConditionsOf(results []Result) condition.Set {
	all := condition.Set{}
	for _, result := range results {
		all.Merge(result.Conditions)
	}
	for _, result := range results {
		all.Merge(result.Creating)
	}
	return all
}

// Earliest returns the earliest of the times that are set, or the zero time.
func Earliest(times ...time.Time) time.Time {
	var first time.Time
	for _, t := range times {
		if first.IsZero() || (!t.IsZero() && t.Before(first)) {
			first = t
		}
	}
	return first
}
