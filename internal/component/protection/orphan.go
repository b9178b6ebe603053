package protection

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// RespectOrphaning keeps a reconcile that overlaps `kubectl delete --cascade=orphan` from
// undoing it. Crossplane makes the ManagedCluster the owner of every resource that it applies,
// so a resource that the garbage collector has just orphaned would be deleted after all.
func RespectOrphaning(host *observed.Host, desired map[string]component.Resource) {
	// A new ManagedCluster has no record in its status until it has adopted an orphaned cluster's
	// resources.
	adopted := len(host.Composite.Status.Recorded) > 0
	for key, stored := range host.AllComposed("") {
		switch resource, wanted := desired[key]; {
		case !wanted:
		case adopted && metav1.GetControllerOf(&stored) == nil:
			// The resource was orphaned before Crossplane observed it. If it is left out, Crossplane
			// forgets it and does not delete it. Unless the ManagedCluster is being deleted, the next
			// call finds the resource by name and adopts it.
			delete(desired, key)
		case !changesOften(stored, resource.Ready):
			// If the resource is orphaned after Crossplane observed it, this resourceVersion makes the
			// apply fail with a conflict, and Crossplane reconciles again.
			metadataOf(resource).SetResourceVersion(stored.ResourceVersion)
		}
	}
}

// changesOften reports whether an object's status may change with each of hundreds of pods. Pinning
// its resourceVersion could then make every reconcile fail with a conflict. No such object holds keys
// or data.
func changesOften(stored observed.Object, ready bool) bool {
	switch kind, role := stored.Kind, stored.Labels[cluster.LabelRole]; {
	case role == cluster.ComponentControlPlane, role == cluster.ComponentEtcd:
		return false
	case kind == "PersistentVolumeClaim":
		return stored.Claim().Status.Phase == corev1.ClaimPending
	default:
		return !ready || kind == "PodDisruptionBudget"
	}
}
