package simhost

import (
	"fmt"
	"maps"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

const annotationKey = "crossplane.io/composition-resource-name"

// A Composite is a ManagedCluster, with what Crossplane remembers about it.
type Composite struct {
	Name         string
	Spec, Status Object
	Annotations  map[string]string

	// Conditions are those that the function has set, by type. Ready is the condition that Crossplane computes.
	Conditions map[string]Condition
	Ready      bool

	// generation rises whenever the spec, with Crossplane's references in it, differs from lastSpec.
	generation int64
	lastSpec   string

	// synced is the generation at the end of the last whole reconcile.
	synced int64

	host    *Host
	uid     string
	created string
	refs    map[string]id

	// refsWritten is when Crossplane last changed refs, as managedFields record it.
	refsWritten string

	// requirements are those of the last reconcile, which Crossplane fetches before its first call.
	requirements *fnv1.Requirements

	// since has the lastTransitionTime of each condition, by type.
	since map[string]time.Time
}

// A Condition is a status condition that the function has set.
type Condition struct {
	True            bool
	Reason, Message string
}

// Create makes a composite. Nothing happens until it is reconciled.
func (h *Host) Create(name string, spec Object) *Composite {
	return &Composite{
		Name: name, Spec: spec, Conditions: map[string]Condition{},
		host: h, uid: h.newUID(), created: h.Now.Format(time.RFC3339), refs: map[string]id{}, since: map[string]time.Time{},
	}
}

// Resource returns the composed resource with the given key, or nil.
func (c *Composite) Resource(key string) Object {
	return c.host.Get(c.refs[key].kind, c.refs[key].name)
}

// Resources returns the composed resources that exist, by key.
func (c *Composite) Resources() map[string]Object {
	all := make(map[string]Object, len(c.refs))
	for key := range c.refs {
		if o := c.Resource(key); o != nil {
			all[key] = o
		}
	}
	return all
}

// ReplaceResources replaces composed resources, by key, with those that another release of the
// function composed. Their pods then start from that release's templates.
func (c *Composite) ReplaceResources(resources map[string]Object) {
	for key, o := range resources {
		c.host.Delete(o)
		c.host.Put(c.own(key, o))
		c.refs[key] = idOf(o)
	}
}

// CascadeDelete deletes the composite's resources, as the garbage collector does once the
// composite is deleted. An object that also has another owner stays.
func (c *Composite) CascadeDelete() {
	maps.DeleteFunc(c.host.objects, func(_ id, e *entry) bool {
		return e.controller() == c.uid && len(e.List("metadata.ownerReferences")) == 1
	})
	c.Orphan()
}

// Orphan deletes the composite as --cascade=orphan does.
func (c *Composite) Orphan() {
	for _, e := range c.host.objects {
		if e.controller() == c.uid {
			c.host.Put(e.withoutController())
		}
	}
}

// Restore creates a composite as Velero restores one. It has the original's spec, references and
// managedFields, a new UID and no status.
func (h *Host) Restore(original *Composite) *Composite {
	c := h.Create(original.Name, original.Spec)
	c.Annotations, c.refs, c.refsWritten = maps.Clone(original.Annotations), maps.Clone(original.refs), original.refsWritten
	maps.Copy(h.versions, original.host.versions)
	return c
}

// ForgetResources removes the composite's references.
func (c *Composite) ForgetResources() { clear(c.refs) }

// Generation returns the composite's metadata.generation.
func (c *Composite) Generation() int64 {
	c.object()
	return c.generation
}

func (c *Composite) object() Object {
	o := Object{
		"apiVersion": "managedcluster.fn.crossplane.io/v1alpha1",
		"kind":       "ManagedCluster",
		"metadata":   map[string]any{"name": c.Name, "namespace": Namespace, "uid": c.uid, "creationTimestamp": c.created},
	}
	for key, value := range c.Annotations {
		o = o.Patched(Object{"metadata": map[string]any{"annotations": map[string]any{key: value}}})
	}
	if c.refsWritten != "" {
		o = o.With("metadata.managedFields", []any{map[string]any{"manager": "apiextensions.crossplane.io/composite", "time": c.refsWritten}})
	}
	var refs []any
	for _, key := range slices.Sorted(maps.Keys(c.refs)) {
		refs = append(refs, map[string]any{"apiVersion": c.host.versions[c.refs[key].kind], "kind": c.refs[key].kind, "name": c.refs[key].name})
	}
	crossplane := map[string]any{"compositionRef": map[string]any{"name": "managed-cluster"}, "resourceRefs": refs}
	spec := c.Spec.With("crossplane", crossplane)
	if text := fmt.Sprint(spec); text != c.lastSpec {
		c.generation, c.lastSpec = c.generation+1, text
	}
	status := c.Status
	var conditions []any
	if len(c.Conditions) > 0 {
		synced := condition("Synced", true)
		synced["observedGeneration"] = c.synced
		conditions = append(conditions, condition("Ready", c.Ready), synced)
	}
	for _, conditionType := range slices.Sorted(maps.Keys(c.Conditions)) {
		fields := condition(conditionType, c.Conditions[conditionType].True)
		fields["reason"], fields["lastTransitionTime"] = c.Conditions[conditionType].Reason, c.since[conditionType].Format(time.RFC3339)
		fields["message"] = c.Conditions[conditionType].Message
		conditions = append(conditions, fields)
	}
	if conditions != nil && status["conditions"] == nil {
		status = status.With("conditions", conditions)
	}
	return o.With("metadata.generation", c.generation).With("spec", spec).With("status", status)
}

// own adds the annotation and the controller reference that Crossplane puts on a desired resource.
func (c *Composite) own(key string, desired Object) Object {
	owner := map[string]any{"kind": "ManagedCluster", "name": c.Name, "uid": c.uid, "controller": true}
	owners, _ := desired.Get("metadata.ownerReferences").([]any)
	return desired.With("metadata", desired.Map("metadata").Patched(Object{
		"annotations":     map[string]any{annotationKey: key},
		"ownerReferences": append(slices.Clone(owners), owner),
		"resourceVersion": nil,
	}))
}
