package v1beta1

import "github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"

// A Companion is a Deployment that runs on the host beside each control plane, such as a
// cloud controller manager. Each of its containers has a kubeconfig for the guest in the
// variable KUBECONFIG.
type Companion struct {
	// A DNS label of at most 40 characters, which no other companion has.
	// +required
	Name string `json:"name"`

	v1alpha1.Workload `json:",inline"`

	// The number of pods. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=9
	Replicas *int32 `json:"replicas,omitempty"`

	// What the companion may do in the guest, as the user managed-cluster:companion:NAME.
	GuestRules []GuestRule `json:"guestRules,omitempty"`

	// What the companion may do on the host, in the cluster's namespace. Crossplane must
	// hold these rights itself. Without any, the pods get no token for the host.
	HostRules []Rule `json:"hostRules,omitempty"`
}

// A Rule is a rule of an RBAC Role.
type Rule struct {
	// The API groups of the resources. The core group is "".
	// +required
	APIGroups []string `json:"apiGroups"`

	// The resources and subresources, such as nodes and nodes/status.
	// +required
	Resources []string `json:"resources"`

	// The names of the objects, in which {namespace} and {name} are replaced. Default: all
	// objects.
	ResourceNames []string `json:"resourceNames,omitempty"`

	// The verbs, such as get and update.
	// +required
	Verbs []string `json:"verbs"`
}

// A GuestRule is a Rule for the whole guest, or for one of its namespaces.
type GuestRule struct {
	Rule `json:",inline"`

	// The guest's namespace to which the rule is limited. The function creates it if it is
	// missing. Default: the whole guest.
	Namespace string `json:"namespace,omitempty"`
}
