package access

import (
	"regexp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// excludesLogs matches the labels and annotations with which a pod opts out of the common log collectors.
var excludesLogs = regexp.MustCompile(`^(fluentbit\.io|vector\.dev|splunk\.com|sumologic\.com)/exclude|^co\.elastic\.logs[^/]*/(enabled|exclude)|^ad\.datadoghq\.com/.*exclude$`)

// sealAudit removes the tenant's settings that could defeat an enforced audit log. Those are a policy
// of the tenant's own, limits or a grace period too small for the sidecar to print every event, and
// labels or annotations that hide the sidecar's output from the host's log collector.
func sealAudit(e *spec.Editor) {
	if e.Enforces("audit") {
		e.Drop("audit.policy") // A platform that enforces no policy has chosen the default one.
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
