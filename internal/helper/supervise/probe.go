package supervise

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// firstAnswerTimeout is well within the timeout of a probe.
const firstAnswerTimeout = 5 * time.Second

// Probe answers /readyz as the replica's API server does. The kubelet cannot ask that itself,
// because it has no credentials, which k0s and k3s require.
//
// Until the server has first been ready, a request waits for it. The kubelet thus sees the pod
// ready at once, and not at its next probe.
func Probe(guest *kube.Guest) http.Handler {
	var started atomic.Bool
	began := time.Now()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		var err error
		waiting, cancel := context.WithTimeout(r.Context(), firstAnswerTimeout)
		defer cancel()
		interval := 50 * time.Millisecond
		if time.Since(began) > kube.UsualStart {
			interval = 250 * time.Millisecond
		}
		loop.Until(waiting, interval, func() bool {
			err = guest.Ready(r.Context())
			return err == nil || started.Load()
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		started.Store(true)
		fmt.Fprintln(w, "ok")
	})
	return mux
}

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
		if !loop.Sleep(ctx, 200*time.Millisecond) {
			return
		}
	}
}

// AwaitSocket reports whether a Unix socket came to take connections before ctx ended.
func AwaitSocket(ctx context.Context, path string) bool {
	return loop.Until(ctx, 25*time.Millisecond, func() bool {
		conn, err := net.Dial("unix", path)
		return err == nil && conn.Close() == nil
	})
}
