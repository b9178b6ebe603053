package reconcile

import (
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// These are the times after which Crossplane requeues the composite. A watch usually triggers a
// reconcile sooner.
const (
	immediateTTL = time.Second
	pollingTTL   = 2 * time.Second
	waitingTTL   = 10 * time.Second
	unwatchedTTL = 30 * time.Second
	restingTTL   = 10 * time.Minute
)

// dropWindow is how long Crossplane's open circuit breaker drops events after one that it has let
// through. That is 30 seconds, which no flag changes, and the rest allows for clocks that differ.
const dropWindow = 35 * time.Second

// requeueAfter returns when Crossplane is to call again if nothing happens before. waiting is set
// if the cluster is on its way to being ready.
func requeueAfter(in component.Input, results []component.Result, due time.Time, waiting bool) time.Duration {
	ttl := restingTTL
	if waiting {
		ttl = waitingTTL
	}
	if slices.ContainsFunc(results, func(result component.Result) bool { return result.RequeueNow }) {
		return immediateTTL
	}
	if !due.IsZero() {
		ttl = min(ttl, max(due.Sub(in.Now).Round(time.Minute), waitingTTL))
	}
	return ttl
}

// breakerTTL makes up for the events that Crossplane drops. After a burst of about 50 updates, which
// creating a cluster can cause, its circuit breaker opens, and the call that follows sees the
// condition Responsive as false. An edit is then dropped like any other event, and is never
// replayed, but a requeue by TTL passes.
//
// Once nothing has been written for dropWindow, the next event passes even though the breaker is
// open. So a cluster is polled only that long, and not for the hour that the condition can stay
// false. unwatchedTTL is for an edit that follows an event which leaves no trace, such as a resync.
func breakerTTL(host *observed.Host, now time.Time) time.Duration {
	conditions := host.Composite.Conditions
	if !conditions.IsFalse("Responsive") {
		return restingTTL
	}
	// Crossplane renews the condition's time at every edit, also one that only removes a field and
	// so leaves the times in managedFields as they were.
	if now.Sub(conditions.Get("Responsive").LastTransitionTime.Time) < dropWindow || now.Sub(host.LastWrite()) < dropWindow {
		return pollingTTL
	}
	return unwatchedTTL
}
