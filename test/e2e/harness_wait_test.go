package e2e

import (
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"
)

const pollInterval = 500 * time.Millisecond

// patience is long because several clusters may be booting on two cores.
var patience = flag.Duration("patience", 5*time.Minute, "how long to wait for each step")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// poll returns nil as soon as check does, or else check's last error.
func poll(check func() error) error {
	deadline := time.Now().Add(*patience)
	for {
		err := check()
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("after %s: %w", *patience, err)
		}
		time.Sleep(pollInterval)
	}
}

// eventually fails the test unless check comes to return nil.
func eventually(t testing.TB, what string, check func() error) {
	t.Helper()
	began := time.Now()
	if err := poll(check); err != nil {
		t.Fatalf("gave up waiting until %s %v", what, err)
	}
	if _, timed := t.(*testing.B); !timed && time.Since(began) > time.Second {
		t.Logf("%s: %s", time.Since(began).Round(time.Second), what)
	}
}

// consistently fails the test if check returns an error at any time in the period.
func consistently(t testing.TB, period time.Duration, what string, check func() error) {
	t.Helper()
	for began := time.Now(); time.Since(began) < period; time.Sleep(2 * time.Second) {
		if err := check(); err != nil {
			t.Fatalf("expected that %s, but after %s: %v", what, time.Since(began).Round(time.Second), err)
		}
	}
}

// keepRequesting makes requests in the background, as a client that retries once.
// The function that it returns stops it, and fails the test if both tries of any request failed.
func keepRequesting(t testing.TB, request func() error) (stop func()) {
	return requestInBackground(t, true, request)
}

// keepRequestingWithoutRetry is keepRequesting for a client that must see no failure at all.
func keepRequestingWithoutRetry(t testing.TB, request func() error) (stop func()) {
	return requestInBackground(t, false, request)
}

func requestInBackground(t testing.TB, retry bool, request func() error) (stop func()) {
	var (
		requests, retries int
		failures          []string
		done              = make(chan struct{})
		running           sync.WaitGroup
	)
	running.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(200 * time.Millisecond):
			}
			requests++
			first := request()
			if first == nil {
				continue
			}
			if !retry {
				failures = append(failures, fmt.Sprintf("%s: %v", time.Now().Format(time.TimeOnly), first))
				continue
			}
			retries++
			time.Sleep(time.Second) // as long as client-go waits after a dropped connection
			if err := request(); err != nil {
				failures = append(failures, fmt.Sprintf("%s: %v; then %v", time.Now().Format(time.TimeOnly), first, err))
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(done)
		running.Wait()
		t.Logf("%d requests, %d retried, %d failed", requests, retries, len(failures))
		if requests == 0 {
			t.Error("no request was made")
		}
		for _, failure := range failures[:min(len(failures), 5)] {
			t.Errorf("a request failed at %s", failure)
		}
	})
	t.Cleanup(stop)
	return stop
}
