package reconcile

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
)

// These are the times after which Crossplane requeues the composite. A watch usually triggers a
// reconcile sooner, but Crossplane drops watch events when there are many, and then sets the
// condition Responsive to false.
const (
	immediateTTL = time.Second
	waitingTTL   = 10 * time.Second
	unwatchedTTL = 30 * time.Second
	restingTTL   = 10 * time.Minute
)

// requeueAfter returns when Crossplane is to call again if nothing happens before. waiting is set
// if the cluster is on its way to being ready.
func requeueAfter(in component.Input, results []component.Result, waiting bool) time.Duration {
	ttl := restingTTL
	if waiting {
		ttl = waitingTTL
	}
	if in.Host.Composite.Conditions.IsFalse("Responsive") {
		ttl = min(ttl, unwatchedTTL)
	}
	for _, result := range results {
		if result.RequeueNow {
			return immediateTTL
		}
		if !result.RequeueAt.IsZero() {
			ttl = min(ttl, max(result.RequeueAt.Sub(in.Now).Round(time.Minute), waitingTTL))
		}
	}
	return ttl
}
