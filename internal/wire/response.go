package wire

import (
	"maps"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Selector asks Crossplane for an object by name or, without one, for all
// that have the labels.
type Selector struct {
	APIVersion, Kind string
	Namespace        string // empty for a kind that has none
	Name             string
	Labels           map[string]string

	// Schema asks for the kind's schema instead.
	Schema bool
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

	// WantsSchema asks for the composite's schema.
	WantsSchema bool

	// NotReady keeps the composite unready even if all its resources are ready.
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
	selectors := out.Requirements
	if out.WantsSchema {
		selectors = map[string]Selector{schemaKey: {APIVersion: r.Composite().Text("apiVersion"), Kind: r.Composite().Text("kind"), Schema: true}}
		maps.Copy(selectors, out.Requirements)
	}
	rsp.Requirements = requirements(selectors)
	for _, c := range out.Conditions {
		setCondition(rsp, c)
	}
	if out.Fatal != nil {
		response.Fatal(rsp, out.Fatal)
		return rsp
	}
	for _, warning := range out.Warnings {
		response.Warning(rsp, errors.New(warning))
	}
	if out.Images != nil {
		rsp.Context = withFields(r.req.GetContext(), nil) // response.To shares the request's
		response.SetContextKey(rsp, ImagesKey, Encode(out.Images).other)
	}
	rsp.Desired = r.desired(out)

	if size := proto.Size(rsp); size > maxResponse {
		return r.Respond(Outcome{Requirements: out.Requirements, TTL: out.TTL, Fatal: errors.Errorf(
			"spec: the cluster's objects take %d KiB, and Crossplane accepts 4096 KiB; use fewer agents with storage, or smaller labels, annotations and podTemplates", size>>10)})
	}
	return rsp
}

func setCondition(rsp *fnv1.RunFunctionResponse, c Condition) {
	set := response.ConditionFalse
	if c.True {
		set = response.ConditionTrue
	}
	condition := set(rsp, c.Type, c.Reason).TargetComposite()
	if c.Message != "" {
		condition.WithMessage(c.Message)
	}
}

// desired adds the outcome to the desired state of earlier steps. The SDK's
// setters would change the request's, and replace the composite whole.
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
		resources[key] = &fnv1.Resource{Resource: resource.Object.asStruct(), Ready: ready}
	}

	composite := &fnv1.Resource{
		Resource:          before.GetComposite().GetResource(),
		ConnectionDetails: before.GetComposite().GetConnectionDetails(),
		Ready:             before.GetComposite().GetReady(),
	}
	if out.Status.Exists() {
		status := withFields(composite.GetResource().GetFields()["status"].GetStructValue(), out.Status.asStruct().GetFields())
		composite.Resource = withFields(composite.GetResource(), map[string]*structpb.Value{"status": structpb.NewStructValue(status)})
	}
	// The composite is never marked ready, since other steps' resources count too.
	// It is marked unready only if Crossplane would otherwise find it ready: left
	// alone, Crossplane names the unready resources in the Ready condition.
	if out.NotReady && (allReady || composite.GetReady() == fnv1.Ready_READY_TRUE) {
		composite.Ready = fnv1.Ready_READY_FALSE
	}
	return &fnv1.State{Composite: composite, Resources: resources}
}

func requirements(selectors map[string]Selector) *fnv1.Requirements {
	if len(selectors) == 0 {
		return nil
	}
	resources := make(map[string]*fnv1.ResourceSelector, len(selectors))
	schemas := map[string]*fnv1.SchemaSelector{}
	for key, s := range selectors {
		if s.Schema {
			schemas[key] = &fnv1.SchemaSelector{ApiVersion: s.APIVersion, Kind: s.Kind}
			continue
		}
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
	return &fnv1.Requirements{Resources: resources, Schemas: schemas}
}
