package rollout

import (
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationRotation on a pod template restarts the pods for a stage of a rotation.
const annotationRotation = cluster.Prefix + "rotation"

// RotationMark is the step of the last rotation for which a workload has to restart, or 0.
func RotationMark(w workload.Workload, pods record.Pods) int32 {
	switch {
	case w.Reports == protocol.PartControlPlane:
		return pods.Servers
	case w.Reports == protocol.PartDatastore:
		return pods.Etcd
	case w.Pool != "":
		return pods.Agents
	}
	return 0
}

// HasRotationMark reports whether a live workload's template is that of a step.
func HasRotationMark(live observed.Workload, step int32) bool {
	return podAnnotation(live, annotationRotation) == strconv.Itoa(int(step))
}

// markRotation reports whether a rotation asks for the workload to restart. It then
// takes this release's template, as only that has the flags for the new keys.
func (ch Chooser) markRotation(w workload.Workload) (asked bool) {
	step := RotationMark(w, ch.Rotation)
	if step == 0 {
		return false
	}
	workload.Annotate(workload.Template(w.Object), annotationRotation, strconv.Itoa(int(step)))
	return !HasRotationMark(observed.WorkloadOf(ch.Stored(w.Object)), step)
}
