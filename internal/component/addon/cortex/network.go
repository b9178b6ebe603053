package cortex

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	portHTTP   = "http"
	portGRPC   = "grpc"
	portGossip = "gossip"

	httpPort        = 8080
	grpcServicePort = 9095

	// labelGossip marks the pods that the gossip Service selects.
	labelGossip = cluster.Prefix + "cortex-gossip"
)

// ports holds the ports on which the microservices talk to each other.
type ports struct{ grpc, gossip int32 }

// portsOf gives each cluster one of 8,000 pairs of ports. Cortex keeps calling a dead member's address for
// about a minute, and authenticates nothing. Where no NetworkPolicy is enforced, another cluster's Cortex
// may get that address next, and on the same ports it would accept this cluster's gossip and samples. The
// range lies above the ports of service meshes and below the ephemeral ports.
func portsOf(c *cluster.Cluster) ports {
	// The hash is eight hex digits, so parsing cannot fail.
	hash, _ := strconv.ParseUint(cluster.Hash(c.Namespace, c.Name), 16, 32)
	first := 16000 + 2*int32(hash%8000)
	return ports{grpc: first, gossip: first + 1}
}

func (cx *install) services() []manifest.Object {
	var services []manifest.Object
	for _, p := range cx.parts {
		services = append(services, cx.service(p))
	}
	if cx.monolithic {
		return append(services, addon.Headless(cx.c, monolith.role, roleMonolithPods, cx.c.Selector(monolith.role), podspec.ServicePort(portHTTP, httpPort)))
	}
	members := map[string]string{cluster.LabelInstance: cluster.LabelValue(cx.c.Name), labelGossip: "true"}
	return append(services,
		addon.Headless(cx.c, shared, roleGossip, members, podspec.ServicePort(portGossip, cx.ports.gossip)),
		// This Service lists unready pods too: each querier connects to every frontend, and a frontend is
		// ready only once a querier has connected.
		addon.Headless(cx.c, queryFrontend.role, roleDiscovery, cx.c.Selector(queryFrontend.role), podspec.ServicePort(portGRPC, cx.ports.grpc)),
	)
}

// service builds a component's own Service. No other Service has the labels that Cortex's dashboards
// select on, so that no pod is scraped twice.
func (cx *install) service(p *part) *corev1.Service {
	http, name := podspec.ServicePort(portHTTP, httpPort), p.name
	service := &corev1.Service{
		ObjectMeta: cx.c.Meta(p.role, p.role),
		Spec:       corev1.ServiceSpec{Selector: cx.c.Selector(p.role), Ports: []corev1.ServicePort{http}},
	}
	switch {
	case cx.monolithic:
		// Cortex's dashboards expect this name for the monolith.
		name = "cortex"
	case p.stateful:
		service = podspec.Headless(cx.c, p.role, p.role, http, podspec.ServicePort(portGRPC, cx.ports.grpc))
	default:
		service.Spec.Ports = append(service.Spec.Ports, podspec.ServicePort(portGRPC, grpcServicePort))
	}
	service.Labels["name"] = name
	service.Labels["job"] = cluster.LabelValue(cx.c.Namespace + "." + name)
	return service
}

// isolation builds a NetworkPolicy that opens the HTTP port to the whole namespace, and the other ports
// only to Cortex. The policy lists every role that the mode can have, so that a component which is turned
// on later is covered from its start.
func (cx *install) isolation() *networkingv1.NetworkPolicy {
	roles := []string{monolith.role}
	rules := []networkingv1.NetworkPolicyIngressRule{podspec.IngressRule(&metav1.LabelSelector{}, httpPort)}
	if !cx.monolithic {
		roles = []string{alertmanager.role, compactor.role, distributor.role, ingester.role, querier.role, queryFrontend.role, ruler.role, storeGateway.role}
		rules = append(rules, podspec.IngressRule(podspec.Roles(cx.c, roles...), cx.ports.grpc, cx.ports.gossip))
	}
	return &networkingv1.NetworkPolicy{
		ObjectMeta: cx.c.Meta(shared, shared),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *podspec.Roles(cx.c, append([]string{roleAgent}, roles...)...),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress:     rules,
		},
	}
}
