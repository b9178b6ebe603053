package rollout

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// lacksHelper reports whether a running workload is from before its pods had a helper.
// The function cannot instruct such pods or hear from them, so it restarts them once.
func lacksHelper(w component.Workload, live observed.Workload) bool {
	const key = podspec.AnnotationHelperConfig
	return live.Exists() && live.Template.Annotations[key] == "" && w.Template().Annotations[key] != ""
}

// whySpared says why a workload that lacks a helper is not restarted, or returns "".
func (ch Chooser) whySpared(w component.Workload) string {
	if !w.LosesData || ch.Cluster.Hibernate {
		return ""
	}
	if live := ch.Stored(w.Object).Workload(); !lacksHelper(w, live) || ch.restartAsked(live) {
		return ""
	}
	return w.Title + " runs a release that is no longer supported, and was not restarted because its data is ephemeral. " +
		"Copy out what you need, then set spec.restartedAt to any new value, which restarts it with no data"
}
