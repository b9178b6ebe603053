package observed

import (
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// OffersSchemas reports whether the caller of the function can fetch a kind's schema.
func (h *Host) OffersSchemas() bool {
	return request.HasCapability(h.Request, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS)
}

// Schema fetches the OpenAPI schema of a kind. The schema is empty until it has been
// fetched, and if the host does not serve the kind.
func (h *Host) Schema(kind schema.GroupVersionKind) (fields *structpb.Struct, fetched bool) {
	selector := &fnv1.SchemaSelector{ApiVersion: kind.GroupVersion().String(), Kind: kind.Kind}
	key := strings.ToLower(kind.Kind) + "." + selector.GetApiVersion()
	h.requirements.Schemas[key] = selector
	return request.GetRequiredSchema(h.Request, key)
}

// Serves reports whether the host has the kind that a CRD defines. Composing or requiring
// a kind that the host lacks fails the whole reconcile, while asking for its schema is safe.
// A preview, and a Crossplane that cannot fetch schemas, are assumed to have the kind.
func (h *Host) Serves(kind schema.GroupVersionKind, crd string) bool {
	if !h.OffersSchemas() {
		return true
	}
	fields, fetched := h.Schema(kind)
	h.incomplete = h.incomplete || !fetched
	if len(fields.GetFields()) > 0 || h.Preview() {
		return true
	}
	if !fetched {
		return false
	}
	// Crossplane refreshes its schemas when a CRD changes, which may be before the API server lists
	// the new kind, so the schema can be missing. The CRD is fetched only as a last resort, because
	// that makes Crossplane cache all CRDs.
	definition, established := h.CRD(crd)
	return established && apihelpers.HasServedCRDVersion(definition, kind.Version)
}

// CRD fetches a CustomResourceDefinition, and reports whether the host serves it.
func (h *Host) CRD(name string) (crd *apiextensionsv1.CustomResourceDefinition, established bool) {
	crd = As[apiextensionsv1.CustomResourceDefinition](h.ClusterScoped(&apiextensionsv1.CustomResourceDefinition{}, name))
	return crd, apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
}
