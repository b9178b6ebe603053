package observed

import (
	"iter"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A Ref identifies one of our own objects.
type Ref struct{ APIVersion, Kind, Name, Role string }

// RefTo identifies the cluster's object of a kind and a role.
func RefTo(c *cluster.Cluster, apiVersion, kind, role string) Ref {
	return Ref{APIVersion: apiVersion, Kind: kind, Name: c.ObjectName(role), Role: role}
}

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
