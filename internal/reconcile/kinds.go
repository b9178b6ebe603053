package reconcile

import (
	"maps"
	"slices"

	apimeta "k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// builtInGroups are the API groups of the composed kinds that no CRD defines.
var builtInGroups = []string{"", "apps", "batch", "policy", "networking.k8s.io", "rbac.authorization.k8s.io"}

// withoutRemovedKinds leaves out the resources whose CRD is being deleted. Crossplane reads every entry of
// resourceRefs before it calls the function, so once such a CRD is gone it would never call again.
//
// Deleting a CRD first deletes its objects. So a CRD is fetched only for a resource that is wanted and has
// been deleted, since fetching one makes Crossplane cache them all.
func (out Outcome) withoutRemovedKinds(host *observed.Host) Outcome {
	const conditionType = v1alpha1.ConditionKindsServed
	known := host.Composite.Conditions.Has(conditionType)
	// A resource that has been left out is no longer referred to, so only the condition remembers it.
	removing := known && !host.Composite.Conditions.IsTrue(conditionType)
	deleted := map[schema.GroupKind]bool{}
	for _, ref := range host.Unobserved() {
		deleted[ref.GroupVersionKind().GroupKind()] = true
	}
	for key, object := range host.AllComposed("") {
		if _, wanted := out.Resources[key]; wanted && object.Terminating() {
			deleted[object.GroupVersionKind().GroupKind()] = true
		}
	}

	var blocker condition.Blocker
	for _, key := range slices.Sorted(maps.Keys(out.Resources)) {
		object := out.Resources[key].Object
		kind := schema.FromAPIVersionAndKind(tree.Text(object, "apiVersion"), tree.Text(object, "kind"))
		if slices.Contains(builtInGroups, kind.Group) || (!removing && !deleted[kind.GroupKind()]) {
			continue
		}
		resource, _ := apimeta.UnsafeGuessKindToResource(kind)
		name := resource.GroupResource().String()
		if crd, _ := host.CRD(name); crd.DeletionTimestamp != nil || (removing && crd.Name == "" && !hasObjectOf(host, kind)) {
			delete(out.Resources, key)
			blocker = blocker.Or(condition.Newf(condition.KindRemoved,
				"the CustomResourceDefinition %s is being removed from the host, so the cluster goes on without its objects of the kind %s; ask the platform team to install it again", name, kind.Kind))
		}
	}
	if known || blocker.Exists() {
		out.Conditions, out.NotReady = append(out.Conditions, Condition{Type: conditionType, Blocker: blocker}), out.NotReady || blocker.Exists()
	}
	return out
}

func hasObjectOf(host *observed.Host, kind schema.GroupVersionKind) bool {
	for _, object := range host.AllComposed(kind.Kind) {
		if object.GroupVersionKind().Group == kind.Group {
			return true
		}
	}
	return false
}
