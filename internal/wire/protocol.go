package wire

import (
	"fmt"
	"iter"
	"maps"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// ImagesKey is the context key under which the preview command asks for, and
// is given, every image that the cluster needs.
const ImagesKey = "managedcluster.fn.crossplane.io/guest-images"

// PreviewKey is the context key that the render command sets to true.
const PreviewKey = "managedcluster.fn.crossplane.io/preview"

// A Request is a view of one call's input.
type Request struct {
	req *fnv1.RunFunctionRequest

	// packed is set for a request from Unmarshal, whose response can stay packed too.
	packed bool
}

// Read wraps a request.
func Read(req *fnv1.RunFunctionRequest) Request {
	return Request{req: req, packed: len(packedBytes(req.GetObserved().GetComposite().GetResource())) > 0}
}

// Composite returns the observed composite.
func (r Request) Composite() Doc {
	return Doc{object: r.req.GetObserved().GetComposite().GetResource()}
}

// Input returns the pipeline step's input.
func (r Request) Input() Doc { return Doc{object: r.req.GetInput()} }

// Preview reports whether the caller is the render command, which applies nothing.
func (r Request) Preview() bool { return Doc{object: r.req.GetContext()}.Bool(PreviewKey) }

// WantsImages reports whether the caller asked for the list of images.
func (r Request) WantsImages() bool { return Doc{object: r.req.GetContext()}.Get(ImagesKey).Exists() }

// Observed returns the observed composed resource with the given key.
func (r Request) Observed(key string) Doc {
	return Doc{object: r.req.GetObserved().GetResources()[key].GetResource()}
}

// AllObserved yields every observed composed resource, other steps' too.
func (r Request) AllObserved() iter.Seq2[string, Doc] {
	return func(yield func(string, Doc) bool) {
		for key, resource := range r.req.GetObserved().GetResources() {
			if !yield(key, Doc{object: resource.GetResource()}) {
				return
			}
		}
	}
}

// Required returns what Crossplane fetched for a requirement. No items with
// answered true means that none exist.
func (r Request) Required(key string) (items []Doc, answered bool) {
	resources, answered := r.req.GetRequiredResources()[key]
	for _, item := range resources.GetItems() {
		items = append(items, Doc{object: item.GetResource()})
	}
	return items, answered
}

// A Selector asks Crossplane for an object by name or, without one, for all
// that have the labels.
type Selector struct {
	APIVersion, Kind string
	Namespace        string // empty for a kind that has none
	Name             string
	Labels           map[string]string
}

// A Resource is a desired composed resource.
type Resource struct {
	Object Doc
	Ready  bool
}

// A Condition is set on the composite.
type Condition struct {
	Type, Reason, Message string
	True                  bool
}

// An Outcome is everything that one call decided.
type Outcome struct {
	Requirements map[string]Selector
	Resources    map[string]Resource
	Status       Doc
	Conditions   []Condition
	Warnings     []string
	Images       []string

	// NotReady holds the composite back even if all its resources are ready.
	NotReady bool

	// TTL is when to be called again if nothing happens before.
	TTL time.Duration

	// Fatal, if set, makes Crossplane change nothing.
	Fatal error
}

// maxResponse leaves room under Crossplane's fixed limit of 4 MiB, past which
// it would report only a gRPC error.
const maxResponse = 4<<20 - 64<<10

// Respond writes an outcome over what earlier steps desired. It changes nothing
// in the request.
func (r Request) Respond(out Outcome) *fnv1.RunFunctionResponse {
	rsp := response.To(r.req, out.TTL)
	rsp.Requirements = requirements(out.Requirements)
	for _, c := range out.Conditions {
		rsp.Conditions = append(rsp.Conditions, condition(c))
	}
	if out.Fatal != nil {
		response.Fatal(rsp, out.Fatal)
		return rsp
	}
	for _, warning := range out.Warnings {
		response.Warning(rsp, fmt.Errorf("%s", warning))
	}
	if out.Images != nil {
		rsp.Context = withFields(r.req.GetContext(), map[string]*structpb.Value{ImagesKey: Encode(out.Images).value})
	}
	rsp.Desired = r.desired(out)

	if size := proto.Size(rsp); size > maxResponse {
		return r.Respond(Outcome{Requirements: out.Requirements, TTL: out.TTL, Fatal: fmt.Errorf(
			"spec: the cluster's objects take %d KiB, and Crossplane accepts 4096 KiB; use fewer agents with storage, or smaller labels, annotations and podTemplates", size>>10)})
	}
	if !r.packed {
		unpack(rsp.GetDesired().GetComposite().GetResource())
		for _, resource := range out.Resources {
			unpack(resource.Object.object)
		}
	}
	return rsp
}

func (r Request) desired(out Outcome) *fnv1.State {
	before := r.req.GetDesired()
	resources := make(map[string]*fnv1.Resource, len(before.GetResources())+len(out.Resources))
	maps.Copy(resources, before.GetResources())
	allReady := true
	for key, resource := range out.Resources {
		ready := fnv1.Ready_READY_TRUE
		if !resource.Ready {
			ready, allReady = fnv1.Ready_READY_FALSE, false
		}
		resources[key] = &fnv1.Resource{Resource: resource.Object.object, Ready: ready}
	}

	composite := &fnv1.Resource{
		Resource:          before.GetComposite().GetResource(),
		ConnectionDetails: before.GetComposite().GetConnectionDetails(),
		Ready:             before.GetComposite().GetReady(),
	}
	if out.Status.Exists() {
		status := withFields(Doc{object: composite.GetResource()}.Get("status").object, fieldsOf(out.Status.object))
		composite.Resource = withFields(composite.GetResource(), map[string]*structpb.Value{"status": structpb.NewStructValue(status)})
	}
	// We never declare the composite ready, since other steps' resources count
	// too. Nor do we declare it unready if an unready resource will, as Crossplane
	// then names that resource.
	if out.NotReady && (allReady || composite.GetReady() == fnv1.Ready_READY_TRUE) {
		composite.Ready = fnv1.Ready_READY_FALSE
	}
	return &fnv1.State{Composite: composite, Resources: resources}
}

func withFields(base *structpb.Struct, more map[string]*structpb.Value) *structpb.Struct {
	fields := make(map[string]*structpb.Value, len(fieldsOf(base))+len(more))
	maps.Copy(fields, fieldsOf(base))
	maps.Copy(fields, more)
	return &structpb.Struct{Fields: fields}
}

func requirements(selectors map[string]Selector) *fnv1.Requirements {
	if len(selectors) == 0 {
		return nil
	}
	resources := make(map[string]*fnv1.ResourceSelector, len(selectors))
	for key, s := range selectors {
		selector := &fnv1.ResourceSelector{ApiVersion: s.APIVersion, Kind: s.Kind}
		if s.Namespace != "" {
			selector.Namespace = &s.Namespace
		}
		if s.Name != "" {
			selector.Match = &fnv1.ResourceSelector_MatchName{MatchName: s.Name}
		} else {
			selector.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: s.Labels}}
		}
		resources[key] = selector
	}
	return &fnv1.Requirements{Resources: resources}
}

func condition(c Condition) *fnv1.Condition {
	out := &fnv1.Condition{
		Type:   c.Type,
		Status: fnv1.Status_STATUS_CONDITION_FALSE,
		Reason: c.Reason,
		Target: fnv1.Target_TARGET_COMPOSITE.Enum(),
	}
	if c.True {
		out.Status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	if c.Message != "" {
		out.Message = &c.Message
	}
	return out
}
