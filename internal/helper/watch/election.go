package watch

import (
	"cmp"
	"context"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// A leaseReleaser frees the Leases of the replica's former pod, once. It begins in the warm-up, because
// a program that finds its Lease held looks again only two to four seconds later.
type leaseReleaser struct {
	*Server
	isDone   bool
	errorLog loop.ErrorLog
}

func (r *leaseReleaser) step(ctx context.Context) time.Duration {
	if r.isDone {
		return time.Hour
	}
	ready := r.session.Load()
	current := cmp.Or(ready, r.warmUp.Load())
	if current == nil {
		return r.sessionInterval()
	}
	err := r.Pod.ReleaseFormer(ctx, current.client)
	if r.isDone = err == nil; ready == nil {
		return r.sessionInterval() // An API server that is warming up refuses some requests.
	}
	r.errorLog.Warn("Cannot release the Leases of this replica's former pod", err)
	return untilBeat()
}
