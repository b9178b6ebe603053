package protection

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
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
		case !changesOften(stored, resource.Ready) && !inMotion(host, stored, desired):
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

// inMotion reports whether an object is likely to be written during this reconcile, and the cluster
// could serve without it. After a conflict Crossplane backs off for up to 30 seconds, and while its
// circuit breaker is open, the next edit has to wait for that.
func inMotion(host *observed.Host, stored observed.Object, desired map[string]component.Resource) bool {
	podsChange := func(role string) bool {
		live := host.Composed(host.Ref(&appsv1.StatefulSet{}, role)).Workload()
		return live.Exists() && !live.Settled()
	}
	switch role := stored.Labels[cluster.LabelRole]; {
	case stored.Labels[cluster.LabelComponent] == cluster.ComponentMachines && stored.Kind != "Secret":
		// Cluster API writes the status of most of its objects at each step of each machine.
		return !host.Composite.Conditions.IsTrue(v1alpha1.ConditionMachinesReady)
	case stored.Kind == "PodDisruptionBudget":
		return podsChange(role)
	case stored.Kind == "StatefulSet":
		stops := tree.Equal(tree.Get(desired[host.Ref(&appsv1.StatefulSet{}, role).Key()].Object, "spec.replicas"), 0)
		return podsChange(role) && (stops || stored.Workload().Wanted == 0)
	case role == cluster.RoleReport:
		// A helper may report on a new bundle before Crossplane has applied the other resources.
		bundle := host.Ref(&corev1.Secret{}, cluster.RoleBundle)
		return podsChange(cluster.ComponentControlPlane) || podsChange(cluster.ComponentEtcd) ||
			!tree.Equal(tree.At(desired[bundle.Key()].Object, "data", protocol.GuestFile), host.Composed(bundle).SecretData()[protocol.GuestFile])
	}
	return false
}
