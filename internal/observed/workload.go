package observed

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A Workload is an observed StatefulSet, Deployment or DaemonSet.
type Workload struct {
	wire.Doc

	// Seen reports whether the controller has acted on the latest spec. If not,
	// the counts describe an earlier one.
	Seen bool

	Wanted  int32 // pods that there should be
	Pods    int32 // pods that there are
	Ready   int32
	Updated int32 // pods that have the latest template
}

// WorkloadOf reads a workload's status.
func WorkloadOf(doc wire.Doc) Workload {
	status := doc.Get("status")
	w := Workload{Doc: doc, Seen: status.Exists() && status.Int("observedGeneration") >= doc.Int("metadata", "generation")}
	if doc.Text("kind") == "DaemonSet" {
		w.Wanted, w.Pods = status.Int("desiredNumberScheduled"), status.Int("desiredNumberScheduled")
		w.Ready, w.Updated = status.Int("numberReady"), status.Int("updatedNumberScheduled")
		return w
	}
	w.Wanted, w.Pods = doc.Int("spec", "replicas"), status.Int("replicas")
	w.Ready, w.Updated = status.Int("readyReplicas"), status.Int("updatedReplicas")
	return w
}

// Settled reports whether exactly the wanted pods exist, all ready and current.
func (w Workload) Settled() bool {
	return w.Seen && w.Pods == w.Wanted && w.Ready == w.Wanted && w.Updated == w.Wanted
}

// Rolling reports whether some pod may have an outdated template.
func (w Workload) Rolling() bool { return !w.Seen || w.Updated < w.Pods }

// Annotation returns one of the workload's own annotations.
func (w Workload) Annotation(key string) string { return w.Text("metadata", "annotations", key) }

// MainImage returns the image of the container that we own.
func (w Workload) MainImage() string {
	for container := range w.Items("spec", "template", "spec", "containers") {
		if container.Text("name") == cluster.MainContainer {
			return container.Text("image")
		}
	}
	return ""
}

// Condition returns the condition of the given type from an object's status.
func Condition(doc wire.Doc, conditionType string) wire.Doc {
	for condition := range doc.Items("status", "conditions") {
		if condition.Text("type") == conditionType {
			return condition
		}
	}
	return wire.Doc{}
}

// IsTrue reports whether an object has a true condition of the given type.
func IsTrue(doc wire.Doc, conditionType string) bool {
	return Condition(doc, conditionType).Text("status") == "True"
}

// StatefulSet returns the cluster's StatefulSet of a role.
func (w *World) StatefulSet(c *cluster.Cluster, role string) Workload {
	return WorkloadOf(w.Find(RefTo(c, "apps/v1", "StatefulSet", role)))
}
