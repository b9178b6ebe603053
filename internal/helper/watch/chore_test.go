package watch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	metricsAPI       = "/apis/apiregistration.k8s.io/v1/apiservices/v1beta1.metrics.k8s.io"
	metricsEndpoints = "/apis/discovery.k8s.io/v1/namespaces/kube-system/endpointslices/metrics"
	apiEndpoints     = "/api/v1/namespaces/default/endpoints/kubernetes"
	apiEndpointSlice = "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices/kubernetes"
)

// A restingReplica has a ready API server, and repeats one step on demand.
type restingReplica struct {
	*Server
	t      *testing.T
	api    *ht.API
	report protocol.Report
	step   func(context.Context) time.Duration
}

func newRestingReplica(t *testing.T, bundle string) *restingReplica {
	r := &restingReplica{t: t, api: ht.NewAPI(t)}
	r.Server = &Server{
		Bundles: &Bundles{Dir: t.TempDir()}, warnings: map[string]string{},
		Update: func(change func(*protocol.Report)) { change(&r.report) },
	}
	r.session.Store(&session{client: r.api.Client})
	r.instruct(bundle)
	return r
}

func (r *restingReplica) instruct(fields string) {
	ht.Write(r.t, filepath.Join(r.Bundles.Dir, protocol.GuestFile), `{"version": 1, `+fields+`}`)
}

// until repeats the step until something holds.
func (r *restingReplica) until(what string, holds func() bool) {
	r.t.Helper()
	ht.Eventually(r.t, what, func() bool { r.step(r.t.Context()); return holds() })
}

// settlesWith repeats the step until something holds, and then until the step makes no request.
func (r *restingReplica) settlesWith(what string, holds func() bool) {
	r.t.Helper()
	r.until(what, holds)
	r.until("the step makes no request after "+what, func() bool { return r.api.Reads()+len(r.api.Writes("")) == 0 })
}

func (r *restingReplica) has(path string) func() bool {
	return func() bool { return r.api.Get(path) != nil }
}

func (r *restingReplica) lacks(path string) func() bool {
	return func() bool { return r.api.Get(path) == nil }
}

func (r *restingReplica) delete(path string) {
	ht.Must(r.t, r.api.Client.REST.Delete().AbsPath(path).Do(r.t.Context()).Error())
}

func (r *restingReplica) hasPort(port int) func() bool {
	return func() bool {
		text, _ := r.api.Get(apiEndpoints).MarshalJSON()
		return strings.Contains(string(text), fmt.Sprintf(`"port":%d`, port))
	}
}

// endsItsWatches requires that no watch delays the shutdown of the API server.
func (r *restingReplica) endsItsWatches() {
	r.t.Helper()
	r.session.Store(nil)
	r.until("the watches have ended", func() bool { return r.api.Watches() == 0 })
}

func (r *restingReplica) serveMetrics(ready bool) {
	r.api.Put(r.t, metricsEndpoints, fmt.Sprintf(`{kind: EndpointSlice, metadata: {labels: {kubernetes.io/service-name: ours}}, endpoints: [{conditions: {ready: %t}}]}`, ready))
}

func newMetricsReplica(t *testing.T) *restingReplica {
	r := newRestingReplica(t, `"metricsAPI": {"service": "ours"}`)
	r.step = (&metricsKeeper{Server: r.Server}).step
	return r
}

func TestTheMetricsAPIIsReadOnlyAfterAChange(t *testing.T) {
	r := newMetricsReplica(t)
	r.settlesWith("there is no pod", r.lacks(metricsAPI))
	r.serveMetrics(true)
	r.settlesWith("it is registered", r.has(metricsAPI))
	r.delete(metricsAPI)
	r.settlesWith("it is registered again", r.has(metricsAPI))

	r.api.EndWatches()
	r.serveMetrics(false)
	r.settlesWith("a change between two watches is noticed", r.lacks(metricsAPI))
	r.serveMetrics(true)
	r.settlesWith("the pod is back", r.has(metricsAPI))

	r.instruct(`"metricsAPI": {"service": "ours", "off": true}`)
	r.settlesWith("it is off", r.lacks(metricsAPI))
	r.endsItsWatches()
}

func TestAChoreThatHasFailedIsRepeatedWithoutAChange(t *testing.T) {
	const create = "POST /apis/apiregistration.k8s.io/v1/apiservices"
	r := newMetricsReplica(t)
	r.settlesWith("there is no pod", r.lacks(metricsAPI))
	r.api.Refuse(create, apierrors.NewInternalError(errors.New("no")))
	r.serveMetrics(true)
	attempts := 0
	r.until("it has tried ten times", func() bool { attempts += len(r.api.Writes(create)); return attempts >= 10 })
	r.api.Refuse(create, nil)
	r.settlesWith("it is registered", r.has(metricsAPI))
}

func TestAGuestThatRefusesWatchesIsReadRegularly(t *testing.T) {
	r := newMetricsReplica(t)
	r.api.Refuse("WATCH "+filepath.Dir(metricsEndpoints), apierrors.NewServiceUnavailable("no"))
	for _, ready := range []bool{true, false, true, false} {
		r.serveMetrics(ready)
		r.until("the APIService follows the pod", func() bool { return r.has(metricsAPI)() == ready })
	}
}

func TestAGuestWithoutNodesIsReadOnlyAfterAChange(t *testing.T) {
	r := newRestingReplica(t, `"endpointsPort": 1`)
	r.step = (&nodeWatcher{Server: r.Server}).step
	counts := func(total int32) func() bool {
		return func() bool { return r.report.Nodes != nil && r.report.Nodes.Total == total }
	}
	r.settlesWith("it reports no Node", counts(0))

	r.api.Put(t, "/api/v1/namespaces/kube-system/configmaps/"+protocol.DrainConfigMap, `{kind: ConfigMap, data: {drain.json: '{"id": "a"}'}}`)
	r.settlesWith("it reports the drain", func() bool { return r.report.Nodes.Drain.ID == "a" })
	r.api.Put(t, apiEndpoints, `{kind: Endpoints, subsets: [{ports: [{port: 9}]}]}`)
	r.settlesWith("the port is corrected", r.hasPort(1))
	r.instruct(`"endpointsPort": 2`)
	r.settlesWith("the port is the new one", r.hasPort(2))

	r.api.Put(t, "/api/v1/nodes/a", `{kind: Node}`)
	r.until("it reports the Node, and watches no more", func() bool { return counts(1)() && r.api.Watches() == 0 })
	r.delete("/api/v1/nodes/a")
	r.settlesWith("it reports that the Node has gone", counts(0))
	r.endsItsWatches()
}

func TestTheServiceIsWrittenOnlyAfterAChange(t *testing.T) {
	r := newRestingReplica(t, `"api": {"host": "192.0.2.1", "port": 1}`)
	keeper := &serviceKeeper{Server: r.Server}
	r.step = func(ctx context.Context) time.Duration {
		keeper.at = keeper.at.Add(-resolveInterval)
		return keeper.step(ctx)
	}
	r.settlesWith("it is written", r.has(apiEndpoints))
	for _, object := range []string{apiEndpoints, apiEndpointSlice} {
		r.delete(object)
		r.settlesWith("it is written again", r.has(object))
	}
	r.instruct(`"api": {"host": "192.0.2.1", "port": 2}`)
	r.settlesWith("the port is the new one", r.hasPort(2))
	r.endsItsWatches()
}
