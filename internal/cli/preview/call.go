package preview

import (
	"context"
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// maxCalls is how often Crossplane calls a function for its requirements to settle.
const maxCalls = 6

// Request returns the request that Crossplane would send, without any required resources.
func (s *State) Request() (*fnv1.RunFunctionRequest, error) {
	req := &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{Capabilities: []fnv1.Capability{
			fnv1.Capability_CAPABILITY_CAPABILITIES,
			fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES,
			fnv1.Capability_CAPABILITY_CONDITIONS,
		}},
		Observed: &fnv1.State{Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{},
		Context:  &structpb.Struct{Fields: map[string]*structpb.Value{observed.PreviewKey: structpb.NewBoolValue(true)}},
	}
	var err error
	if s.Input != nil {
		if req.Input, err = structpb.NewStruct(s.Input); err != nil {
			return nil, fmt.Errorf("cannot encode the Input: %w", err)
		}
	}
	if req.Observed.Composite, err = resource(s.Composite); err != nil {
		return nil, err
	}
	for key, o := range s.Observed {
		if req.Observed.Resources[key], err = resource(o); err != nil {
			return nil, err
		}
	}
	return req, nil
}

func resource(o *files.Object) (*fnv1.Resource, error) {
	encoded, err := structpb.NewStruct(o.Object)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot encode %s: %w", o.Source, o, err)
	}
	return &fnv1.Resource{Resource: encoded}, nil
}

// Call calls the function as Crossplane does: again with its required resources, until its requirements
// stop changing. asked has the requirements of the previous reconcile, if there was one.
func (s *State) Call(ctx context.Context, fn fnv1.FunctionRunnerServiceServer, req *fnv1.RunFunctionRequest, asked *fnv1.Requirements) (*fnv1.RunFunctionResponse, error) {
	for range maxCalls {
		req.RequiredResources = map[string]*fnv1.Resources{}
		for key, selector := range asked.GetResources() {
			found, err := requiredResources(selector, s.Existing)
			if err != nil {
				return nil, err
			}
			req.RequiredResources[key] = found
		}
		// Without gRPC between them, a response would share memory with its request.
		rsp, err := fn.RunFunction(ctx, proto.CloneOf(req))
		if err != nil {
			return nil, fmt.Errorf("cannot run the function: %w", err)
		}
		if FatalResult(rsp) != nil || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, nil
		}
		asked, req.Context = rsp.GetRequirements(), rsp.GetContext()
	}
	return nil, fmt.Errorf("the function's requirements did not settle in %d calls", maxCalls)
}

// requiredResources answers a selector, in the order of namespace and name.
func requiredResources(selector *fnv1.ResourceSelector, existing []*files.Object) (*fnv1.Resources, error) {
	found := map[string]*files.Object{}
	for _, o := range existing {
		if o.GetKind() != selector.GetKind() || o.GetAPIVersion() != selector.GetApiVersion() {
			continue
		}
		// A selector has a namespace only for a namespaced kind. An object without one counts as
		// being in that namespace, as with kubectl apply -n.
		if o.GetNamespace() == "" && selector.GetNamespace() != "" {
			o = &files.Object{Unstructured: *o.DeepCopy(), Source: o.Source}
			o.SetNamespace(selector.GetNamespace())
		}
		if selects(selector, o) {
			found[o.GetNamespace()+"/"+o.GetName()] = o
		}
	}
	answer := &fnv1.Resources{}
	for _, key := range sortedKeys(found) {
		item, err := resource(found[key])
		if err != nil {
			return nil, err
		}
		answer.Items = append(answer.Items, item)
	}
	return answer, nil
}

func selects(selector *fnv1.ResourceSelector, o *files.Object) bool {
	if _, byName := selector.GetMatch().(*fnv1.ResourceSelector_MatchName); byName {
		return o.GetName() == selector.GetMatchName() && o.GetNamespace() == selector.GetNamespace()
	}
	if selector.GetNamespace() != "" && o.GetNamespace() != selector.GetNamespace() {
		return false
	}
	return labels.SelectorFromValidatedSet(selector.GetMatchLabels().GetLabels()).Matches(labels.Set(o.GetLabels()))
}

// FatalResult returns a response's Fatal result, or nil.
func FatalResult(rsp *fnv1.RunFunctionResponse) *fnv1.Result {
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result
		}
	}
	return nil
}
