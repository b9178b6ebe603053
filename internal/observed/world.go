// Package observed answers questions about the host, from the request alone.
// What the request does not hold becomes a requirement, for Crossplane to fetch
// before it calls again.
package observed

import (
	"encoding/base64"
	"iter"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A World is what one call knows about the host.
type World struct {
	req             wire.Request
	name, namespace string
	requirements    map[string]wire.Selector
	incomplete      bool
}

// New returns the world of a request.
func New(req wire.Request) *World {
	metadata := req.Composite().Get("metadata")
	return &World{req: req, name: metadata.Text("name"), namespace: metadata.Text("namespace"), requirements: map[string]wire.Selector{}}
}

// Requirements are the objects that were asked about.
func (w *World) Requirements() map[string]wire.Selector { return w.requirements }

// Incomplete reports whether something was asked about that Crossplane has yet
// to fetch. It was answered as absent, so nothing concluded from it may stand.
func (w *World) Incomplete() bool { return w.incomplete }

// Preview reports whether the composite comes from a file and not from a host.
func (w *World) Preview() bool { return w.req.Composite().Text("metadata", "creationTimestamp") == "" }

func (w *World) require(key string, selector wire.Selector) []wire.Doc {
	w.requirements[key] = selector
	items, answered := w.req.Required(key)
	w.incomplete = w.incomplete || !answered
	return items
}

// Named fetches an object from the composite's namespace, the only one that we
// read. The key holds the name, since Crossplane answers a key with whatever it
// selected in the previous reconcile.
func (w *World) Named(apiVersion, kind, name string) wire.Doc {
	// An empty name or namespace would select everything, and Crossplane fails the
	// whole reconcile over a malformed one, before our message about it is seen.
	if w.namespace == "" || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return wire.Doc{}
	}
	selector := wire.Selector{APIVersion: apiVersion, Kind: kind, Namespace: w.namespace, Name: name}
	for _, item := range w.require(strings.ToLower(kind)+"/"+name, selector) {
		return item
	}
	return wire.Doc{}
}

// Labelled fetches the objects in the composite's namespace that have the labels.
func (w *World) Labelled(apiVersion, kind string, labels map[string]string) []wire.Doc {
	key := strings.ToLower(kind) + "s/" + cluster.Hash(tree.JSON(labels))
	return w.require(key, wire.Selector{APIVersion: apiVersion, Kind: kind, Namespace: w.namespace, Labels: labels})
}

// Secret fetches a Secret's data. It returns nil if there is no such Secret.
func (w *World) Secret(name string) map[string][]byte {
	return SecretData(w.Named("v1", "Secret", name))
}

// SecretData decodes a Secret's data. It returns nil for no Secret.
func SecretData(secret wire.Doc) map[string][]byte {
	if !secret.Exists() {
		return nil
	}
	data := map[string][]byte{}
	for key, text := range secret.Texts("data") {
		data[key], _ = base64.StdEncoding.DecodeString(text) // the API server holds nothing else
	}
	return data
}

// Nodes fetches the host's nodes that have the given labels.
func (w *World) Nodes(labels map[string]string) []wire.Doc {
	return w.require("nodes/"+cluster.Hash(tree.JSON(labels)), wire.Selector{APIVersion: "v1", Kind: "Node", Labels: labels})
}

// Expandable reports whether volumes of a StorageClass can grow.
func (w *World) Expandable(class string) bool {
	if class == "" {
		return false
	}
	for _, item := range w.require("storageclass/"+class, wire.Selector{APIVersion: "storage.k8s.io/v1", Kind: "StorageClass", Name: class}) {
		return item.Bool("allowVolumeExpansion")
	}
	return false
}

// A Ref identifies one of our own objects.
type Ref struct{ APIVersion, Kind, Name, Role string }

// Key is the object's key among the composed resources.
func (r Ref) Key() string { return key(r.Role, r.Kind) }

func key(role, kind string) string { return cluster.LabelValue(role) + "-" + strings.ToLower(kind) }

// An Owner says whose an object is.
type Owner int

// Whose an object can be.
const (
	Nobody   Owner = iota // it does not exist
	Us                    // composed by this composite, or left to it by an orphan delete
	Leaving               // ours by its labels, but from a deleted composite or being deleted
	Stranger              // it has our name and nothing more
)

// Own finds one of our objects. An object can exist without being observed,
// after an orphan delete for instance, and Crossplane would overwrite whatever
// has the name, so one that is not observed is fetched.
func (w *World) Own(ref Ref) (wire.Doc, Owner) {
	if doc := w.Composed(ref); doc.Exists() {
		return doc, Us
	}
	doc := w.Named(ref.APIVersion, ref.Kind, ref.Name)
	return doc, w.OwnerOf(doc)
}

// Find is Own for an object that is of interest only if it is ours.
func (w *World) Find(ref Ref) wire.Doc {
	if doc, owner := w.Own(ref); owner == Us {
		return doc
	}
	return wire.Doc{}
}

// Composed returns an object only if Crossplane observes it as ours.
func (w *World) Composed(ref Ref) wire.Doc { return w.req.Observed(ref.Key()) }

// Referenced reports whether Crossplane looks for an object, be it there or not.
func (w *World) Referenced(ref Ref) bool {
	for reference := range w.req.Composite().Items("spec", "crossplane", "resourceRefs") {
		if reference.Text("kind") == ref.Kind && reference.Text("name") == ref.Name {
			return true
		}
	}
	return false
}

// OwnerOf says whose a fetched object is.
func (w *World) OwnerOf(doc wire.Doc) Owner {
	if !doc.Exists() {
		return Nobody
	}
	composite, controller := w.req.Composite(), Controller(doc)
	labels := doc.Get("metadata", "labels")
	switch {
	case w.Controls(doc):
		return Us
	case controller.Exists() && controller.Text("name") == w.name && controller.Text("kind") == composite.Text("kind"):
		return Leaving
	case controller.Exists(), labels.Text(cluster.LabelInstance) != cluster.LabelValue(w.name):
		return Stranger
	// A claim that a StatefulSet made for itself has only the selector's labels.
	case labels.Text(cluster.LabelManagedBy) != cluster.ManagedBy && labels.Text(cluster.LabelRole) == "":
		return Stranger
	case doc.Text("metadata", "deletionTimestamp") != "":
		return Leaving
	}
	return Us
}

// Controls reports whether an object is deleted with this composite.
func (w *World) Controls(doc wire.Doc) bool {
	controller := Controller(doc)
	return controller.Exists() && controller.Text("uid") == w.req.Composite().Text("metadata", "uid")
}

// Controller returns an object's controlling owner reference.
func Controller(doc wire.Doc) wire.Doc {
	for owner := range doc.Items("metadata", "ownerReferences") {
		if owner.Bool("controller") {
			return owner
		}
	}
	return wire.Doc{}
}

// Ours yields the observed resources that this function composed, by key: those of
// one kind or, for "", all.
func (w *World) Ours(kind string) iter.Seq2[string, wire.Doc] {
	suffix := strings.ToLower(kind)
	return func(yield func(string, wire.Doc) bool) {
		for name, doc := range w.req.AllObserved() {
			if strings.HasSuffix(name, suffix) && name == key(doc.Text("metadata", "labels", cluster.LabelRole), doc.Text("kind")) && !yield(name, doc) {
				return
			}
		}
	}
}
