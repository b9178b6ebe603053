package v1alpha1

// Addons are a cluster's optional extras.
type Addons struct {
	// Reboots Flatcar nodes into their updates, one at a time.
	FlatcarUpdates *FlatcarUpdates `json:"flatcarUpdates,omitempty"`

	// Runs the Aperture agent on every node.
	Aperture *Aperture `json:"aperture,omitempty"`

	// Runs Cortex on the host and sends it the guest's metrics.
	Cortex *Cortex `json:"cortex,omitempty"`

	// Lets a Prometheus on the host scrape the control plane and etcd.
	Monitoring *Monitoring `json:"monitoring,omitempty"`

	// Runs metrics-server in the guest, for `kubectl top` and HorizontalPodAutoscalers.
	// Default: on, except in a `kubernetes` cluster that an earlier release created
	// without it.
	MetricsServer *MetricsServer `json:"metricsServer,omitempty"`
}

// MetricsServer configures the metrics-server of a `kubernetes` cluster. k0s and k3s
// run their own, which `spec.controlPlane` configures.
type MetricsServer struct {
	Toggle   `json:",inline"`
	Workload `json:",inline"`
}

// Monitoring publishes Services for the metrics of the API server, the controller
// manager, the scheduler and the managed etcd. It also publishes the Secret
// `<name>-metrics`, whose certificate may read those metrics and nothing else.
type Monitoring struct {
	Toggle `json:",inline"`

	// The host namespace in which Prometheus runs. etcd serves its metrics without
	// authentication, so a NetworkPolicy admits only this namespace to them. Default:
	// the cluster's own namespace.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	Namespace string `json:"namespace,omitempty"`
}

// Delivery is the way in which an add-on's objects reach their cluster.
// +kubebuilder:validation:Enum=Provider;Bundle;Host
type Delivery string

// The ways to deliver an add-on.
const (
	// DeliveryProvider composes a provider-kubernetes Object for each object.
	DeliveryProvider Delivery = "Provider"
	// DeliveryBundle has the helper in the control plane's pods apply the objects.
	DeliveryBundle Delivery = "Bundle"
	// DeliveryHost composes the objects themselves, in the cluster's namespace.
	DeliveryHost Delivery = "Host"
)

// FlatcarUpdates configures Flatcar's update agent and operator.
type FlatcarUpdates struct {
	Toggle `json:",inline"`

	// How the add-on's objects are delivered. Provider creates them in the guest through
	// provider-kubernetes. Bundle has the control plane's pods apply them in the guest.
	// Host runs the add-on on the host's own nodes. Default: Provider.
	Delivery Delivery `json:"delivery,omitempty"`

	// The labels of the nodes that run Flatcar. Host delivery requires this field.
	// Default otherwise: x-kubernetes.io/distribution=flatcar.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// When nodes may reboot. Default: at any time.
	RebootWindow *RebootWindow `json:"rebootWindow,omitempty"`

	// Node annotations that must be "true" before a node reboots.
	// +kubebuilder:validation:MaxItems=100
	BeforeRebootAnnotations []string `json:"beforeRebootAnnotations,omitempty"`

	// Node annotations that must be "true" before a rebooted node takes pods.
	// +kubebuilder:validation:MaxItems=100
	AfterRebootAnnotations []string `json:"afterRebootAnnotations,omitempty"`

	// Also evicts pods that have no controller.
	ForceDrain bool `json:"forceDrain,omitempty"`

	// How long a drain may take before the node reboots regardless. Default: 10m.
	DrainTimeout Duration `json:"drainTimeout,omitempty" example:"10m"`

	// Settings for the update agent's pods.
	Agent Workload `json:"agent,omitzero"`

	// Settings for the operator's pod.
	Operator Workload `json:"operator,omitzero"`
}

// A RebootWindow is a daily or weekly period, in UTC.
type RebootWindow struct {
	// When the window opens, in UTC. Write "23:00" for a daily window, or "Thu 23:00"
	// for a weekly one.
	// +required
	// +kubebuilder:validation:Pattern=`^((?i:Mon|Tue|Wed|Thu|Fri|Sat|Sun) )?([01]?[0-9]|2[0-3]):[0-5][0-9]$`
	Start string `json:"start" example:"23:00"`

	// How long the window stays open. It must be less than a day for a daily window, and
	// less than a week for a weekly one.
	// +required
	// +kubebuilder:validation:MinLength=1
	Length Duration `json:"length" example:"1h30m"`
}
