package follower

import (
	"cmp"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// causeLifetime is how long a report keeps its cause. Errors differ in details such as ports, and
// each new report makes Crossplane call the function.
const causeLifetime = time.Minute

// progress collects what the recorder and the uploader have achieved.
type progress struct {
	started time.Time

	mu sync.Mutex

	// recordedUntil is the time up to which every change has gone into the spool.
	recordedUntil time.Time

	covered                     snapshot.Coverage
	readErr, storeErr, pruneErr error

	cause      string
	causeSince time.Time
}

func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *progress) recorded(until time.Time) { p.update(func() { p.recordedUntil = until }) }
func (p *progress) readFailed(err error)     { p.update(func() { p.readErr = err }) }
func (p *progress) storeFailed(err error)    { p.update(func() { p.storeErr = err }) }
func (p *progress) stored(span protocol.Span) {
	p.update(func() { p.covered = p.covered.With(span) })
}

// surveyed takes what a listing of the store has shown. Pieces may have been stored since.
func (p *progress) surveyed(listed snapshot.Coverage, pruneErr error) {
	p.update(func() {
		for _, span := range p.covered {
			if whole := listed.Whole(); span.To.After(whole.To) {
				listed = listed.With(protocol.Span{From: latest(span.From, whole.To), To: span.To})
			}
		}
		p.covered, p.pruneErr = listed, pruneErr
	})
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// report describes the backup. waiting is the time of the oldest change in the spool, if there is one.
func (p *progress) report(waiting, now time.Time) protocol.FollowerReport {
	p.mu.Lock()
	defer p.mu.Unlock()
	gaps := p.covered.Gaps()
	earlier := max(len(gaps)-protocol.MaxGaps, 0)
	report := protocol.FollowerReport{Restorable: p.covered.Whole(), Gaps: gaps[earlier:], EarlierGaps: int32(earlier)} //nolint:gosec // A gap takes a second.
	if p.pruneErr != nil {
		report.PruneError = quote.Text(p.pruneErr.Error())
	}

	safeUntil := cmp.Or(waiting, p.recordedUntil, p.started)
	if now.Sub(safeUntil) <= protocol.MaxLag {
		p.cause = ""
		if report.Following = len(p.covered) > 0; report.Following {
			report.Restorable.To = time.Time{}
		}
		return report
	}
	if err := cmp.Or(p.storeErr, p.readErr); err != nil && (p.cause == "" || now.Sub(p.causeSince) >= causeLifetime) {
		p.cause, p.causeSince = quote.Text(err.Error()), now
	}
	report.BehindSince, report.Cause = safeUntil.UTC().Truncate(time.Second), p.cause
	return report
}
