package supervise

import (
	"context"
	"log/slog"
	"net"
	"net/url"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// AwaitEtcd returns once an endpoint takes connections, or ctx ends. k0s gives up
// on an API server that is slow to start, which would count as a crash.
func AwaitEtcd(ctx context.Context, endpoints []string) {
	if len(endpoints) == 0 {
		return
	}
	slog.Info("Waiting for etcd")
	ctx, connected := context.WithCancel(ctx)
	defer connected()
	// A node drops the packets for a Service that it has no rule for yet, so no attempt waits for the last.
	dialer, began := net.Dialer{Timeout: time.Second}, time.Now()
	for attempt := 0; ctx.Err() == nil; attempt++ {
		go func() {
			if endpoint, err := url.Parse(endpoints[attempt%len(endpoints)]); err == nil {
				if conn, err := dialer.DialContext(ctx, "tcp", endpoint.Host); err == nil {
					conn.Close()
					connected()
				}
			}
		}()
		loop.Sleep(ctx, min(50*time.Millisecond+time.Since(began)/100, time.Second))
	}
}

// AwaitSocket reports whether a Unix socket came to take connections before ctx ended.
func AwaitSocket(ctx context.Context, path string) bool {
	return loop.Until(ctx, 10*time.Millisecond, func() bool {
		conn, err := net.Dial("unix", path)
		return err == nil && conn.Close() == nil
	})
}
