package rollout

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// predatesHelper reports whether a running workload's pods have no helper, although the desired
// template has one. The function can neither configure such pods nor get reports from them, so it
// restarts them once.
func predatesHelper(w component.Workload, live observed.Workload) bool {
	const key = podspec.AnnotationHelperConfig
	return live.Exists() && live.Template.Annotations[key] == "" && w.Template().Annotations[key] != ""
}

// whyNotRestarted explains why a workload without a helper is left running, which is the case if a
// restart would lose its data. It returns "" for any other workload.
func (ch Chooser) whyNotRestarted(w component.Workload) string {
	if !w.LosesData || ch.Cluster.Hibernate {
		return ""
	}
	if live := ch.Stored(w.Object).Workload(); !predatesHelper(w, live) || ch.restartRequested(live) {
		return ""
	}
	return w.Title + " runs a release that is no longer supported, and was not restarted because its data is ephemeral. " +
		"Copy out what you need, then set spec.restartedAt to any new value, which restarts it with no data"
}
