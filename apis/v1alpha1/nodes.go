package v1alpha1

// An AgentKind is the kind of workload that runs a pool.
// +kubebuilder:validation:Enum=StatefulSet;Deployment
type AgentKind string

// The kinds of pool.
const (
	AgentKindStatefulSet AgentKind = "StatefulSet"
	AgentKindDeployment  AgentKind = "Deployment"
)

// Spread says how firmly a pool's pods avoid each other.
// +kubebuilder:validation:Enum=Preferred;Required
type Spread string

// The ways to spread a pool.
const (
	SpreadPreferred Spread = "Preferred"
	SpreadRequired  Spread = "Required"
)

// An AgentPool is a set of identical nodes that run as privileged pods on the host.
// +kubebuilder:validation:XValidation:rule="!has(self.storage) || !has(self.kind) || self.kind == 'StatefulSet'",message="only a StatefulSet pool has storage"
type AgentPool struct {
	// The pool's name.
	// +required
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// The number of nodes. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Replicas *int32 `json:"replicas,omitempty"`

	// The kind of workload that runs the pool. In a StatefulSet, a replaced pod comes
	// back as the same Node. In a Deployment, it becomes a new Node. Default:
	// StatefulSet.
	Kind AgentKind `json:"kind,omitempty"`

	// Gives each node two volumes, one for the distribution's state and one for the
	// kubelet's. Their size defaults to 10Gi. Without this field, nodes have no
	// persistent volumes.
	Storage *Storage `json:"storage,omitempty"`

	// How firmly the pool's pods are spread over host nodes. Required allows at most one
	// on each host node. Default: Preferred.
	Spread Spread `json:"spread,omitempty"`

	// More arguments for `k0s worker`, `k3s agent` or the kubelet.
	// +kubebuilder:validation:MaxItems=100
	Args []string `json:"args,omitempty"`

	NodeRegistration `json:",inline"`
	Workload         `json:",inline"`
}

// NodeRegistration holds the labels and taints with which a node registers.
type NodeRegistration struct {
	// Labels that a node has when it first registers.
	NodeLabels map[string]string `json:"nodeLabels,omitempty"`

	// Taints that a node has when it first registers, as key=value:Effect or
	// key:Effect.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:Pattern=`^[-./_a-zA-Z0-9]+(=[-._a-zA-Z0-9]*)?:(NoSchedule|PreferNoSchedule|NoExecute)$`
	NodeTaints []string `json:"nodeTaints,omitempty"`
}

// Join configures the token for machines outside the host.
type Join struct {
	Toggle `json:",inline"`

	// How long a token is valid, which must be at least 10m. The next token is published
	// when a third of that time is left. Changing this revokes every earlier token.
	// Default: 24h.
	TokenLifetime Duration `json:"tokenLifetime,omitempty" example:"24h"`

	NodeRegistration `json:",inline"`
}

// A Duration is a length of time, such as 1h30m.
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:Pattern=`^([0-9]+(\.[0-9]+)?(ms|s|m|h))*$`
type Duration = string
