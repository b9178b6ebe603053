package watch

import (
	"path/filepath"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/election"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	ourObject     = "/api/v1/namespaces/default/configmaps/ours"
	tenantsObject = "/api/v1/namespaces/default/configmaps/tenants"
)

// A startingReplica runs the health check and the deliverer one step at a time.
type startingReplica struct {
	*deliverer
	t      *testing.T
	api    *ht.API
	report protocol.Report
}

// newStartingReplica returns a replica whose API server answers, but is not ready.
func newStartingReplica(t *testing.T) *startingReplica {
	dir := ht.Dir(t, map[string]string{
		"system.json":    `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "ours"}}`,
		"manifests.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "tenants"}}`,
		protocol.GuestFile: `{"version": 1, "stacks": [
			{"name": "system", "file": "system.json", "revision": 1}, {"name": "m", "file": "manifests.json", "revision": 1}]}`,
	})
	ht.Must(t, (&history.History{Running: true}).Write(history.File(dir)))
	r := &startingReplica{t: t, api: ht.NewAPI(t)}
	r.deliverer = &deliverer{Server: &Server{
		Guest: r.api.Guest, Judge: &health.Judge{}, SharedDir: dir, Bundles: &Bundles{Dir: dir, arrived: make(chan struct{})},
		Update: func(change func(*protocol.Report)) { change(&r.report) },
	}}
	close(r.Bundles.arrived) // No step waits for a new bundle.
	r.datastore.Store(&datastoreState{writable: true})
	r.api.Refuse("GET /readyz", apierrors.NewServiceUnavailable("starting"))
	return r
}

func (r *startingReplica) takeTurns() {
	r.checkHealth(r.t.Context())
	r.step(r.t.Context())
}

func (r *startingReplica) becomeReady() {
	r.api.Refuse("GET /readyz", nil)
	r.takeTurns()
}

func (r *startingReplica) holds() []bool {
	return []bool{r.api.Get(ourObject) != nil, r.api.Get(tenantsObject) != nil}
}

func TestOurOwnObjectsAreAppliedOnceWhileTheAPIServerWarmsUp(t *testing.T) {
	r := newStartingReplica(t)
	r.takeTurns()
	ht.Equal(t, r.holds(), []bool{true, false})
	ht.Equal(t, r.report.Stacks, nil)

	applied := r.api.Get(ourObject).GetResourceVersion()
	r.becomeReady()
	ht.Equal(t, r.holds(), []bool{true, true})
	ht.Equal(t, r.api.Get(ourObject).GetResourceVersion(), applied)
	ht.Equal(t, r.report.Stacks, []protocol.StackReport{{Name: "system", Revision: 1}, {Name: "m", Revision: 1}})
}

func TestWhatAWarmingAPIServerRefusesIsAppliedWhenItIsReady(t *testing.T) {
	r := newStartingReplica(t)
	r.api.Refuse("PATCH "+ourObject, apierrors.NewServiceUnavailable("not yet ready to handle request"))
	r.takeTurns()
	ht.Equal(t, r.holds(), []bool{false, false})

	r.api.Refuse("PATCH "+ourObject, nil)
	r.becomeReady()
	ht.Equal(t, r.holds(), []bool{true, true})
}

func TestAnEarlyApplyDoesNotCountIfTheAPIServerHasBeenDownSince(t *testing.T) {
	r := newStartingReplica(t)
	r.takeTurns()
	applied := r.api.Get(ourObject).GetResourceVersion()

	r.Guest = &kube.Guest{Kubeconfig: filepath.Join(t.TempDir(), "absent")}
	r.checkHealth(t.Context())
	r.Guest = r.api.Guest
	r.becomeReady()
	ht.Equal(t, r.api.Get(ourObject).GetResourceVersion() != applied, true)
}

func TestAReplicaSaysThatItWorksTogetherWithItsFirstPass(t *testing.T) {
	r := newStartingReplica(t)
	r.api.Refuse("GET /readyz", nil)
	r.takeTurns()
	ht.Equal(t, r.report.Problems, []protocol.Problem{health.Starting()})
	r.takeTurns()
	ht.Equal(t, r.report.Problems, nil)
}

func TestTheFormerPodsLeaseIsReleasedAsSoonAsTheAPIServerAllows(t *testing.T) {
	const lease = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/kube-controller-manager"
	r := newStartingReplica(t)
	r.Pod = election.Pod{Name: "demo-0", Since: time.Now()}
	r.api.Put(t, lease, `{kind: Lease, spec: {holderIdentity: demo-0_a, renewTime: "2020-01-01T00:00:00.000000Z"}}`)
	r.checkHealth(t.Context())
	releaser := &leaseReleaser{Server: r.Server}

	r.api.Refuse("GET "+lease, apierrors.NewServiceUnavailable("not yet ready to handle request"))
	releaser.step(t.Context())
	r.api.Refuse("GET "+lease, nil)
	releaser.step(t.Context())
	ht.Equal(t, r.api.Writes(""), []string{"PATCH " + lease})

	r.api.Reads()
	releaser.step(t.Context())
	ht.Equal(t, r.api.Reads(), 0)
}

func TestASlowFirstPassDoesNotHideThatTheReplicaWorks(t *testing.T) {
	r := newStartingReplica(t)
	r.api.Refuse("GET /readyz", nil)
	r.checkHealth(t.Context())
	current := r.session.Load()
	current.since = current.since.Add(-firstPassGrace)
	r.checkHealth(t.Context())
	ht.Equal(t, r.report.Problems, nil)
}
