package supervise

import (
	"context"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// A Replica waits for its turn to start the server. The zero value is a control plane's first replica.
type Replica struct{ later bool }

// ReplicaIn returns the replica in a StatefulSet's pod.
func ReplicaIn(pod string) Replica { return Replica{later: !strings.HasSuffix(pod, "-0")} }

// AwaitEtcd returns once an endpoint takes connections, or ctx ends. k0s gives up
// on an API server that is slow to start, which would count as a crash.
func (r Replica) AwaitEtcd(ctx context.Context, endpoints []string) {
	if len(endpoints) > 0 {
		slog.Info("Waiting for etcd")
		r.awaitAny(ctx, endpoints)
	}
}

// AwaitAnother lets the first replica start alone when none is ready. Replicas that start together
// each create the same default objects, and take each other's processors if they share a node.
//
// It returns at once in the first replica. In the others it returns when the API's Service leads to a
// replica, or after limit, so that a first replica which cannot start keeps no other down.
func (r Replica) AwaitAnother(ctx context.Context, serviceURL string, limit time.Duration) {
	if !r.later {
		return
	}
	slog.Info("Waiting for another replica")
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r.awaitAny(ctx, []string{serviceURL})
}

// awaitAny returns once the host of one of the URLs takes connections, or ctx ends.
func (r Replica) awaitAny(ctx context.Context, urls []string) {
	// Each attempt costs several DNS queries, which is worth it only for the replica that users wait for.
	pause := 50 * time.Millisecond
	if r.later {
		pause = 250 * time.Millisecond
	}
	ctx, connected := context.WithCancel(ctx)
	defer connected()
	// A node drops the packets for a Service that it has no rule for yet, so no attempt waits for the last.
	dialer, began := net.Dialer{Timeout: time.Second}, time.Now()
	for attempt := 0; ctx.Err() == nil; attempt++ {
		go func() {
			if endpoint, err := url.Parse(urls[attempt%len(urls)]); err == nil {
				if conn, err := dialer.DialContext(ctx, "tcp", endpoint.Host); err == nil {
					conn.Close()
					connected()
				}
			}
		}()
		loop.Sleep(ctx, min(pause+time.Since(began)/100, time.Second))
	}
}

// AwaitSocket reports whether a Unix socket came to take connections before ctx ended.
func AwaitSocket(ctx context.Context, path string) bool {
	return loop.Until(ctx, 10*time.Millisecond, func() bool {
		conn, err := net.Dial("unix", path)
		return err == nil && conn.Close() == nil
	})
}
