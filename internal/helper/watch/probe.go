package watch

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

const (
	// firstAnswerTimeout is well within the timeout of a probe.
	firstAnswerTimeout = 5 * time.Second

	// verdictLifetime is longer than the health check's interval, so probes cause no requests of their own.
	verdictLifetime = idleInterval + time.Second
)

// A verdict says why the API server was not ready at some time.
type verdict struct {
	err error
	at  time.Time
}

// Probe answers /readyz as the replica's API server does. The kubelet cannot ask that itself,
// because it has no credentials, which k0s and k3s require.
//
// Until the server has first been ready, a request waits for it. The kubelet thus sees the pod
// ready at once, and not at its next probe.
func (s *Server) Probe() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		waiting, cancel := context.WithTimeout(r.Context(), firstAnswerTimeout)
		defer cancel()
		loop.Until(waiting, 10*time.Millisecond, s.wasReady.Load)

		// The health check may be held up by another program, which must not take the API out of service.
		err := kube.ErrNotStarted
		if last := s.verdict.Load(); last != nil && time.Since(last.at) < verdictLifetime {
			err = last.err
		} else if last != nil {
			err = s.Guest.Ready(r.Context())
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}
