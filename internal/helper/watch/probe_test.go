package watch

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/milestone"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func checkedServer(t *testing.T, guest *kube.Guest, began time.Time) *Server {
	s := &Server{Guest: guest, Judge: &health.Judge{}, SharedDir: t.TempDir(), Update: func(func(*protocol.Report)) {}}
	s.launched.Store(&began)
	s.datastore.Store(&datastoreState{})
	s.checkHealth(t.Context())
	return s
}

func TestTheProbeFollowsTheAPIServer(t *testing.T) {
	answer := func(s *Server) string {
		recorded := httptest.NewRecorder()
		waiting, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		s.Probe().ServeHTTP(recorded, httptest.NewRequestWithContext(waiting, http.MethodGet, "/readyz", nil))
		return fmt.Sprint(recorded.Code, " ", recorded.Body)
	}
	ht.Equal(t, answer(checkedServer(t, &kube.Guest{Kubeconfig: "not-written-yet"}, time.Now())), "503 it has not started\n")

	api := ht.NewAPI(t)
	s := checkedServer(t, api.Guest, time.Now())
	api.Refuse("GET /readyz", apierrors.NewServiceUnavailable("[+]ping ok [-]etcd failed: reason withheld"))
	ht.Equal(t, answer(s), "200 ok\n")
	s.verdict.Store(&verdict{at: time.Now().Add(-time.Minute)}) // The health check is stuck.
	ht.Equal(t, answer(s), "503 these checks fail: etcd\n")
}

func TestOtherProgramsStartEarlyOnlyWhileTheStartIsQuick(t *testing.T) {
	api := ht.NewAPI(t)
	released := func(guest *kube.Guest, since time.Duration) bool {
		return milestone.ServerAnswers.Reached(checkedServer(t, guest, time.Now().Add(-since)).SharedDir)
	}
	ht.Equal(t, []bool{released(&kube.Guest{Kubeconfig: "not-written-yet"}, 0), released(api.Guest, time.Hour)}, []bool{false, true})
	api.Refuse("GET /readyz", apierrors.NewServiceUnavailable("starting"))
	ht.Equal(t, []bool{released(api.Guest, 0), released(api.Guest, time.Minute)}, []bool{true, false})
}
