package simhost

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
)

// maxCalls is how many times Crossplane calls a function in one reconcile before it gives up on its requirements.
const maxCalls = 6

// Faults are what goes wrong in one reconcile. Each function is given a resource's key.
type Faults struct {
	// Unobserved resources exist, but are missing from the composite's references.
	Unobserved func(key string) bool

	// Stale resources are observed as they were when last read.
	Stale func(key string) bool

	// A Failing resource cannot be applied, which ends the reconcile midway.
	Failing func(key string) bool

	// NoStatus leaves the composite's status out of the request.
	NoStatus bool

	// EmptyResult simulates a Composition that lacks the function's step, and composes nothing.
	EmptyResult bool

	// BeforeApply runs after the function has responded and before Crossplane acts on the response.
	BeforeApply func()
}

func hits(fault func(string) bool, key string) bool { return fault != nil && fault(key) }

// A Pass is what one reconcile did.
type Pass struct {
	// Request and Response are those of the last call.
	Request  *fnv1.RunFunctionRequest
	Response *fnv1.RunFunctionResponse

	Fatal    string
	Warnings []string

	// Written and Deleted hold the keys of composed resources. Refused has the API server's
	// error for each resource that it rejected, by key.
	Written, Deleted []string
	Refused          map[string]error

	// Conflict is the key of a resource that had changed since it was observed, which ended the reconcile.
	Conflict string

	// Changed reports whether the reconcile changed any object, or the composite's references or status.
	Changed bool
}

// Reconcile runs the function and acts on its response. It returns an error if the function
// breaks the protocol, or if Crossplane would be stuck for good.
func (c *Composite) Reconcile(faults Faults) (Pass, error) {
	req, observed, err := c.observe(faults)
	if err != nil {
		return Pass{}, err
	}
	rsp := &fnv1.RunFunctionResponse{}
	if !faults.EmptyResult {
		if rsp, err = c.call(req); err != nil {
			return Pass{}, err
		}
	}
	pass := Pass{Request: req, Response: rsp, Refused: map[string]error{}}
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			pass.Fatal += result.GetMessage()
		} else {
			pass.Warnings = append(pass.Warnings, result.GetMessage())
		}
	}
	if pass.Fatal != "" {
		// Crossplane keeps the conditions that the response lacks, and makes them unknown.
		for conditionType := range c.Conditions {
			c.Conditions[conditionType] = Condition{Reason: "FatalError"}
		}
		maps.Copy(c.Conditions, conditions(rsp))
		return pass, nil
	}

	if faults.BeforeApply != nil {
		faults.BeforeApply()
	}
	if c.deleteUndesired(&pass, observed) && c.applyAll(&pass, faults) {
		c.updateStatus(&pass)
	}
	pass.Changed = pass.Changed || pass.Conflict != "" || len(pass.Written)+len(pass.Deleted) > 0
	return pass, nil
}

func (c *Composite) observe(faults Faults) (*fnv1.RunFunctionRequest, map[string]Object, error) {
	h, composite := c.host, c.object()
	if faults.NoStatus {
		delete(composite, "status")
	}
	req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{
		Composite: &fnv1.Resource{Resource: composite.encode()},
		Resources: map[string]*fnv1.Resource{},
	}}
	if h.Schema != nil {
		req.Meta = &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}}
	}
	if h.Input != nil {
		req.Input = h.Input.encode()
	}
	observed := map[string]Object{}
	for _, key := range slices.Sorted(maps.Keys(c.refs)) {
		at := c.refs[key]
		if h.Unserved[at.kind] {
			return nil, nil, fmt.Errorf("%s is referred to, and the host does not serve its kind", at)
		}
		seen := h.cache[at]
		if seen == nil || !hits(faults.Stale, key) {
			seen = h.read(at)
		}
		if seen == nil || (seen.controller() != "" && seen.controller() != c.uid) || hits(faults.Unobserved, key) {
			continue
		}
		// A resource reference has only a kind and a name, so Crossplane reads the key from the object's annotation.
		if key = seen.Text("metadata.annotations", annotationKey); key == "" {
			return nil, nil, fmt.Errorf("%s is referred to, and has no %s", at, annotationKey)
		}
		req.Observed.Resources[key], observed[key] = seen.encoded(), seen.Object
	}
	return req, observed, nil
}

func (h *Host) read(at id) *version {
	delete(h.cache, at)
	if e := h.objects[at]; e != nil {
		h.cache[at] = e.version
	}
	return h.cache[at]
}

// call runs the function until its requirements stop changing, starting from those of the last
// reconcile. If those have not changed, Crossplane repeats the call with the same request. That
// repeat is skipped here.
func (c *Composite) call(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	asked := c.requirements
	for range maxCalls {
		req.RequiredResources = map[string]*fnv1.Resources{}
		for key, selector := range asked.GetResources() {
			found, err := c.host.fetch(selector)
			if err != nil {
				return nil, fmt.Errorf("requirement %s: %w", key, err)
			}
			req.RequiredResources[key] = found
		}
		req.RequiredSchemas = map[string]*fnv1.Schema{}
		for key := range asked.GetSchemas() {
			req.RequiredSchemas[key] = &fnv1.Schema{OpenapiV3: c.host.Schema.encode()}
		}
		rsp, err := c.host.Function.RunFunction(context.Background(), req)
		fatal := slices.ContainsFunc(rsp.GetResults(), func(r *fnv1.Result) bool { return r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL })
		if err != nil || fatal || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, err
		}
		asked = rsp.GetRequirements()
	}
	return nil, fmt.Errorf("the requirements did not settle in %d calls", maxCalls)
}

// fetch returns the objects that a requirement selects. It refuses to read another namespace, which
// Crossplane would allow but the function must never do.
func (h *Host) fetch(selector *fnv1.ResourceSelector) (*fnv1.Resources, error) {
	kind := selector.GetKind()
	if h.Unserved[kind] {
		return nil, fmt.Errorf("the host does not serve the kind %s", kind)
	}
	if !clusterScoped(kind) && selector.GetNamespace() != Namespace {
		return nil, fmt.Errorf("it reads a %s outside the composite's namespace", kind)
	}
	names, found := []string{selector.GetMatchName()}, &fnv1.Resources{}
	if byLabels := selector.GetMatchLabels(); byLabels != nil {
		wanted := Object{}
		for key, value := range byLabels.GetLabels() {
			wanted[key] = value
		}
		for _, o := range h.All(kind) {
			if matches(wanted, o.Map("metadata.labels")) {
				names = append(names, o.Name())
			}
		}
		if kind == "Pod" {
			for _, o := range h.podObjects() {
				if matches(wanted, o.Map("metadata.labels")) {
					found.Items = append(found.Items, &fnv1.Resource{Resource: o.encode()})
				}
			}
		}
	}
	for _, name := range names {
		if seen := h.read(id{kind, name}); seen != nil {
			found.Items = append(found.Items, seen.encoded())
		}
	}
	return found, nil
}

// deleteUndesired deletes the observed resources that the response leaves out, unless the composite is
// not their controller. It returns false if a refusal ends the reconcile.
func (c *Composite) deleteUndesired(pass *Pass, observed map[string]Object) bool {
	for _, key := range slices.Sorted(maps.Keys(observed)) {
		_, desired := pass.Response.GetDesired().GetResources()[key]
		if o := observed[key]; !desired && o.controller() == c.uid && c.host.objects[idOf(o)] != nil {
			if err := c.host.admitRemoval(key, c.host.objects[idOf(o)].Object); err != nil {
				pass.Refused[key] = err
				return false
			}
			c.host.Delete(o)
			pass.Deleted = append(pass.Deleted, key)
		}
	}
	return true
}

// applyAll applies the desired resources in a random order. It returns false if an error ends the reconcile.
func (c *Composite) applyAll(pass *Pass, faults Faults) bool {
	h, desired := c.host, pass.Response.GetDesired().GetResources()
	referenced := c.refs
	c.refs = make(map[string]id, len(desired))
	for key, resource := range desired {
		fields := resource.GetResource().GetFields()
		c.refs[key] = id{fields["kind"].GetStringValue(), fields["metadata"].GetStructValue().GetFields()["name"].GetStringValue()}
		h.versions[c.refs[key].kind] = fields["apiVersion"].GetStringValue()
	}
	if pass.Changed = !maps.Equal(referenced, c.refs); pass.Changed {
		c.refsWritten = h.Now.Format(time.RFC3339)
	}

	keys := slices.Sorted(maps.Keys(desired))
	h.order.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	for _, key := range keys {
		if hits(faults.Failing, key) {
			return false
		}
		at, resource, before := c.refs[key], desired[key].GetResource(), h.writes
		precondition := resource.GetFields()["metadata"].GetStructValue().GetFields()["resourceVersion"].GetStringValue()
		if e := h.objects[at]; e != nil && precondition != "" && precondition != e.resourceVersion {
			pass.Conflict = key
			return false
		}
		if e := h.objects[at]; e != nil && e.controller() == c.uid && sameStruct(e.applied, resource) {
			continue
		}
		admitted, err := h.admit(c.own(key, resource.AsMap()), h.Get(at.kind, at.name))
		if err != nil {
			if pass.Refused[key] = err; errors.Is(err, errForbidden) {
				return false
			}
			continue
		}
		if h.store(admitted).applied = resource; h.writes != before {
			pass.Written = append(pass.Written, key)
		}
	}
	return true
}

func (c *Composite) updateStatus(pass *Pass) {
	desired := pass.Response.GetDesired()
	status := Object(desired.GetComposite().GetResource().AsMap()).Map("status")
	pass.Changed = pass.Changed || !reflect.DeepEqual(status, c.Status)
	c.Status, c.requirements, c.synced = status, pass.Response.GetRequirements(), c.Generation()
	// Crossplane also updates lastTransitionTime when only the message changes.
	for conditionType, next := range conditions(pass.Response) {
		if next != c.Conditions[conditionType] {
			c.Conditions[conditionType], c.since[conditionType], pass.Changed = next, c.host.Now, true
		}
	}

	c.Ready = true
	for _, resource := range desired.GetResources() {
		c.Ready = c.Ready && resource.GetReady() == fnv1.Ready_READY_TRUE
	}
	if explicit := desired.GetComposite().GetReady(); explicit != fnv1.Ready_READY_UNSPECIFIED {
		c.Ready = explicit == fnv1.Ready_READY_TRUE
	}
}

func conditions(rsp *fnv1.RunFunctionResponse) map[string]Condition {
	all := map[string]Condition{}
	for _, c := range rsp.GetConditions() {
		all[c.GetType()] = Condition{True: c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE, Reason: c.GetReason(), Message: c.GetMessage()}
	}
	return all
}
