package observed

import (
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// A Ref identifies one of the cluster's own objects.
type Ref struct {
	schema.GroupVersionKind

	Name, Role string
}

// RefOf identifies an object that a component has built.
func RefOf(object manifest.Object) Ref {
	return Ref{GroupVersionKind: manifest.KindOf(object), Name: object.GetName(), Role: cluster.RoleOf(object)}
}

// Ref identifies the cluster's object of a kind and a role.
func (h *Host) Ref(kind manifest.Object, role string) Ref {
	return Ref{GroupVersionKind: manifest.KindOf(kind), Name: h.identity().ObjectName(role), Role: role}
}

func (h *Host) identity() *cluster.Cluster {
	return &cluster.Cluster{Name: h.Composite.Name, Namespace: h.Composite.Namespace}
}

// Key is the object's key among the composed resources. Running clusters depend on it:
// Crossplane deletes an object whose key changes.
func (r Ref) Key() string { return key(r.Role, r.Kind) }

func key(role, kind string) string { return cluster.LabelValue(role) + "-" + strings.ToLower(kind) }

// An Ownership says who owns an object that has one of the cluster's names.
type Ownership int

// The kinds of Ownership.
const (
	Absent      Ownership = iota // No object has the name.
	Ours                         // This composite composed the object, or an orphan delete left it behind.
	Terminating                  // The object is of an earlier composite with this name, and is being deleted.
	Foreign                      // The object is somebody else's.
)

// Conflict says why the cluster cannot use the name of an object with this Ownership.
func (o Ownership) Conflict(ref Ref) condition.Blocker {
	switch o {
	case Foreign:
		return condition.Newf(condition.NameTaken, "%s %s exists and is not this cluster's; delete it, or give the ManagedCluster another name", ref.Kind, ref.Name)
	case Terminating:
		return condition.Newf(condition.WaitingForDeletion, "%s %s, of an earlier cluster with this name, is still being deleted", ref.Kind, ref.Name)
	}
	return condition.Blocker{}
}

// Composed returns an object only if Crossplane observes it as one of the composite's.
func (h *Host) Composed(ref Ref) Object { return h.composed[ref.Key()] }

// LookUp returns the object that has one of the cluster's names. An object can exist
// without being observed, for instance after an orphan delete, and Crossplane would
// overwrite it. So an object that is not observed is fetched by its name.
func (h *Host) LookUp(ref Ref) (Object, Ownership) {
	if object := h.Composed(ref); object.Exists() {
		return object, Ours
	}
	object := h.named(ref.GroupVersionKind, ref.Name)
	return object, h.OwnershipOf(object)
}

// Find is LookUp for an object that matters only if it is the cluster's own.
func (h *Host) Find(ref Ref) Object {
	if object, ownership := h.LookUp(ref); ownership == Ours {
		return object
	}
	return Object{}
}

// Own returns the cluster's own object of a kind and a role.
func (h *Host) Own(kind manifest.Object, role string) Object { return h.Find(h.Ref(kind, role)) }

// OwnershipOf says who owns a fetched object.
func (h *Host) OwnershipOf(object Object) Ownership {
	controller := metav1.GetControllerOfNoCopy(&object)
	switch {
	case !object.Exists():
		return Absent
	case h.Controls(object):
		return Ours
	case controller != nil && controller.Name == h.Composite.Name && controller.Kind == h.Composite.Kind:
		return Terminating
	case controller != nil, object.Labels[cluster.LabelInstance] != cluster.LabelValue(h.Composite.Name):
		return Foreign
	// A claim that a StatefulSet made for itself has only the labels of the selector.
	case object.Labels[cluster.LabelManagedBy] != cluster.ManagedBy && object.Labels[cluster.LabelRole] == "":
		return Foreign
	case object.Terminating():
		return Terminating
	}
	return Ours
}

// Controls reports whether the composite is an object's controller.
func (h *Host) Controls(object Object) bool { return metav1.IsControlledBy(&object, &h.Composite) }

// Unobserved returns the entries of the composite's resourceRefs for which Crossplane has found no
// object, or only one that has another controller.
func (h *Host) Unobserved() []corev1.ObjectReference {
	found := map[[2]string]bool{}
	for _, object := range h.composed {
		found[[2]string{object.Kind, object.Name}] = true
	}
	return slices.DeleteFunc(slices.Clone(h.Composite.resourceRefs), func(ref corev1.ObjectReference) bool { return found[[2]string{ref.Kind, ref.Name}] })
}

// AllComposed yields, by key, the observed resources that this function composed, and skips those of
// other pipeline steps. It yields the resources of one kind or, if kind is empty, all of them.
func (h *Host) AllComposed(kind string) iter.Seq2[string, Object] {
	return func(yield func(string, Object) bool) {
		for name, object := range h.composed {
			if (kind == "" || object.Kind == kind) && name == key(object.Labels[cluster.LabelRole], object.Kind) && !yield(name, object) {
				return
			}
		}
	}
}
