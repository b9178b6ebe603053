package v1alpha1

// Aperture configures the Aperture agent.
type Aperture struct {
	Toggle `json:",inline"`

	// Provider (through provider-kubernetes), Bundle (through the distribution's
	// manifests folder) or Host (on the host's own nodes). Default: Provider.
	Delivery Delivery `json:"delivery,omitempty"`

	// The guest namespace to run in. Default: aperture-agent.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	Namespace string `json:"namespace,omitempty"`

	// The nodes to run on. Default: all. Host delivery requires it.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Labels for the agent's objects and pods.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations for the agent's objects.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The agent's own config file. Ports and TLS are read from it.
	Config Object `json:"config,omitempty"`

	Workload `json:",inline"`
}
