package integration

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/apiservice"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/metricsapi"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/nodes"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A watch that the API server refuses only makes the helper read more often, which no other test would notice.
func TestTheHelpersWatchesAreQuietUntilTheirObjectsChange(t *testing.T) {
	guest := rig.StartHost(t)
	helper := guest.HelperClient(t)
	for object, queries := range map[string][]kube.Query{
		`{apiVersion: v1, kind: Node, metadata: {name: a}}`:                                                  {nodes.All},
		`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: kube-system, name: managed-cluster-drain}}`: {nodes.DrainRequest},

		`{apiVersion: v1, kind: Endpoints, metadata: {namespace: default, name: kubernetes, labels: {a: b}}}`:                                         {apiservice.Endpoints},
		`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: default, name: kubernetes, labels: {a: b}}, addressType: IPv4}`: {apiservice.EndpointSlice},

		`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: kube-system, name: a}, addressType: IPv4}`: metricsapi.Reads,
		`{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1beta1.metrics.k8s.io},
		  spec: {group: metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 1, versionPriority: 1}}`: metricsapi.Reads,
	} {
		var watch kube.Watch
		changed := func() bool { return watch.Changed(t.Context(), helper, queries...) }
		ht.Eventually(t, "the watch is quiet before "+object, func() bool { return !changed() })
		_, err := guest.Put(t, "test", rig.Parse(t, []byte(object))[0])
		rig.Must(t, err)
		ht.Eventually(t, "the watch tells of "+object, changed)
	}
}
