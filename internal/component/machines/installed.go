package machines

import (
	"cmp"
	"slices"

	apimeta "k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	bootstrapv1 "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta2"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
)

// A neededKind comes with what the platform team must do to get it.
type neededKind struct {
	schema.GroupVersionKind

	remedy string
}

// missingKind names the first kind that the pools need and the host lacks. To compose or to read such
// a kind would fail every reconcile, and so stop the care of the whole cluster.
func missingKind(in component.Input) (missing condition.Blocker) {
	c := in.Cluster
	needed := []neededKind{
		{clusterv1.GroupVersion.WithKind(clusterv1.ClusterKind), "install Cluster API v1.13 or later"},
		{controlPlaneKind, "apply deploy/cluster-api.yaml"},
	}
	if len(c.MachinePools) > 0 && c.Distribution.Kubeadm {
		needed = append(needed, neededKind{bootstrapv1.GroupVersion.WithKind(kubeadmTemplateKind), "install Cluster API's kubeadm bootstrap provider"})
	}
	const installProvider = "install its infrastructure provider, or to correct the Input's machines"
	if object := c.Platform.Machines.Infrastructure; len(c.MachinePools) > 0 && object != nil {
		needed = append(needed, neededKind{schema.FromAPIVersionAndKind(object.APIVersion, object.Kind), installProvider})
	}
	for _, pool := range c.MachinePools {
		if pool.Class.Kind != "" { // An unknown class has been refused already.
			needed = append(needed, neededKind{schema.FromAPIVersionAndKind(pool.Class.APIVersion, pool.Class.Kind), installProvider})
		}
	}

	// A schema is large, so none is fetched for a kind of which the cluster has an object.
	for _, object := range in.Host.AllComposed("") {
		needed = slices.DeleteFunc(needed, func(kind neededKind) bool { return kind.GroupVersionKind == object.GroupVersionKind() })
	}
	// Every kind is asked for, so that Crossplane fetches them all in one round.
	for _, kind := range needed {
		resource, _ := apimeta.UnsafeGuessKindToResource(kind.GroupVersionKind) // Cluster API's contract requires this name.
		if !in.Host.Serves(kind.GroupVersionKind, resource.GroupResource().String()) {
			missing = cmp.Or(missing, condition.Newf(condition.ProviderMissing, "the host does not have the kind %s of %s; ask the platform team to %s", kind.Kind, kind.GroupVersion(), kind.remedy))
		}
	}
	return missing
}
