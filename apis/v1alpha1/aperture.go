package v1alpha1

// Aperture configures the Aperture agent.
type Aperture struct {
	Toggle `json:",inline"`

	// How the add-on's objects are delivered. Provider creates them in the guest through
	// provider-kubernetes. Bundle has the control plane's pods apply them in the guest.
	// Host runs the add-on on the host's own nodes. Default: Provider.
	Delivery Delivery `json:"delivery,omitempty"`

	// The guest namespace to run in. Default: aperture-agent.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	Namespace string `json:"namespace,omitempty"`

	// The labels of the nodes to run on. Host delivery requires this field. Default
	// otherwise: all nodes.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Labels for the agent's objects and pods.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations for the agent's objects.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The content of the agent's own config file. The pod's ports and probes follow the
	// listeners and the TLS settings in it.
	Config Object `json:"config,omitempty"`

	Workload `json:",inline"`
}
