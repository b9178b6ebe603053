package supervise

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// Probe answers /readyz as the replica's API server does. Neither k0s nor k3s
// tells the kubelet, which has no credentials.
func Probe(guest *kube.Guest) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := guest.Ready(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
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
