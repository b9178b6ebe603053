// Package observed reads a RunFunctionRequest as typed objects. When a component asks
// for an object that the request does not hold, the package notes a requirement, which
// Crossplane fetches before it calls the function again.
package observed

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// The render command sets these keys in the pipeline's context.
const (
	// PreviewKey is true in each of its requests.
	PreviewKey = "managedcluster.fn.crossplane.io/preview"

	// ImagesKey in a request asks for every image that the cluster needs. In the response it holds
	// the list.
	ImagesKey = "managedcluster.fn.crossplane.io/guest-images"
)

// A Host is what one call knows about the cluster where Crossplane runs.
type Host struct {
	Composite Composite

	// Request is the request without its observed and required objects. Those take several times
	// the memory of their converted form, so nothing may keep them after Read.
	Request *fnv1.RunFunctionRequest

	composed map[string]Object
	required map[string][]Object

	// lastWrite is in RFC 3339 and UTC, so a later time is also later as text.
	lastWrite string

	// deleted caches the result of deletedKinds.
	deleted sets.Set[schema.GroupKind]

	requirements *fnv1.Requirements
	wanted       []cluster.SecretUse
	incomplete   bool
	err          error
}

// Read returns the host that a request describes.
func Read(req *fnv1.RunFunctionRequest) *Host {
	h := &Host{
		Request: &fnv1.RunFunctionRequest{
			Meta: req.GetMeta(), Input: req.GetInput(), Context: req.GetContext(), Desired: req.GetDesired(), RequiredSchemas: req.GetRequiredSchemas(),
		},
		composed: map[string]Object{}, required: map[string][]Object{},
		requirements: &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{}, Schemas: map[string]*fnv1.SchemaSelector{}},
	}
	composite, compositeErr := request.GetObservedCompositeResource(req)
	composed, composedErr := request.GetObservedComposedResources(req)
	if h.err = errors.Join(compositeErr, composedErr); h.err != nil {
		return h
	}

	h.Composite = h.readComposite(composite.Resource.Object)
	byUID := map[string]Object{}
	for key, resource := range composed {
		object := h.Wrap(resource.Resource.Object)
		h.composed[string(key)], byUID[string(object.UID)] = object, object
	}
	for key, required := range req.GetRequiredResources() {
		h.required[key] = make([]Object, len(required.GetItems()))
		for i, item := range required.GetItems() {
			h.required[key][i] = h.wrapRequired(item.GetResource(), byUID)
		}
	}
	return h
}

// Large reports whether the request took tens of megabytes to decode.
func (h *Host) Large() bool {
	specBytes, _ := tree.Measure(h.Composite.Spec)
	return len(h.composed) > 500 || specBytes > 128<<10
}

// wrapRequired converts a required object, unless that version of it is among the composed ones.
// Crossplane sends all that the previous reconcile required, so a new cluster's objects come twice.
func (h *Host) wrapRequired(object *structpb.Struct, composedByUID map[string]Object) Object {
	metadata := object.GetFields()["metadata"].GetStructValue().GetFields()
	twin := composedByUID[metadata["uid"].GetStringValue()]
	if twin.UID != "" && twin.ResourceVersion != "" && twin.ResourceVersion == metadata["resourceVersion"].GetStringValue() &&
		twin.APIVersion == object.GetFields()["apiVersion"].GetStringValue() {
		return twin
	}
	return h.Wrap(object.AsMap())
}

// Err is set if an object could not be decoded. The call must then change nothing, or it might
// regenerate a key that only seemed to be absent.
func (h *Host) Err() error { return h.err }

// Requirements returns all that components have asked for, or nil.
func (h *Host) Requirements() *fnv1.Requirements {
	if len(h.requirements.GetResources())+len(h.requirements.GetSchemas()) == 0 {
		return nil
	}
	return h.requirements
}

// Incomplete reports whether a component has asked for something that Crossplane has yet to fetch.
// The component was told that the object is absent, so its result must be discarded.
func (h *Host) Incomplete() bool { return h.incomplete }

// Preview reports whether the request comes from a render and not from a real host. Our render
// command sets PreviewKey. Crossplane's render command is recognized by the absence of the default
// ServiceAccount, which every real namespace has.
func (h *Host) Preview() bool {
	preview, _ := request.GetContextKey(h.Request, PreviewKey)
	return preview.GetBoolValue() || !h.Named(&corev1.ServiceAccount{}, "default").Exists()
}

// Named fetches an object of some kind from the composite's namespace, which is the only
// namespace that the function reads.
func (h *Host) Named(kind manifest.Object, name string) Object {
	return h.named(manifest.KindOf(kind), name)
}

func (h *Host) named(kind schema.GroupVersionKind, name string) Object {
	// An empty name or namespace would select everything. A malformed one would make
	// Crossplane fail the reconcile before the tenant sees our message about it.
	if h.Composite.Namespace == "" || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return Object{}
	}
	return h.byName(kind, &h.Composite.Namespace, name)
}

// ClusterScoped fetches an object of a kind that has no namespace.
func (h *Host) ClusterScoped(kind manifest.Object, name string) Object {
	if name == "" {
		return Object{} // An empty name would select everything.
	}
	return h.byName(manifest.KindOf(kind), nil, name)
}

// byName puts the name into the requirement's key, because Crossplane first answers a
// key with whatever that key selected in the previous reconcile.
func (h *Host) byName(kind schema.GroupVersionKind, namespace *string, name string) Object {
	selector := &fnv1.ResourceSelector{Namespace: namespace, Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}
	for _, item := range h.require(strings.ToLower(kind.Kind)+"/"+name, kind, selector) {
		return item
	}
	return Object{}
}

// List fetches the objects of a kind that have some labels, in the order of their names.
// It looks in the composite's namespace, except for Nodes.
func (h *Host) List(kind manifest.Object, labels map[string]string) []Object {
	gvk := manifest.KindOf(kind)
	selector := &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: labels}}}
	if _, isNode := kind.(*corev1.Node); !isNode {
		selector.Namespace = &h.Composite.Namespace
	}
	items := h.require(strings.ToLower(gvk.Kind)+"s/"+cluster.Hash(tree.JSON(labels)), gvk, selector)
	return slices.SortedFunc(slices.Values(items), func(a, b Object) int { return strings.Compare(a.Name, b.Name) })
}

// ListAs is List for a caller that needs each object as its Go type.
func ListAs[T any, P interface {
	*T
	manifest.Object
}](h *Host, labels map[string]string) []*T {
	var typed []*T
	for _, object := range h.List(P(new(T)), labels) {
		typed = append(typed, As[T](object))
	}
	return typed
}

func (h *Host) require(key string, kind schema.GroupVersionKind, selector *fnv1.ResourceSelector) []Object {
	if h.RemovedCRD(kind) != "" {
		return nil
	}
	selector.ApiVersion, selector.Kind = kind.ToAPIVersionAndKind()
	h.requirements.Resources[key] = selector
	items, fetched := h.required[key]
	h.incomplete = h.incomplete || !fetched
	return items
}

// SecretsWanted returns every use of the user's Secrets that has been passed to SecretsBlocker.
func (h *Host) SecretsWanted() []cluster.SecretUse { return h.wanted }

// SecretsBlocker returns a Blocker for the first of the user's Secrets that is absent or lacks a key.
func (h *Host) SecretsBlocker(uses ...cluster.SecretUse) (missing condition.Blocker) {
	h.wanted = append(h.wanted, uses...)
	// Every Secret is asked for, so that Crossplane fetches them all in one round.
	for _, use := range uses {
		secret := h.Named(&corev1.Secret{}, use.Name)
		if !secret.Exists() {
			missing = cmp.Or(missing, condition.Newf(condition.WaitingForSecret, "Secret %s (%s) does not exist; create it in this namespace", use.Name, use.Field))
		}
		for _, key := range use.Keys {
			if len(secret.SecretData()[key]) == 0 {
				missing = cmp.Or(missing, condition.Newf(condition.WaitingForSecret, "Secret %s (%s) has no key %s", use.Name, use.Field, key))
			}
		}
	}
	return missing
}
