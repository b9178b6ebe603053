package follower

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// slack is how far behind its moment a restore may be. A watch that falls silent is noticed only once
// the pulse has moved on.
const slack = tolerance + pulseInterval

// The store changes only when a file is written. So checking it after each write covers every point
// at which the follower, or its host, can be lost.
func TestWhereverTheFollowerIsCutOffEveryRestoreIsTrue(t *testing.T) {
	t.Parallel()
	var cuts, refusals atomic.Int32
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var mu sync.Mutex
				moments := rand.New(rand.NewPCG(seed, 0))
				began := time.Now()
				r := newRun(t, func(r *run, left *memory) {
					mu.Lock()
					defer mu.Unlock()
					cuts.Add(1)
					r.expectTrue(left, "")
					for range 3 {
						if !r.expectTrueOrRefused(left, began.Add(time.Duration(moments.Int64N(int64(time.Since(began)))))) {
							refusals.Add(1)
						}
					}
				})
				writes := rand.New(rand.NewPCG(seed, 1))
				r.every(func() time.Duration {
					r.write(writes)
					return time.Duration(writes.ExpFloat64() * float64(time.Second))
				})
				r.every(func() time.Duration {
					r.expectReportToBeTrue()
					return 7 * time.Second
				})

				faults := rand.New(rand.NewPCG(seed, 2))
				for range 12 {
					time.Sleep(time.Duration(faults.Int64N(int64(20 * time.Second))))
					r.disturb(faults)
				}
				time.Sleep(time.Minute)
				if report := r.report.Load(); !report.Following {
					t.Errorf("a minute after the last fault, the report is %+v", report)
				}
			})
		})
	}
	t.Logf("checked %d cuts, at which %d of %d moments were refused", cuts.Load(), refusals.Load(), 3*cuts.Load())
	if refusals.Load() == 0 || refusals.Load() > 2*cuts.Load() {
		t.Error("the runs must have gaps, and yet cover much of their time")
	}
}

func (r *run) disturb(random *rand.Rand) {
	m, lasts := r.model, time.Duration(random.Int64N(int64(45*time.Second)))
	switch random.IntN(8) {
	case 0:
		m.do(func() { m.breaks++ })
	case 1:
		m.do(func() { m.stalls++ })
	case 2: // The second break may come while the follower catches up.
		m.do(func() { m.down = true })
		time.Sleep(lasts)
		m.do(func() { m.down = false })
		time.Sleep(lasts / 8)
		m.do(func() { m.breaks++ })
	case 3:
		m.do(func() { m.down = true })
		time.Sleep(lasts)
		m.do(func() { m.down, m.compacted = false, m.revision() })
	case 4, 5:
		r.fault.Store(1 + random.Int32N(int32(storeFaults)-1))
		time.Sleep(2 * lasts)
		if random.IntN(3) == 0 {
			r.stop(true)
			r.start()
		}
		r.fault.Store(int32(stores))
	case 6:
		r.stop(random.IntN(2) == 0)
		r.report.Store(&protocol.FollowerReport{})
		time.Sleep(lasts / 4)
		r.start()
	case 7:
		ht.Write(r.t, filepath.Join(r.dir, "keys/etcd-ca.crt"), fmt.Sprint(random.Int()))
	}
}

// expectTrue requires a restore to give what the datastore had at the restore's moment.
func (r *run) expectTrue(store *memory, at string) {
	found, backup := r.restoreOrTakeOffer(store, at)
	if backup != nil && !r.model.had(found, backup.Moment.Add(-slack), backup.Moment.Add(snapshot.Precision)) {
		r.t.Errorf("a restore of %q from %s gives %v, which the datastore did not have at %s", at, backup.Path, found, backup.Moment)
	}
}

// expectTrueOrRefused reports whether a moment is on offer.
func (r *run) expectTrueOrRefused(store *memory, moment time.Time) bool {
	covered, err := snapshot.Chains{Store: store, Folder: "f1", Owner: "demo"}.Coverage(context.Background())
	if err != nil {
		r.t.Error(err)
	}
	for _, span := range covered {
		if !moment.Before(span.From) && !moment.After(span.To) {
			r.expectTrue(store, protocol.FormatMoment(moment))
			return true
		}
	}
	if _, backup, err := r.restore(store, protocol.FormatMoment(moment)); err == nil {
		r.t.Errorf("%s is restored from %s, though the backup has only %v", moment, backup.Path, covered)
	}
	return false
}

// expectReportToBeTrue requires the store to have every change from before the time that the report vouches for.
func (r *run) expectReportToBeTrue() {
	report := r.report.Load()
	vouched := report.BehindSince
	if report.Following {
		vouched = time.Now().Add(-protocol.MaxLag - time.Second) // A report is up to a second old.
	} else if report.Restorable.From.IsZero() {
		return
	}
	if found, _ := r.restoreOrTakeOffer(r.store.clone(), ""); !r.model.had(found, vouched.Add(-slack), time.Now()) {
		r.t.Errorf("at %s the report is %+v, and the store lacks older changes", time.Now(), report)
	}
}
