package observed

import (
	"strings"

	apimeta "k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// RemovedCRD returns the name of a kind's CRD if that is being deleted or has been, and otherwise "".
// Before it calls the function, Crossplane reads every composed object and all that the last response
// required. So it never calls again if either has a kind that is gone.
//
// Deleting a CRD first deletes its objects. So the CRD is fetched only once a composed object of the kind
// has been deleted, since fetching one makes Crossplane cache them all. When the cluster has let go of
// those objects, only the condition KindsServed remembers them.
func (h *Host) RemovedCRD(kind schema.GroupVersionKind) string {
	if !h.mayBeRemoved(kind) {
		return ""
	}
	resource, _ := apimeta.UnsafeGuessKindToResource(kind)
	name := resource.GroupResource().String()
	if crd, _ := h.CRD(name); crd.DeletionTimestamp != nil || (crd.Name == "" && h.hasLostAKind() && !h.composes(kind)) {
		return name
	}
	return ""
}

func (h *Host) mayBeRemoved(kind schema.GroupVersionKind) bool {
	return isOptional(kind.Group) && (h.hasLostAKind() || h.deletedKinds().Has(kind.GroupKind()))
}

// isOptional reports whether a host with Crossplane may lack an API group.
func isOptional(group string) bool {
	builtIn := !strings.Contains(group, ".") || (strings.HasSuffix(group, ".k8s.io") && group != "gateway.networking.k8s.io")
	return !builtIn && group != "pkg.crossplane.io"
}

func (h *Host) hasLostAKind() bool {
	return h.Composite.Conditions.Has(v1alpha1.ConditionKindsServed) && !h.Composite.Conditions.IsTrue(v1alpha1.ConditionKindsServed)
}

func (h *Host) deletedKinds() sets.Set[schema.GroupKind] {
	if h.deleted == nil {
		h.deleted = sets.New[schema.GroupKind]()
		for _, ref := range h.Unobserved() {
			h.deleted.Insert(ref.GroupVersionKind().GroupKind())
		}
		for _, object := range h.composed {
			if object.Terminating() {
				h.deleted.Insert(object.GroupVersionKind().GroupKind())
			}
		}
	}
	return h.deleted
}

func (h *Host) composes(kind schema.GroupVersionKind) bool {
	for _, object := range h.AllComposed(kind.Kind) {
		if object.GroupVersionKind().Group == kind.Group {
			return true
		}
	}
	return false
}
