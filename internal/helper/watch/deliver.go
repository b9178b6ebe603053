package watch

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
)

const (
	// resyncInterval is how long a change to an applied object in the guest may last.
	resyncInterval = 5 * time.Minute

	// earlyTimeout keeps a webhook that does not answer during the warm-up from delaying the first pass.
	earlyTimeout = 2 * time.Second

	firstRetry = time.Second
	lastRetry  = 30 * time.Second

	// A pass that fails as a whole is reported only after a grace period. Lagging behind another
	// replica is normal, because one that cannot watch the bundle has to wait for its kubelet.
	failureGrace = 15 * time.Second
	behindGrace  = 5 * time.Minute
)

// A deliverer decides when the bundle is applied.
type deliverer struct {
	*Server
	applier stacks.Applier

	// These are the bundle and the session of the last pass.
	guest       protocol.Guest
	lastSession *session

	// appliedEarly is set once nothing is left to do in the warm-up.
	appliedEarly bool

	next, nextFull time.Time
	retry          time.Duration
	failingSince   time.Time
}

func (d *deliverer) step(ctx context.Context) time.Duration {
	current := d.session.Load()
	if current == nil {
		d.applyEarly(ctx)
		return d.sessionInterval()
	}
	if current.warmUp != nil && current.warmUp == d.lastSession {
		d.lastSession = current // What was applied early is still there.
	}
	bundle, err := d.Bundles.latest()
	if err != nil {
		d.warn("bundle", "nothing is applied to the guest: "+quote.Text(err.Error()))
		return idleInterval
	}
	d.warn("bundle", "")

	d.forgetIfStale(current, bundle)
	if !reflect.DeepEqual(bundle.Guest, d.guest) {
		d.next, d.retry, d.failingSince = time.Time{}, 0, time.Time{}
	}
	if time.Now().Before(d.next) {
		d.Bundles.await(ctx, min(time.Until(d.next), untilBeat()))
		return 0
	}
	d.guest, d.lastSession = bundle.Guest, current

	if d.deliver(ctx, current, bundle) {
		d.retry, d.next = 0, d.nextFull
	} else {
		d.retry = min(max(2*d.retry, firstRetry), lastRetry)
		d.next = time.Now().Add(d.retry)
	}
	d.hasPassed.Store(true)
	debug.FreeOSMemory() // large manifests take many times the helper's idle memory
	return 0
}

// applyEarly uses the time in which the API server warms up. Whatever fails now is left to the first pass.
func (d *deliverer) applyEarly(ctx context.Context) {
	warmUp := d.warmUp.Load()
	if warmUp == nil || (warmUp == d.lastSession && d.appliedEarly) {
		return
	}
	bundle, err := d.Bundles.latest()
	if err != nil {
		return
	}
	d.forgetIfStale(warmUp, bundle)
	d.guest, d.lastSession = bundle.Guest, warmUp
	ctx, cancel := context.WithTimeout(ctx, earlyTimeout)
	defer cancel()
	d.appliedEarly = d.applier.ApplyEarly(ctx, warmUp.client, bundle)
}

// forgetIfStale makes the next pass send everything if the guest may have lost some of it. An API
// server that was down may have come back with other data.
func (d *deliverer) forgetIfStale(current *session, bundle *configfile.Bundle) {
	if current != d.lastSession || bundle.Lineage != d.guest.Lineage || time.Now().After(d.nextFull) {
		d.applier.Forget()
		d.next, d.nextFull = time.Time{}, time.Now().Add(resyncInterval)
	}
}

// deliver makes one pass, and returns whether nothing is left to do.
func (d *deliverer) deliver(ctx context.Context, current *session, bundle *configfile.Bundle) bool {
	result, err := d.applier.Apply(ctx, current.client, bundle)
	if ctx.Err() != nil || d.session.Load() != current {
		return false // the errors come from the API server being down, not from the manifests
	}
	if err != nil {
		d.failed(bundle, err)
		return false
	}
	d.failingSince = time.Time{}
	d.Update(func(r *protocol.Report) { r.Stacks, r.Pruning, r.KeepsMetricsAPI = result.Stacks, result.Pruning, true })
	return !slices.ContainsFunc(result.Stacks, func(r protocol.StackReport) bool { return r.Failed > 0 })
}

func (d *deliverer) failed(bundle *configfile.Bundle, err error) {
	if d.failingSince.IsZero() {
		d.failingSince = time.Now()
		slog.Info("Cannot apply the bundle yet", "error", err)
	}
	if lasted := time.Since(d.failingSince); lasted < failureGrace || errors.Is(err, stacks.ErrBehind) && lasted < behindGrace {
		return
	}
	var reports []protocol.StackReport
	for _, stack := range bundle.Stacks {
		reports = append(reports, protocol.StackReport{Name: stack.Name, Revision: stack.Revision, Failed: 1, Errors: []string{quote.Text(err.Error())}})
	}
	d.Update(func(r *protocol.Report) { r.Stacks, r.KeepsMetricsAPI = reports, true })
}
