package e2e

import (
	"fmt"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A ledger is a client that writes numbered ConfigMaps, each after the last was acknowledged.
type ledger struct {
	mu sync.Mutex

	// Acknowledged has the time of each entry.
	Acknowledged []time.Time
}

func ledgerEntry(number int) *corev1.ConfigMap {
	entry := &corev1.ConfigMap{ObjectMeta: named("default", fmt.Sprintf("ledger-%05d", number)), Data: map[string]string{"debit": fmt.Sprint(number), "credit": fmt.Sprint(number)}}
	entry.Labels = map[string]string{"ledger": "yes"}
	return entry
}

// keepWriting goes on through errors, until it is stopped.
func (l *ledger) keepWriting(t testing.TB, guest *kube) (stop func()) {
	stopped := make(chan struct{})
	var writing sync.WaitGroup
	writing.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(200 * time.Millisecond):
			}
			if client.IgnoreAlreadyExists(guest.Create(ctx, ledgerEntry(l.before(time.Now())))) == nil {
				l.mu.Lock()
				l.Acknowledged = append(l.Acknowledged, time.Now())
				l.mu.Unlock()
			}
		}
	})
	stop = sync.OnceFunc(func() { close(stopped); writing.Wait() })
	t.Cleanup(stop)
	return stop
}

// before counts the entries that were acknowledged by some time.
func (l *ledger) before(moment time.Time) (count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for count < len(l.Acknowledged) && !l.Acknowledged[count].After(moment) {
		count++
	}
	return count
}

// expectIn requires a guest to have every entry up to some time, and no entry without all before it.
// It returns how many entries there are.
func (l *ledger) expectIn(t testing.TB, guest *kube, until time.Time) int {
	t.Helper()
	var entries corev1.ConfigMapList
	eventually(t, "the ledger is read", func() error { return guest.List(ctx, &entries, client.MatchingLabels{"ledger": "yes"}) })
	for i, entry := range entries.Items {
		if want := ledgerEntry(i); entry.Name != want.Name || fmt.Sprint(entry.Data) != fmt.Sprint(want.Data) {
			t.Fatalf("entry %d of the ledger is %s with %v", i, entry.Name, entry.Data)
		}
	}
	if want := l.before(until); len(entries.Items) < want || want == 0 {
		t.Fatalf("the guest has %d entries, and %d were acknowledged by %s", len(entries.Items), want, until)
	}
	return len(entries.Items)
}
