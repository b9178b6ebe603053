package follower

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const pod = "/registry/pods/a/b"

func inBubble(t *testing.T, test func(*testing.T, *run)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := newRun(t, nil)
		time.Sleep(10 * time.Second)
		test(t, r)
	})
}

func (r *run) podAt(at time.Time) string {
	found, _, err := r.restore(r.store, protocol.FormatMoment(at))
	ht.Must(r.t, err)
	return found[pod]
}

func (r *run) latestPod() string {
	found, _, err := r.restore(r.store, "")
	ht.Must(r.t, err)
	return found[pod]
}

func TestAnIdleClusterUploadsAndReportsNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		before := *r.report.Load()
		time.Sleep(2 * time.Hour)
		ht.Equal(t, []any{r.writes.Load(), before.Following, *r.report.Load()}, []any{int32(1), true, before})

		// The next change shows that the quiet hours are covered.
		quiet := time.Now().Add(-time.Hour)
		r.put(pod, "1")
		time.Sleep(2*checkInterval + time.Second)
		ht.Equal(t, []string{r.podAt(quiet), r.latestPod()}, []string{"", "1"})
		ht.Equal(t, *r.report.Load(), before)
	})
}

func TestNewKeysBeginAChainWhereTheLastOneEnds(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		r.put(pod, "old key")
		time.Sleep(time.Second)
		before := time.Now()
		ht.Write(t, filepath.Join(r.dir, "keys/etcd-ca.crt"), "1")
		ht.Write(t, filepath.Join(r.dir, "state/startedVersion"), "v1.35.0")
		time.Sleep(checkInterval + time.Second)
		r.put(pod, "new key")
		time.Sleep(protocol.MaxLag)

		for at, want := range map[string][]string{protocol.FormatMoment(before): {"old key", "0", ""}, "": {"new key", "1", "v1.35.0"}} {
			found, backup, err := r.restore(r.store, at)
			ht.Must(t, err)
			ht.Equal(t, []string{found[pod], string(backup.Keys["etcd-ca.crt"]), string(backup.Record["startedVersion"])}, want)
		}
		ht.Equal(t, []int{len(r.chains()), len(r.report.Load().Gaps)}, []int{2, 0})
	})
}

func TestAChangeToTheRecordReachesTheChain(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		ht.Write(t, filepath.Join(r.dir, "state/joinRevocations"), "1")
		time.Sleep(protocol.MaxLag)
		_, backup, err := r.restore(r.store, "")
		ht.Must(t, err)
		ht.Equal(t, []any{string(backup.Record["joinRevocations"]), len(r.chains())}, []any{"1", 1})
	})
}

func TestAFullBucketIsReportedAndLosesNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		r.fault.Store(int32(refuses))
		written := time.Now()
		r.put(pod, "1")
		time.Sleep(time.Minute)
		r.put(pod, "2")
		time.Sleep(time.Minute)
		report := r.report.Load()
		ht.Equal(t, []any{report.Following, report.BehindSince.Equal(written), report.Cause}, []any{false, true, "cannot store them: the bucket is full"})

		r.fault.Store(int32(stores))
		time.Sleep(lastRetry + 2*time.Second)
		ht.Equal(t, []any{r.report.Load().Following, r.podAt(written.Add(30 * time.Second)), r.latestPod(), len(r.chains())}, []any{true, "1", "2", 1})
	})
}

func TestTheSpoolIsBoundedWhileTheBucketIsAway(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		r.fault.Store(int32(refuses))
		began, value := time.Now(), make([]byte, 64<<10)
		for range 2 * testSpool / len(value) {
			rand.Read(value)
			r.put(pod, string(value))
			time.Sleep(time.Second)
		}
		time.Sleep(protocol.MaxLag)
		ht.Equal(t, r.report.Load().BehindSince.Equal(began), true)

		r.fault.Store(int32(stores))
		time.Sleep(protocol.MaxLag)
		total := 0
		for _, content := range r.store.clone().files {
			total += len(content)
		}
		report := r.report.Load()
		ht.Equal(t, []any{r.latestPod() == string(value), total < 3*testSpool/2, report.Following, len(report.Gaps)}, []any{true, true, true, 1})
	})
}

func TestADatastoreThatHasGoneBackGetsANewChain(t *testing.T) {
	for _, writes := range []int{1, 100} {
		t.Run(fmt.Sprint(writes, " writes since"), func(t *testing.T) {
			inBubble(t, func(t *testing.T, r *run) {
				r.put("/registry/pods/a/lost", "1")
				time.Sleep(protocol.MaxLag)
				m := r.model
				m.do(func() { m.down, m.log, m.pulse = true, m.log[:2], 0 })
				for range writes {
					r.put(pod, "after")
				}
				time.Sleep(time.Second)
				m.do(func() { m.down = false })
				time.Sleep(protocol.MaxLag)
				found, _, err := r.restore(r.store, "")
				ht.Must(t, err)
				ht.Equal(t, found, objects{keyspace.FirstObject: "first", pod: "after"})
			})
		})
	}
}

func TestAFollowerThatIsStoppedStoresItsLastChanges(t *testing.T) {
	inBubble(t, func(t *testing.T, r *run) {
		r.put(pod, "last")
		time.Sleep(100 * time.Millisecond)
		r.stop(false)
		time.Sleep(time.Second)
		ht.Equal(t, r.latestPod(), "last")
	})
}

func TestABusyClusterGetsAChainEachDayAndKeepsTheLastDays(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r, began := newRun(t, nil), time.Now()
		for day := range 4 {
			time.Sleep(time.Hour)
			r.put(pod, fmt.Sprint(day))
			time.Sleep(23 * time.Hour)
		}
		time.Sleep(time.Hour)
		report := r.report.Load()
		ht.Equal(t, []any{len(r.chains()), report.Restorable.From.Sub(began).Round(time.Hour), len(report.Gaps)}, []any{3, 48 * time.Hour, 0})
		ht.Equal(t, r.podAt(began.Add(60*time.Hour)), "2")
	})
}
