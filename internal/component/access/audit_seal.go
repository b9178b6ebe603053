package access

import (
	"regexp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// excludesLogs matches the labels and annotations with which a pod opts out of the common log collectors.
var excludesLogs = regexp.MustCompile(`^(fluentbit\.io|vector\.dev|splunk\.com|sumologic\.com)/exclude|^co\.elastic\.logs[^/]*/(enabled|exclude)|^ad\.datadoghq\.com/.*exclude$`)

// sealAudit sees to it that the sidecar prints every event, and that its log is collected.
func sealAudit(e *spec.Editor) {
	if e.Enforces("audit") {
		e.Drop("audit.policy") // The default policy is the platform's choice too.
	}
	if !e.TurnsOn("audit") {
		return
	}
	e.KeepLimitsAbove("audit", "50m", "64Mi")

	const gracePeriod = "controlPlane.podTemplate.spec.terminationGracePeriodSeconds"
	if seconds, isSet := tree.Get(e.Spec, gracePeriod).(int64); isSet && seconds < 30 {
		e.LeaveOut(gracePeriod)
	}
	for _, path := range []string{"labels", "annotations", "controlPlane.podTemplate.metadata.labels", "controlPlane.podTemplate.metadata.annotations"} {
		entries, _ := tree.Get(e.Spec, path).(tree.Map)
		e.KeepOnly(path, entries, func(key string) bool { return !excludesLogs.MatchString(key) })
	}
}
