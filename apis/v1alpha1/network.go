package v1alpha1

import corev1 "k8s.io/api/core/v1"

// These endpoint types are not Service types. With them, a proxy that many clusters share
// routes each TLS connection to a ClusterIP Service, by the server name that the client sends.
const (
	EndpointIngress corev1.ServiceType = "Ingress"
	EndpointGateway corev1.ServiceType = "Gateway"
)

// Endpoint says how the API server is reached.
// +kubebuilder:validation:XValidation:rule="!has(self.apiPort) || !has(self.konnectivityPort) || self.apiPort != self.konnectivityPort",message="apiPort and konnectivityPort must differ"
type Endpoint struct {
	// How the API is exposed. ClusterIP, NodePort and LoadBalancer set the type of the
	// Service `<name>-api`. Ingress and Gateway put a shared proxy in front of that
	// Service, and require `address`. Default: ClusterIP.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer;Ingress;Gateway
	Type corev1.ServiceType `json:"type,omitempty"`

	// The host or host:port to put in the certificate and the kubeconfig. For Ingress
	// and Gateway it must be a DNS name, and its port defaults to 443. Default: the
	// Service's name, a host node's address or the load balancer's address, depending on
	// `type`. `{namespace}` and `{name}` are replaced with the cluster's here, in
	// `konnectivityHost` and in `sans`.
	// +kubebuilder:validation:MaxLength=260
	Address string `json:"address,omitempty"`

	// The Service's port for the API. Default: 6443. For NodePort this is the node port,
	// and the host allocates one if you leave it out.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	APIPort *int32 `json:"apiPort,omitempty"`

	// The Service's port for konnectivity, the tunnel through which the API server
	// reaches the nodes. k3s does not use it. Default: 8132. For NodePort this is the
	// node port, as for apiPort.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	KonnectivityPort *int32 `json:"konnectivityPort,omitempty"`

	// The DNS name of konnectivity, for Ingress and Gateway. Default: the name in
	// `address`, with `-konnectivity` added to its first label.
	// +kubebuilder:validation:MaxLength=253
	KonnectivityHost string `json:"konnectivityHost,omitempty"`

	// Settings for the Ingress, if `type` is Ingress.
	Ingress Ingress `json:"ingress,omitzero"`

	// Settings for the TLSRoutes, if `type` is Gateway.
	Gateway Gateway `json:"gateway,omitzero"`

	// More names and addresses for the API server's certificate.
	// +kubebuilder:validation:MaxItems=100
	SANs []string `json:"sans,omitempty"`

	// Labels for the Service.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations for the Service.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The Service's external traffic policy, for NodePort and LoadBalancer. With Local,
	// the API server sees clients' own addresses, but only host nodes with a
	// control-plane pod answer. Default: Cluster.
	// +kubebuilder:validation:Enum=Cluster;Local
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`

	// The Service's IP family policy. Its first family is always the host's first.
	// Default: PreferDualStack for a new Service of a guest that has IPv6. Any other
	// Service keeps the policy that it has, which at first is SingleStack.
	// +kubebuilder:validation:Enum=SingleStack;PreferDualStack;RequireDualStack
	IPFamilyPolicy corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`

	// The Service's load balancer class. It cannot change while the type is
	// LoadBalancer.
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`

	// The client ranges that the load balancer admits.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=49
	// +kubebuilder:validation:items:XValidation:rule="isCIDR(self)",message="must be a CIDR, such as 203.0.113.0/24"
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
}

// Ingress configures the Ingress `<name>-api`.
type Ingress struct {
	// The IngressClass, whose controller must pass TLS through. Default: the
	// host's default class.
	ClassName ObjectName `json:"className,omitempty"`

	// Annotations for the Ingress. They are added to those that ask the common
	// controllers to pass TLS through, and can override them.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The cluster is not ready until the Ingress's status has an address. Set false
	// for a controller that gives it none, such as Traefik. Default: true.
	AwaitAddress *bool `json:"awaitAddress,omitempty"`
}

// Gateway configures the cluster's TLSRoutes.
type Gateway struct {
	// The Gateways to attach to. Each needs a TLS listener in mode Passthrough.
	// +kubebuilder:validation:MaxItems=32
	ParentRefs []ParentReference `json:"parentRefs,omitempty"`
}

// A ParentReference names a Gateway, as in a route of the Gateway API.
type ParentReference struct {
	// The API group of the parent. Default: gateway.networking.k8s.io.
	Group ObjectName `json:"group,omitempty"`

	// The kind of the parent. Default: Gateway.
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind,omitempty"`

	// The Gateway's name.
	// +required
	// +kubebuilder:validation:MinLength=1
	Name ObjectName `json:"name"`

	// The Gateway's namespace. Default: the cluster's own namespace.
	Namespace ObjectName `json:"namespace,omitempty"`

	// The name of one listener. Default: all that match.
	SectionName ObjectName `json:"sectionName,omitempty"`

	// The port of the listeners. Default: all that match.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port *int32 `json:"port,omitempty"`
}

// A NetworkPlugin says whether the function installs the guest's network plugin.
// +kubebuilder:validation:Enum=Default;None
type NetworkPlugin string

// The choices of network plugin.
const (
	NetworkPluginDefault NetworkPlugin = "Default"
	NetworkPluginNone    NetworkPlugin = "None"
)

// The rules below take a field's first and last range with find, and not with
// split, for whose result the API server assumes a cost that is over its budget.
// For the same reason they compare ranges with `in`, as Kubernetes 1.31 has no cost for `==` on them.
// That version's containsCIDR misses some ranges, so they use containsIP.

// Network holds the guest's address ranges.
// +kubebuilder:validation:XValidation:rule="!has(self.podCIDR) || !has(self.serviceCIDR) || !isCIDR(self.podCIDR.find('^[^, ]+')) || !isCIDR(self.serviceCIDR.find('^[^, ]+')) || !(cidr(self.podCIDR.find('^[^, ]+')).containsIP(cidr(self.serviceCIDR.find('^[^, ]+')).ip()) || cidr(self.serviceCIDR.find('^[^, ]+')).containsIP(cidr(self.podCIDR.find('^[^, ]+')).ip()))",message="podCIDR and serviceCIDR must not overlap"
// +kubebuilder:validation:XValidation:rule="!has(self.podCIDR) || !has(self.serviceCIDR) || !isCIDR(self.podCIDR.find('[^, ]+$')) || !isCIDR(self.serviceCIDR.find('[^, ]+$')) || !(cidr(self.podCIDR.find('[^, ]+$')).containsIP(cidr(self.serviceCIDR.find('[^, ]+$')).ip()) || cidr(self.serviceCIDR.find('[^, ]+$')).containsIP(cidr(self.podCIDR.find('[^, ]+$')).ip()))",message="podCIDR and serviceCIDR must not overlap"
type Network struct {
	// The address range of the guest's pods. For dual stack, write one range of each IP
	// family, separated by a comma, with the primary family first. It cannot change.
	// Default: 10.52.0.0/16.
	// +kubebuilder:validation:MaxLength=100
	// +kubebuilder:validation:XValidation:rule="self.matches('^[^, ]+(, ?[^, ]+)?$') && isCIDR(self.find('^[^, ]+')) && cidr(self.find('^[^, ]+')) in [cidr(self.find('^[^, ]+')).masked()] && isCIDR(self.find('[^, ]+$')) && cidr(self.find('[^, ]+$')) in [cidr(self.find('[^, ]+$')).masked()] && (!self.contains(',') || cidr(self.find('^[^, ]+')).ip().family() != cidr(self.find('[^, ]+$')).ip().family())",message="must be a CIDR, such as 10.52.0.0/16, or one of each family, such as 10.52.0.0/16,fd00:52::/56"
	PodCIDR string `json:"podCIDR,omitempty"`

	// The address range of the guest's Services. It must have the same IP families as
	// podCIDR, in the same order. It cannot change. Default: 10.53.0.0/16.
	// +kubebuilder:validation:MaxLength=100
	// +kubebuilder:validation:XValidation:rule="self.matches('^[^, ]+(, ?[^, ]+)?$') && isCIDR(self.find('^[^, ]+')) && cidr(self.find('^[^, ]+')) in [cidr(self.find('^[^, ]+')).masked()] && isCIDR(self.find('[^, ]+$')) && cidr(self.find('[^, ]+$')) in [cidr(self.find('[^, ]+$')).masked()] && (!self.contains(',') || cidr(self.find('^[^, ]+')).ip().family() != cidr(self.find('[^, ]+$')).ip().family())",message="must be a CIDR, such as 10.53.0.0/16, or one of each family, such as 10.53.0.0/16,fd00:53::/112"
	ServiceCIDR string `json:"serviceCIDR,omitempty"`

	// Default installs the distribution's network plugin. With None, nodes are not
	// ready until you install one, such as Cilium. It cannot change.
	Plugin NetworkPlugin `json:"plugin,omitempty"`

	// How the default plugin of kubernetes and k0s carries pods' packets between nodes.
	// UDP tunnels them all on port 5555, which clouds pass, and needs the kernel modules
	// fou and ipip. CrossSubnet routes them plainly within a subnet, and as IP-in-IP
	// between subnets. A change cuts nodes off from each other until all have followed.
	// Default: UDP for a new cluster; a running cluster keeps what it has.
	Overlay Overlay `json:"overlay,omitempty"`

	// The MTU of pods under the overlay UDP. It must be 32 less than that of the path
	// between any two nodes, or 60 less with IPv6. A change applies to nodes that join
	// afterwards. Default: 1380.
	// +kubebuilder:validation:Minimum=1280
	// +kubebuilder:validation:Maximum=9000
	MTU *int32 `json:"mtu,omitempty"`

	// The guest's DNS domain. Default: cluster.local. It cannot change.
	ClusterDomain ObjectName `json:"clusterDomain,omitempty"`

	// Creates NetworkPolicies on the host. Only this cluster's pods can then reach its
	// etcd and Cortex's internal ports, and only pods in this namespace can reach
	// Cortex's HTTP port. Default: true.
	Isolate *bool `json:"isolate,omitempty"`
}

// Overlay says how pods' packets travel between nodes.
// +kubebuilder:validation:Enum=UDP;CrossSubnet
type Overlay string

// These are the overlays.
const (
	OverlayUDP         Overlay = "UDP"
	OverlayCrossSubnet Overlay = "CrossSubnet"
)
