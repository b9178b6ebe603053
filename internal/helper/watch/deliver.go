package watch

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/orders"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
)

const (
	// drift is how long a change to an applied object in the guest may last.
	drift = 5 * time.Minute

	firstRetry = time.Second
	lastRetry  = 30 * time.Second

	// A pass that fails as a whole is reported only if that lasts. Lagging behind
	// another replica is usual, as each kubelet updates the bundle in its own time.
	failingLasts = 15 * time.Second
	behindLasts  = 5 * time.Minute
)

// A deliverer decides when the bundle is applied.
type deliverer struct {
	*Server
	applier stacks.Applier

	// The last pass had these.
	guest protocol.Guest
	spell *api

	next, nextFull time.Time
	retry          time.Duration
	failingSince   time.Time
}

func (d *deliverer) step(ctx context.Context) time.Duration {
	current := d.api.Load()
	if current == nil {
		return closely
	}
	bundle, err := orders.ReadBundle(d.BundleDir)
	if err != nil {
		d.warn("bundle", "nothing is applied to the guest: "+quote.Text(err.Error()))
		return atRest
	}
	d.warn("bundle", "")

	// An API server that was away may have come back with other data.
	if current != d.spell || bundle.Lineage != d.guest.Lineage || time.Now().After(d.nextFull) {
		d.applier.Forget()
		d.next, d.nextFull = time.Time{}, time.Now().Add(drift)
	}
	if !reflect.DeepEqual(bundle.Guest, d.guest) {
		d.next, d.retry, d.failingSince = time.Time{}, 0, time.Time{}
	}
	if time.Now().Before(d.next) {
		return time.Second
	}
	d.guest, d.spell = bundle.Guest, current

	if d.deliver(ctx, current, bundle) {
		d.retry, d.next = 0, d.nextFull
	} else {
		d.retry = min(max(2*d.retry, firstRetry), lastRetry)
		d.next = time.Now().Add(d.retry)
	}
	debug.FreeOSMemory() // large manifests take many times what the helper needs at rest
	return time.Second
}

// deliver makes one pass, and returns whether nothing is left to do.
func (d *deliverer) deliver(ctx context.Context, current *api, bundle *orders.Bundle) bool {
	result, err := d.applier.Apply(ctx, current.client, bundle)
	if ctx.Err() != nil || d.api.Load() != current {
		return false // the API server's absence is not the manifests' fault
	}
	if err != nil {
		d.failed(bundle, err)
		return false
	}
	d.failingSince = time.Time{}
	d.Update(func(r *protocol.Report) { r.Stacks, r.Pruning = result.Stacks, result.Pruning })
	return !slices.ContainsFunc(result.Stacks, func(r protocol.StackReport) bool { return r.Failed > 0 })
}

func (d *deliverer) failed(bundle *orders.Bundle, err error) {
	if d.failingSince.IsZero() {
		d.failingSince = time.Now()
		slog.Info("Cannot apply the bundle yet", "error", err)
	}
	if lasted := time.Since(d.failingSince); lasted < failingLasts || errors.Is(err, stacks.ErrBehind) && lasted < behindLasts {
		return
	}
	var reports []protocol.StackReport
	for _, stack := range bundle.Stacks {
		reports = append(reports, protocol.StackReport{Name: stack.Name, Revision: stack.Revision, Failed: 1, Errors: []string{quote.Text(err.Error())}})
	}
	d.Update(func(r *protocol.Report) { r.Stacks = reports })
}
