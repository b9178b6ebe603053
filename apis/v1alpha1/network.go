package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Endpoint says how the API server is reached.
// +kubebuilder:validation:XValidation:rule="!has(self.apiPort) || !has(self.konnectivityPort) || self.apiPort != self.konnectivityPort",message="apiPort and konnectivityPort must differ"
type Endpoint struct {
	// The type of the Service `<name>-api`. Default: ClusterIP.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	Type corev1.ServiceType `json:"type,omitempty"`

	// The host, or host:port, to advertise. Default: the Service's name, a host
	// node's address, or the load balancer's.
	// +kubebuilder:validation:MaxLength=260
	Address string `json:"address,omitempty"`

	// The Service's port for the API. Default: 6443. For NodePort it is the node
	// port, which the host allocates when this is unset.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	APIPort *int32 `json:"apiPort,omitempty"`

	// The same for k0s's konnectivity tunnel. Default: 8132.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	KonnectivityPort *int32 `json:"konnectivityPort,omitempty"`

	// More names and addresses for the API server's certificate.
	// +kubebuilder:validation:MaxItems=100
	SANs []string `json:"sans,omitempty"`

	// Annotations for the Service.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The Service's load balancer class. It cannot change while the type is
	// LoadBalancer.
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`

	// The client ranges that the load balancer admits.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=49
	// +kubebuilder:validation:items:XValidation:rule="isCIDR(self)",message="must be a CIDR, such as 203.0.113.0/24"
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
}

// Network holds the guest's address ranges.
// +kubebuilder:validation:XValidation:rule="!has(self.podCIDR) || !has(self.serviceCIDR) || !isCIDR(self.podCIDR) || !isCIDR(self.serviceCIDR) || !(cidr(self.podCIDR).containsCIDR(self.serviceCIDR) || cidr(self.serviceCIDR).containsCIDR(self.podCIDR))",message="podCIDR and serviceCIDR must not overlap"
type Network struct {
	// The range of the guest's pods. Default: 10.52.0.0/16. It cannot change.
	// +kubebuilder:validation:MaxLength=49
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self) == cidr(self).masked()",message="must be a CIDR, such as 10.52.0.0/16"
	// +kubebuilder:validation:XValidation:rule="!isCIDR(self) || cidr(self) == cidr(oldSelf)",message="podCIDR cannot change; create a new ManagedCluster and move the workloads"
	PodCIDR string `json:"podCIDR,omitempty"`

	// The range of the guest's Services. Default: 10.53.0.0/16. It cannot change.
	// +kubebuilder:validation:MaxLength=49
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self) == cidr(self).masked()",message="must be a CIDR, such as 10.53.0.0/16"
	// +kubebuilder:validation:XValidation:rule="!isCIDR(self) || cidr(self) == cidr(oldSelf)",message="serviceCIDR cannot change; create a new ManagedCluster and move the workloads"
	ServiceCIDR string `json:"serviceCIDR,omitempty"`

	// The guest's DNS domain. Default: cluster.local. It cannot change.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="clusterDomain cannot change; create a new ManagedCluster and move the workloads"
	ClusterDomain ObjectName `json:"clusterDomain,omitempty"`

	// Composes NetworkPolicies so that only this cluster's pods reach its etcd
	// and Cortex's ring, and only this namespace reaches Cortex's HTTP port.
	// Default: true.
	Isolate *bool `json:"isolate,omitempty"`
}
