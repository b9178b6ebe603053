package integration

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/metricsapi"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

func metricsAPIService(t *testing.T, metadata, service string) *unstructured.Unstructured {
	t.Helper()
	return rig.Parse(t, fmt.Appendf(nil, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1beta1.metrics.k8s.io, %s},
  spec: {group: metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100, insecureSkipTLSVerify: true, service: {%s}}}`, metadata, service))[0]
}

func TestTheMetricsAPIIsRegisteredOnlyWhileAPodServesIt(t *testing.T) {
	guest := rig.StartHost(t)
	helper := guest.HelperClient(t)
	const stock, byK0s = `namespace: kube-system, name: metrics-server`, `labels: {k0s.k0sproject.io/stack: metricserver}`
	k0s := protocol.MetricsAPI{Service: "metrics-server", Mark: "k0s.k0sproject.io/stack", MarkValue: "metricserver"}
	k3s := protocol.MetricsAPI{Service: "metrics-server", Mark: "objectset.rio.cattle.io/owner-name", MarkValue: "metrics-apiservice"}
	ours, off := protocol.MetricsAPI{Service: "ours"}, protocol.MetricsAPI{Service: "ours", Off: true}

	setReady := func(t *testing.T, service string, ready bool) {
		t.Helper()
		_, err := guest.Put(t, "test", rig.Parse(t, fmt.Appendf(nil, `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
  metadata: {namespace: kube-system, name: %[1]s, labels: {kubernetes.io/service-name: %[1]s}},
  endpoints: [{addresses: [10.0.0.1], conditions: {ready: %t}}]}`, service, ready))[0])
		rig.Must(t, err)
	}
	// keep makes one pass, and requires that the APIService then leads to a Service, or is absent for "".
	keep := func(t *testing.T, config protocol.MetricsAPI, wantService string, wantTaken bool) *unstructured.Unstructured {
		t.Helper()
		taken, err := metricsapi.Keep(t.Context(), helper, config)
		rig.Must(t, err)
		live := metricsAPIService(t, "", "")
		rig.Must(t, client.IgnoreNotFound(guest.Get(t.Context(), client.ObjectKeyFromObject(live), live)))
		if service := tree.Text(live.Object, "spec.service.name"); service != wantService || taken != wantTaken {
			t.Fatalf("got the Service %q and taken %t; want %q and %t", service, taken, wantService, wantTaken)
		}
		return live
	}
	run := func(name string, test func(t *testing.T)) {
		t.Run(name, test)
		rig.Must(t, client.IgnoreNotFound(guest.Delete(t.Context(), metricsAPIService(t, "", ""))))
	}

	run("it follows our pod", func(t *testing.T) {
		setReady(t, "another", true)
		keep(t, ours, "", false)
		setReady(t, "ours", true)
		if first, second := keep(t, ours, "ours", false), keep(t, ours, "ours", false); first.GetUID() != second.GetUID() {
			t.Error("the APIService was created again")
		}
		setReady(t, "ours", false)
		keep(t, ours, "", false)
	})

	run("it goes when the add-on is off, although the pod still runs", func(t *testing.T) {
		setReady(t, "ours", true)
		keep(t, ours, "ours", false)
		keep(t, off, "", false)
		keep(t, off, "", false)
	})

	for metadata, config := range map[string]protocol.MetricsAPI{byK0s: k0s, `annotations: {objectset.rio.cattle.io/owner-name: metrics-apiservice}`: k3s} {
		run("it follows the pod of "+config.Mark, func(t *testing.T) {
			rig.Must(t, guest.Create(t.Context(), metricsAPIService(t, metadata, stock)))
			for _, service := range []string{"metrics-server", "", "metrics-server", ""} {
				setReady(t, "metrics-server", service != "")
				keep(t, config, service, false)
			}
		})
	}

	for name, c := range map[string]struct {
		config            protocol.MetricsAPI
		metadata, service string
	}{
		"beside ours":           {ours, "", stock},
		"once ours is off":      {off, "", stock},
		"in another namespace":  {k0s, byK0s, `namespace: monitoring, name: metrics-server`},
		"by kubectl create":     {k0s, "", stock},
		"by kubectl over k0s's": {k0s, byK0s + `, annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}`, stock},
		"by Helm over k0s's":    {k0s, byK0s + `, annotations: {meta.helm.sh/release-name: mine}`, stock},
	} {
		run("a tenant's own stays: "+name, func(t *testing.T) {
			rig.Must(t, guest.Create(t.Context(), metricsAPIService(t, c.metadata, c.service)))
			for _, ready := range []bool{true, false} {
				setReady(t, c.config.Service, ready)
				keep(t, c.config, "metrics-server", true)
			}
		})
	}

	for _, config := range []protocol.MetricsAPI{ours, k0s} {
		run("a tenant's own is applied over "+config.Service, func(t *testing.T) {
			setReady(t, config.Service, true)
			keep(t, config, config.Service, false)
			_, err := guest.Put(t, "tenant", metricsAPIService(t, "", stock))
			rig.Must(t, err)
			setReady(t, config.Service, false)
			keep(t, config, "metrics-server", true)
		})
	}
}
