package plan

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// respectOrphaning keeps a reconcile that overlaps `kubectl delete --cascade=orphan` from
// undoing it. Crossplane makes the ManagedCluster the owner of every resource that it applies,
// so a resource that the garbage collector has just orphaned would be deleted after all.
func respectOrphaning(host *observed.World, out wire.Outcome) wire.Outcome {
	// A ManagedCluster that is still adopting an orphaned cluster has no record in its status.
	adopted := host.Composite().Get("status", "recorded").Exists()
	for key, stored := range host.Ours("") {
		resource, wanted := out.Resources[key]
		version := stored.Text("metadata", "resourceVersion")
		switch {
		case !wanted:
		case adopted && !observed.Controller(stored).Exists():
			// It was orphaned before it was read. Crossplane forgets it and does not delete it. If
			// the ManagedCluster is not being deleted, the next call finds it by name and adopts it.
			delete(out.Resources, key)
		case version != "" && !changesOften(stored, resource.Ready):
			// If it is orphaned after it was read, the apply is a conflict, and Crossplane starts over.
			resource.Object = resource.Object.WithMetadata("resourceVersion", version)
			out.Resources[key] = resource
		}
	}
	return out
}

// changesOften reports whether an object's status may change with each of hundreds of pods, so
// that conflicts could keep every reconcile from finishing. No such object holds keys or data.
func changesOften(stored wire.Doc, ready bool) bool {
	switch kind, role := stored.Text("kind"), stored.Text("metadata", "labels", cluster.LabelRole); {
	case role == cluster.ComponentControlPlane, role == cluster.ComponentEtcd:
		return false
	case kind == "PersistentVolumeClaim":
		return stored.Text("status", "phase") == string(corev1.ClaimPending)
	default:
		return !ready || kind == "PodDisruptionBudget"
	}
}
