package cortex

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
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

func (in *install) services() []workload.Object {
	var services []workload.Object
	for _, p := range in.parts {
		services = append(services, in.service(p))
	}
	if in.monolithic {
		return append(services, in.headless(monolith.role, roleMonolithPods, in.c.Selector(monolith.role), workload.ServicePort(portHTTP, httpPort)))
	}
	members := map[string]string{cluster.LabelInstance: cluster.LabelValue(in.c.Name), labelGossip: "true"}
	return append(services,
		in.headless(shared, roleGossip, members, workload.ServicePort(portGossip, in.ports.gossip)),
		// This Service lists unready pods too: each querier connects to every frontend, and a frontend is
		// ready only once a querier has connected.
		in.headless(queryFrontend.role, roleDiscovery, in.c.Selector(queryFrontend.role), workload.ServicePort(portGRPC, in.ports.grpc)),
	)
}

func (in *install) headless(component, role string, selector map[string]string, ports ...corev1.ServicePort) *corev1.Service {
	service := workload.Headless(in.c, component, role, ports...)
	service.Spec.Selector = selector
	return service
}

// service builds a component's own Service. No other Service has the labels that Cortex's dashboards
// select on, so that no pod is scraped twice.
func (in *install) service(p *part) *corev1.Service {
	http, name := workload.ServicePort(portHTTP, httpPort), p.target
	service := &corev1.Service{
		ObjectMeta: in.c.Meta(p.role, p.role),
		Spec:       corev1.ServiceSpec{Selector: in.c.Selector(p.role), Ports: []corev1.ServicePort{http}},
	}
	switch {
	case in.monolithic:
		// Cortex's dashboards expect this name for the monolith.
		name = "cortex"
	case p.stateful:
		service = workload.Headless(in.c, p.role, p.role, http, workload.ServicePort(portGRPC, in.ports.grpc))
	default:
		service.Spec.Ports = append(service.Spec.Ports, workload.ServicePort(portGRPC, grpcServicePort))
	}
	service.Labels["name"] = name
	service.Labels["job"] = cluster.LabelValue(in.c.Namespace + "." + name)
	return service
}

// isolation builds a NetworkPolicy that opens the HTTP port to the whole namespace, and the other ports
// only to Cortex. The policy lists every role that the mode can have, so that a component which is turned
// on later is covered from its start.
func (in *install) isolation() *networkingv1.NetworkPolicy {
	roles := []string{monolith.role}
	rules := []networkingv1.NetworkPolicyIngressRule{workload.Admit(&metav1.LabelSelector{}, httpPort)}
	if !in.monolithic {
		roles = []string{alertmanager.role, compactor.role, distributor.role, ingester.role, querier.role, queryFrontend.role, ruler.role, storeGateway.role}
		rules = append(rules, workload.Admit(workload.Roles(in.c, roles...), in.ports.grpc, in.ports.gossip))
	}
	return &networkingv1.NetworkPolicy{
		ObjectMeta: in.c.Meta(shared, shared),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *workload.Roles(in.c, append([]string{roleAgent}, roles...)...),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress:     rules,
		},
	}
}
