package v1alpha1

// A MachinePool is a set of identical machines outside the host.
// +kubebuilder:validation:XValidation:rule="!has(self.replicas) || !has(self.autoscaling)",message="set either replicas or autoscaling"
type MachinePool struct {
	// The pool's name. Its Nodes have it in the label managedcluster.fn.crossplane.io/machine-pool.
	// +required
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// One of the classes that the platform has defined. A change replaces the machines,
	// one at a time, as does a change of nodeLabels or nodeTaints.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Class string `json:"class"`

	// The number of machines. Default: 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Replicas *int32 `json:"replicas,omitempty"`

	// Leaves the number of machines to the cluster autoscaler, which the platform must run.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	NodeRegistration `json:",inline"`
}

// Autoscaling has the bounds of a pool's size.
// +kubebuilder:validation:XValidation:rule="self.?min.orValue(0) <= self.max",message="min must not be greater than max"
type Autoscaling struct {
	// The fewest machines, with which a new pool starts. Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Min int32 `json:"min,omitempty"`

	// The most machines.
	// +required
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=500
	Max int32 `json:"max"`
}
