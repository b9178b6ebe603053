package wire

import (
	"iter"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
)

// Context keys that the render command sets.
const (
	// PreviewKey is true in each of its requests.
	PreviewKey = "managedcluster.fn.crossplane.io/preview"

	// ImagesKey asks for every image that the cluster needs, and holds the answer.
	ImagesKey = "managedcluster.fn.crossplane.io/guest-images"
)

// A Request is a view of one call's input. The SDK's getters for resources copy
// every object whole, managedFields included; these copy only what is read.
type Request struct {
	req *fnv1.RunFunctionRequest
}

// Read wraps a request.
func Read(req *fnv1.RunFunctionRequest) Request { return Request{req: req} }

// Composite returns the observed composite.
func (r Request) Composite() Doc { return viewOf(r.req.GetObserved().GetComposite().GetResource()) }

// Input returns the pipeline step's input.
func (r Request) Input() Doc { return viewOf(r.req.GetInput()) }

// Preview reports whether the caller is the render command, which applies nothing.
func (r Request) Preview() bool {
	value, _ := request.GetContextKey(r.req, PreviewKey)
	return value.GetBoolValue()
}

// WantsImages reports whether the caller asked for the list of images.
func (r Request) WantsImages() bool {
	_, asked := request.GetContextKey(r.req, ImagesKey)
	return asked
}

// Observed returns the observed composed resource with the given key.
func (r Request) Observed(key string) Doc {
	return viewOf(r.req.GetObserved().GetResources()[key].GetResource())
}

// AllObserved yields every observed composed resource, other steps' too.
func (r Request) AllObserved() iter.Seq2[string, Doc] {
	return func(yield func(string, Doc) bool) {
		for key, resource := range r.req.GetObserved().GetResources() {
			if !yield(key, viewOf(resource.GetResource())) {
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
		items = append(items, viewOf(item.GetResource()))
	}
	return items, answered
}

// schemaKey is the key of the composite's own schema.
const schemaKey = "composite"

// OffersSchemas reports whether the caller can fetch a schema.
func (r Request) OffersSchemas() bool {
	return request.HasCapability(r.req, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS)
}

// CompositeSchema returns the composite's OpenAPI schema, if an Outcome has asked for it.
func (r Request) CompositeSchema() Doc {
	schema, _ := r.RequiredSchema(schemaKey)
	return schema
}

// RequiredSchema returns what Crossplane fetched for a Selector of a schema. No schema
// with answered true means that the host does not serve the kind.
func (r Request) RequiredSchema(key string) (schema Doc, answered bool) {
	fetched, answered := r.req.GetRequiredSchemas()[key]
	if len(fetched.GetOpenapiV3().GetFields()) == 0 {
		return Doc{}, answered
	}
	return viewOf(fetched.GetOpenapiV3()), answered
}
