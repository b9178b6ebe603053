package reconcile

import (
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// statusPrecondition returns the resourceVersion that the composite must have when Crossplane writes its
// status, or nothing if any will do.
//
// Crossplane often begins a reconcile before its cache has the conditions that it has just written. It
// would write the old ones back, Ready among them, and then the new ones. That triggers the next
// reconcile, which does the same. A conflict ends the stale reconcile instead.
func statusPrecondition(host *observed.Host, desired map[string]component.Resource) string {
	// If resources come or go, Crossplane's own write of the references changes the resourceVersion.
	if !sets.KeySet(desired).Equal(sets.KeySet(maps.Collect(host.AllComposed("")))) {
		return ""
	}
	return host.Composite.ResourceVersion
}

// steadyMessages keeps the message of a condition that was Starting a moment ago and still is. Each new
// message costs two reconciles, while the pods need the processors.
func steadyMessages(conditions []Condition, before observed.Conditions, now time.Time) {
	for i, c := range conditions {
		last := before.Get(c.Type)
		// A time that lies ahead comes from a wrong clock, and must not keep a message for long.
		if age := now.Sub(last.LastTransitionTime.Time); c.Reason == condition.Starting && last.Reason == c.Reason && age > 0 && age < waitingTTL {
			conditions[i].Message = last.Message
		}
	}
}
