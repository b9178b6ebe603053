package rollout

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// lacksHelper reports whether a running workload is from before its pods had a helper.
// The function cannot instruct such pods or hear from them, so it restarts them once.
func lacksHelper(w workload.Workload, live observed.Workload) bool {
	return live.Exists() && podAnnotation(live, inpod.AnnotationOrders) == "" && workload.Template(w.Object).Annotations[inpod.AnnotationOrders] != ""
}

// spared says why a workload that lacks a helper is not restarted, or returns "".
func (ch Chooser) spared(w workload.Workload) string {
	if !w.LosesData || ch.Cluster.Hibernate {
		return ""
	}
	if live := observed.WorkloadOf(ch.Stored(w.Object)); !lacksHelper(w, live) || ch.restartAsked(live) {
		return ""
	}
	return w.Title + " runs a release that is no longer supported, and was not restarted because its data is ephemeral. " +
		"Copy out what you need, then set spec.restartedAt to any new value, which restarts it with no data"
}
