package endpoint

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
)

// The names of the control plane's ports, on the Service and on the pod.
const (
	PortAPI          = "api"
	PortKonnectivity = "konnectivity"
	PortTunnel       = "pods"
)

// Service builds <name>-api. It has no session affinity, since each
// konnectivity agent dials until it has reached every replica.
func Service(c *cluster.Cluster, state record.Endpoint) *corev1.Service {
	api, konnectivity := servicePorts(c)
	var apiNodePort, konnectivityNodePort int32
	if c.Endpoint.Type == corev1.ServiceTypeNodePort {
		apiNodePort, konnectivityNodePort = nodePorts(c, state)
	}

	serviceType := c.Endpoint.Type
	if c.Endpoint.ByName() {
		serviceType = corev1.ServiceTypeClusterIP
	}
	// These go over the labels for every object, and under our own.
	labelled := *c
	labelled.Labels = cluster.With(c.Labels, c.Endpoint.Labels)

	service := &corev1.Service{
		ObjectMeta: labelled.Meta(cluster.ComponentControlPlane, cluster.RoleAPI),
		Spec: corev1.ServiceSpec{
			Type:                     serviceType,
			ExternalTrafficPolicy:    c.Endpoint.ExternalTrafficPolicy,
			Selector:                 c.Selector(cluster.ComponentControlPlane),
			LoadBalancerSourceRanges: c.Endpoint.LoadBalancerSourceRanges,
			Ports: []corev1.ServicePort{
				{Name: PortAPI, Protocol: corev1.ProtocolTCP, Port: api, TargetPort: intstr.FromString(PortAPI), NodePort: apiNodePort},
			},
		},
	}
	service.Annotations = cluster.With(service.Annotations, c.Endpoint.Annotations)
	if class := c.Endpoint.LoadBalancerClass; class != "" {
		service.Spec.LoadBalancerClass = &class
	}
	if c.Distribution.Konnectivity {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{
			Name: PortKonnectivity, Protocol: corev1.ProtocolTCP, Port: konnectivity, TargetPort: intstr.FromString(PortKonnectivity), NodePort: konnectivityNodePort,
		})
	}
	if c.Endpoint.TunnelHost != "" {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{
			Name: PortTunnel, Protocol: corev1.ProtocolTCP, Port: cluster.TunnelPort, TargetPort: intstr.FromString(PortTunnel),
		})
	}
	return service
}

func servicePorts(c *cluster.Cluster) (api, konnectivity int32) {
	if c.Endpoint.Type == corev1.ServiceTypeNodePort {
		return cluster.DefaultAPIPort, cluster.DefaultKonnectivityPort
	}
	return ptr.Deref(c.Endpoint.APIPort, cluster.DefaultAPIPort), ptr.Deref(c.Endpoint.KonnectivityPort, cluster.DefaultKonnectivityPort)
}

// nodePorts returns the ports to ask for, or 0 to have one allocated. Those on
// record are asked for again, so that a deleted Service comes back as it was.
func nodePorts(c *cluster.Cluster, state record.Endpoint) (api, konnectivity int32) {
	_, _ = fmt.Sscanf(cmp.Or(state.RestoredNodePorts, state.NodePorts), "%d,%d", &api, &konnectivity) // nothing on record leaves both 0
	return ptr.Deref(c.Endpoint.APIPort, api), ptr.Deref(c.Endpoint.KonnectivityPort, konnectivity)
}
