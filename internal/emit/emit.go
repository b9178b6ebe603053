// Package emit turns what a component has built into desired resources. It takes one
// safe step from what is observed towards the end state, in the same way whether the
// objects go to the host, through provider-kubernetes or into the bundle.
package emit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
)

// A Target is a place where objects are put.
type Target interface {
	// Stored returns an object as it was last put in the Target, and Running returns it with the
	// status that its controller reports. The two differ only for objects in the guest.
	Stored(manifest.Object) observed.Object
	Running(manifest.Object) observed.Object

	// Put asks for an object that is ready as soon as it exists.
	Put(*Output, manifest.Object)

	// PutWorkload asks for a workload, and blocks the Output's condition until the workload is
	// ready. It must leave a workload that has a Blocker unchanged.
	PutWorkload(*Output, component.Workload)
}

// To emits a Result's objects to a Target. It changes the objects, so they must be the caller's own.
func To(target Target, in component.Input, result component.Result) component.Result {
	out := &Output{Result: result, Input: in}
	out.Conditions, out.Creating, out.Resources = condition.Set{}, condition.Set{}, map[string]component.Resource{}
	out.Conditions.Merge(result.Conditions)
	maps.Copy(out.Resources, result.Resources)
	out.Block(result.Blockers...)

	templates := rollout.Chooser{Input: in, Stored: target.Stored, Running: target.Running}.Choose(result)
	out.Workloads, out.Warnings = templates.Workloads, slices.Concat(out.Warnings, templates.Warnings)
	out.Status.RolloutPending, out.RequeueAt = templates.Pending, component.Earliest(out.RequeueAt, templates.Due)

	for _, object := range result.Objects {
		target.Put(out, object)
	}
	for _, object := range result.Unchanged {
		out.keep(object)
	}
	for _, secret := range result.Secrets {
		out.RequeueAt, out.Err = component.Earliest(out.RequeueAt, secret.RenewAt), cmp.Or(out.Err, secret.Err)
		if secret.Data == nil {
			out.keep(secret.Secret)
		} else {
			target.Put(out, secret.Secret)
		}
	}
	for _, w := range out.Workloads {
		w.Blocker = cmp.Or(w.Blocker, awaitConfig(target, w.Config))
		target.PutWorkload(out, w)
	}
	return out.Result
}

// awaitConfig blocks a workload until its ConfigMap has the changed config, since a new pod that
// read the old file would keep it. A missing ConfigMap needs no wait, as no pod starts without it.
func awaitConfig(target Target, config *component.Config) condition.Blocker {
	if config == nil || config.PodWaits {
		return condition.Blocker{}
	}
	if running := target.Running(config.Map); !running.Exists() || running.ConfigMapData()[config.Key] == config.Map.Data[config.Key] {
		return condition.Blocker{}
	}
	return condition.New(condition.Updating, manifest.Describe(config.Map)+" is being updated")
}

// An Output is a Result while it is being emitted.
type Output struct {
	component.Result

	Input component.Input
}

// Block keeps the Result's own condition false.
func (o *Output) Block(blockers ...condition.Blocker) {
	if o.Condition != "" {
		o.Conditions.Add(o.Condition, blockers...)
	}
}

// Set adds an object to the desired resources, without checking that its name is free.
func (o *Output) Set(object manifest.Object, ready bool) {
	o.Resources[observed.RefOf(object).Key()] = component.Resource{Object: manifest.EncodeObject(object), Ready: ready}
}

// SetUnchanged desires a composed resource as it is stored. One that does not exist is not created.
func (o *Output) SetUnchanged(ref observed.Ref, stored observed.Object, ready bool) {
	if stored.Exists() {
		o.Resources[ref.Key()] = component.Resource{Object: stored.Unchanged(), Ready: ready}
	}
}

// keep is SetUnchanged for an object that has yet to be looked up.
func (o *Output) keep(object manifest.Object) {
	ref := observed.RefOf(object)
	stored, _ := o.lookUp(ref)
	o.SetUnchanged(ref, stored, true)
}

// lookUp returns the cluster's object with some name, and whether the name is free to use.
func (o *Output) lookUp(ref observed.Ref) (stored observed.Object, usable bool) {
	stored, ownership := o.Input.Host.LookUp(ref)
	if conflict := ownership.Conflict(ref); conflict.Exists() {
		o.NameConflict = cmp.Or(o.NameConflict, conflict)
		o.Block(conflict)
		return observed.Object{}, false
	}
	// A component reports on its own Jobs, and one that is due need not make the cluster unready.
	if !o.Input.Host.Composed(ref).Exists() && ref.Kind != "Job" {
		o.Creating.Add(o.Condition, condition.Newf(condition.Starting, "%s %s is being created; if this lasts, see the ManagedCluster's events", ref.Kind, ref.Name))
	}
	return stored, true
}
