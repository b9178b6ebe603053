package reconcile

import (
	"errors"
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// maxResponse leaves room under Crossplane's fixed limit of 4 MiB, past which Crossplane
// would report only a gRPC error.
const maxResponse = 4<<20 - 64<<10

// Response returns the Outcome as the answer to the request.
func (out Outcome) Response() *fnv1.RunFunctionResponse { return out.response }

// encoded returns the Outcome with its response, or a Fatal one if that response is too large.
func (out Outcome) encoded() Outcome {
	out.response = out.encode()
	if size := proto.Size(out.response); size > maxResponse && out.Fatal == nil {
		tooLarge := field.Forbidden(cluster.Spec, fmt.Sprintf("the cluster's objects take %d KiB, and Crossplane accepts 4096 KiB; "+
			"use fewer agents with storage, or smaller labels, annotations and podTemplates", size>>10))
		return Outcome{
			Composite: out.Composite, request: out.request, Requirements: out.Requirements, TTL: out.TTL,
			Fatal: &validate.InvalidError{Problems: field.ErrorList{tooLarge}},
		}.encoded()
	}
	return out
}

// encode writes the Outcome over what earlier steps of the pipeline desire. It changes
// nothing in the request.
func (out Outcome) encode() *fnv1.RunFunctionResponse {
	rsp := response.To(out.request, out.TTL)
	rsp.Requirements = out.Requirements
	for _, c := range out.Conditions {
		if !c.Exists() {
			response.ConditionTrue(rsp, c.Type, condition.Available).TargetComposite()
		} else if c.Unknown {
			response.ConditionUnknown(rsp, c.Type, c.Reason).TargetComposite().WithMessage(c.Message)
		} else if option := response.ConditionFalse(rsp, c.Type, c.Reason).TargetComposite(); c.Message != "" {
			option.WithMessage(c.Message)
		}
	}
	if out.Fatal != nil {
		response.Fatal(rsp, out.Fatal)
		return rsp
	}

	for _, warning := range out.Warnings {
		response.Warning(rsp, errors.New(warning))
	}
	if out.images != nil {
		rsp.Context = withFields(rsp.GetContext(), manifest.Encode(&map[string][]string{observed.ImagesKey: out.images}))
	}
	rsp.Desired = out.desired(rsp.GetDesired())
	return rsp
}

// desired adds the Outcome to the desired state of earlier steps. The SDK's setters would
// change the request's state, and would replace the composite whole.
func (out Outcome) desired(before *fnv1.State) *fnv1.State {
	resources := map[string]*fnv1.Resource{}
	maps.Copy(resources, before.GetResources())
	allReady := true
	for key, resource := range out.Resources {
		ready := fnv1.Ready_READY_TRUE
		if !resource.Ready {
			ready, allReady = fnv1.Ready_READY_FALSE, false
		}
		resources[key] = &fnv1.Resource{Resource: withFields(nil, resource.Object), Ready: ready}
	}

	earlier := before.GetComposite()
	composite := &fnv1.Resource{Resource: earlier.GetResource(), ConnectionDetails: earlier.GetConnectionDetails(), Ready: earlier.GetReady()}
	if out.Status != nil {
		ours := manifest.Encode(out.Status)
		for _, name := range out.unknownStatus {
			delete(ours, name)
		}
		status := earlier.GetResource().GetFields()["status"].GetStructValue().AsMap()
		maps.Copy(status, ours)
		composite.Resource = withFields(earlier.GetResource(), tree.Map{"status": status})
	}
	if out.precondition != "" {
		metadata := composite.GetResource().GetFields()["metadata"].GetStructValue().AsMap()
		metadata["resourceVersion"] = out.precondition
		composite.Resource = withFields(composite.GetResource(), tree.Map{"metadata": metadata})
	}

	// The composite is never marked ready, since other steps' resources count too. It is marked
	// unready only if Crossplane would otherwise find it ready, because Crossplane then no
	// longer names the unready resources in the condition Ready.
	if out.NotReady && (allReady || composite.GetReady() == fnv1.Ready_READY_TRUE) {
		composite.Ready = fnv1.Ready_READY_FALSE
	}
	return &fnv1.State{Composite: composite, Resources: resources}
}

// withFields returns a shallow copy of a Struct, with more fields.
func withFields(base *structpb.Struct, more tree.Map) *structpb.Struct {
	result, err := structpb.NewStruct(more)
	utilruntime.Must(err) // The fields come from manifest.Encode or from the request.
	for key, value := range base.GetFields() {
		if _, replaced := more[key]; !replaced {
			result.Fields[key] = value
		}
	}
	return result
}
