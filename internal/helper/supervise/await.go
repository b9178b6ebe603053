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
	dialer := net.Dialer{Timeout: time.Second}
	for attempt := 0; len(endpoints) > 0; attempt++ {
		if endpoint, err := url.Parse(endpoints[attempt%len(endpoints)]); err == nil {
			if conn, err := dialer.DialContext(ctx, "tcp", endpoint.Host); err == nil {
				conn.Close()
				return
			}
		}
		if attempt == 0 {
			slog.Info("Waiting for etcd")
		}
		if !loop.Sleep(ctx, 50*time.Millisecond) {
			return
		}
	}
}

// AwaitSocket reports whether a Unix socket came to take connections before ctx ended.
func AwaitSocket(ctx context.Context, path string) bool {
	return loop.Until(ctx, 10*time.Millisecond, func() bool {
		conn, err := net.Dial("unix", path)
		return err == nil && conn.Close() == nil
	})
}
