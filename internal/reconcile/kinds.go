package reconcile

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// withoutRemovedKinds leaves out the resources whose CRD is being deleted, so that Crossplane goes on
// calling the function once it is gone.
func (out Outcome) withoutRemovedKinds(host *observed.Host) Outcome {
	var blocker condition.Blocker
	for _, key := range slices.Sorted(maps.Keys(out.Resources)) {
		object := out.Resources[key].Object
		kind := schema.FromAPIVersionAndKind(tree.Text(object, "apiVersion"), tree.Text(object, "kind"))
		if crd := host.RemovedCRD(kind); crd != "" {
			delete(out.Resources, key)
			blocker = blocker.Or(condition.Newf(condition.KindRemoved,
				"the CustomResourceDefinition %s is being removed from the host, so the cluster goes on without its objects of the kind %s; ask the platform team to install it again", crd, kind.Kind))
		}
	}
	if blocker.Exists() || host.Composite.Conditions.Has(v1alpha1.ConditionKindsServed) {
		out.Conditions = append(out.Conditions, Condition{Type: v1alpha1.ConditionKindsServed, Blocker: blocker})
		out.NotReady = out.NotReady || blocker.Exists()
	}
	return out
}
