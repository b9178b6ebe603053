package endpoint

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

func TestTheAdvertisedAddress(t *testing.T) {
	const loadBalancer = `{type: LoadBalancer}`
	inUse := state.Record{"addressFrom": "LoadBalancer", "address": "203.0.113.2", "apiPort": "6443"}
	for name, tc := range map[string]struct {
		endpoint  string
		ips       []string
		record    state.Record
		url       string
		isWaiting bool
	}{
		"the Service's name":               {endpoint: `{}`, url: "https://demo-api.team-a.svc:6443"},
		"the spec's address":               {endpoint: `{address: "API.example.com:443"}`, url: "https://api.example.com:443"},
		"a name behind a proxy":            {endpoint: `{type: Ingress, address: "{name}.{namespace}.example.com"}`, url: "https://demo.team-a.example.com:443"},
		"a pending load balancer":          {endpoint: loadBalancer, isWaiting: true},
		"a load balancer's first IP":       {endpoint: loadBalancer, ips: []string{"203.0.113.1", "203.0.113.2"}, url: "https://203.0.113.1:6443"},
		"an IP of the guest's family":      {endpoint: loadBalancer, ips: []string{"2001:db8::1", "203.0.113.1"}, url: "https://203.0.113.1:6443"},
		"an IP of the other family alone":  {endpoint: loadBalancer, ips: []string{"2001:db8::1"}, url: "https://[2001:db8::1]:6443"},
		"the IP that is already in use":    {endpoint: loadBalancer, ips: []string{"203.0.113.1", "203.0.113.2"}, record: inUse, url: "https://203.0.113.2:6443"},
		"a load balancer that lost its IP": {endpoint: loadBalancer, record: inUse, url: "https://203.0.113.2:6443", isWaiting: true},
	} {
		t.Run(name, func(t *testing.T) {
			live := &corev1.Service{ObjectMeta: (&cluster.Cluster{Name: "demo", Namespace: "team-a"}).Meta("control-plane", "api")}
			for _, ip := range tc.ips {
				live.Status.LoadBalancer.Ingress = append(live.Status.LoadBalancer.Ingress, corev1.LoadBalancerIngress{IP: ip})
			}
			result, err := componenttest.Call{Spec: componenttest.Parse(t, "endpoint: "+tc.endpoint), Record: tc.record, Observed: []manifest.Object{live}}.Build(t, Component)
			if err != nil {
				t.Fatal(err)
			}
			if got, blocker := result.Status.Endpoint, result.Blockers[0]; got != tc.url || (blocker.Reason == "WaitingForAddress") != tc.isWaiting {
				t.Errorf("got %q and the blocker %+v, want %q and waiting=%t", got, blocker, tc.url, tc.isWaiting)
			}
		})
	}
}

func TestAnIPv6GuestIsAdvertisedAtAnIPv6Address(t *testing.T) {
	live := &corev1.Service{ObjectMeta: (&cluster.Cluster{Name: "demo", Namespace: "team-a"}).Meta("control-plane", "api")}
	live.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "203.0.113.1"}, {IP: "2001:db8::1"}}
	spec := componenttest.Parse(t, `{endpoint: {type: LoadBalancer}, network: {podCIDR: "fd00:52::/56", serviceCIDR: "fd00:53::/112"}}`)
	result, err := componenttest.Call{Spec: spec, Observed: []manifest.Object{live}}.Build(t, network.Component, Component)
	if want := "https://[2001:db8::1]:6443"; err != nil || result.Status.Endpoint != want {
		t.Errorf("got %q and %v, want %q", result.Status.Endpoint, err, want)
	}

	node := &corev1.Node{Status: corev1.NodeStatus{
		Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.1"}, {Type: corev1.NodeInternalIP, Address: "2001:db8::2"}},
	}}
	if got := chooseAddress([]*corev1.Node{node}, true); got != "2001:db8::2" {
		t.Errorf("got the node's address %q, want its IPv6 one", got)
	}
}
