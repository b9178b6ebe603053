package observed

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Composite is the ManagedCluster.
type Composite struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	// Spec is what the tenant wrote, without Crossplane's own fields. Package spec decodes it.
	Spec tree.Map

	Status     v1alpha1.Status
	Conditions Conditions

	// StatusFields are the names of the fields that the stored status has.
	StatusFields []string

	// CameWithReferences is set if the composite's resourceRefs are older than the composite itself, as
	// they are when it comes from a backup.
	CameWithReferences bool

	resourceRefs []corev1.ObjectReference
}

// crossplaneFields are the fields of a composite's spec that belong to Crossplane, in v2 or v1.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositionRef", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionSelector", "compositionUpdatePolicy", "resourceRefs", "writeConnectionSecretToRef",
}

func (h *Host) readComposite(fields tree.Map) Composite {
	type stored struct {
		metav1.TypeMeta `json:",inline"`

		Spec struct {
			Crossplane struct {
				ResourceRefs []corev1.ObjectReference `json:"resourceRefs"`
			} `json:"crossplane"`
		} `json:"spec"`
		Status struct {
			v1alpha1.Status `json:",inline"`

			Conditions Conditions `json:"conditions"`
		} `json:"status"`
	}
	writes, _ := tree.Get(fields, "metadata.managedFields").([]any) // Wrap drops them.
	object := h.Wrap(fields)
	typed := As[stored](object)
	spec, _ := tree.WithIntegers(fields["spec"]).(tree.Map)
	for _, name := range crossplaneFields {
		delete(spec, name)
	}
	status, _ := fields["status"].(tree.Map)
	return Composite{
		TypeMeta: typed.TypeMeta, ObjectMeta: object.ObjectMeta, Spec: spec, resourceRefs: typed.Spec.Crossplane.ResourceRefs,
		Status: typed.Status.Status, Conditions: typed.Status.Conditions, StatusFields: slices.Collect(maps.Keys(status)),
		CameWithReferences: len(typed.Spec.Crossplane.ResourceRefs) > 0 && len(writes) > 0 && !crossplaneWroteReferences(writes, object.CreationTimestamp.Time),
	}
}

// crossplaneWroteReferences reports whether managedFields show that Crossplane has applied resourceRefs
// since some time. The time matters because Velero restores managedFields too.
func crossplaneWroteReferences(managedFields []any, since time.Time) bool {
	return slices.ContainsFunc(managedFields, func(entry any) bool {
		write, _ := entry.(tree.Map)
		at, _ := time.Parse(time.RFC3339, tree.Text(write, "time"))
		return write["manager"] == "apiextensions.crossplane.io/composite" && write["subresource"] == nil && !at.Before(since)
	})
}

// References reports whether the composite's resourceRefs list an object, whether or not it exists.
func (c Composite) References(ref Ref) bool {
	return slices.ContainsFunc(c.resourceRefs, func(r corev1.ObjectReference) bool { return r.Kind == ref.Kind && r.Name == ref.Name })
}

// Conditions are those of an object that follows Kubernetes's conventions for them.
type Conditions []metav1.Condition

// Get returns the condition of a type, or the zero Condition.
func (c Conditions) Get(conditionType string) metav1.Condition {
	return ptr.Deref(apimeta.FindStatusCondition(c, conditionType), metav1.Condition{})
}

// Has reports whether there is a condition of a type.
func (c Conditions) Has(conditionType string) bool { return c.Get(conditionType).Type != "" }

// IsTrue reports whether the condition of a type is true.
func (c Conditions) IsTrue(conditionType string) bool {
	return apimeta.IsStatusConditionTrue(c, conditionType)
}

// IsFalse reports whether the condition of a type is false, as opposed to unknown or absent.
func (c Conditions) IsFalse(conditionType string) bool {
	return apimeta.IsStatusConditionFalse(c, conditionType)
}
