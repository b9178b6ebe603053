package v1beta1

import "github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"

// Machines says how Cluster API creates machines. Only the platform names kinds, and
// a tenant picks a class.
type Machines struct {
	// The provider's cluster object, such as an AWSCluster, if its machines need one. The
	// function sets its spec.controlPlaneEndpoint.
	Infrastructure *ProviderObject `json:"infrastructure,omitempty"`

	// The classes, by the name that a pool gives.
	Classes map[string]MachineClass `json:"classes,omitempty"`
}

// A ProviderObject is an object of an infrastructure provider, which the function names.
type ProviderObject struct {
	// The object's group and version.
	// +required
	APIVersion string `json:"apiVersion" example:"infrastructure.cluster.x-k8s.io/v1beta2"`

	// The object's kind.
	// +required
	Kind string `json:"kind"`

	// The object's annotations.
	Annotations map[string]string `json:"annotations,omitempty"`

	// The object's spec, in which placeholders are replaced.
	Spec v1alpha1.Object `json:"spec,omitempty"`
}

// A BootstrapFormat is the language of a machine's user data.
// +kubebuilder:validation:Enum=cloud-config;ignition
type BootstrapFormat string

// The formats of user data, as Cluster API names them.
const (
	CloudConfig BootstrapFormat = "cloud-config"
	Ignition    BootstrapFormat = "ignition"
)

// A MachineClass is a provider's machine template, such as an AWSMachineTemplate, and the
// way in which its machines join. A change replaces the machines of every pool of the class.
type MachineClass struct {
	ProviderObject `json:",inline"`

	// The format of the user data. Use ignition for Flatcar, whose Nodes then have the
	// label that the add-on flatcarUpdates selects. Default: cloud-config.
	Format BootstrapFormat `json:"format,omitempty"`

	// Shell commands that a machine runs as root before it joins, such as those that
	// install its distribution. Placeholders are replaced.
	PreJoinCommands []string `json:"preJoinCommands,omitempty"`

	// More flags for the kubelet, such as cloud-provider: external. Cluster API finds a
	// machine's Node by its provider ID, so either the flag provider-id, a cloud controller
	// manager or the provider itself must set that.
	KubeletArgs map[string]string `json:"kubeletArgs,omitempty"`

	// The name under which a machine registers, if that must not be its host name. With
	// cloud-config, this and kubeletArgs may use cloud-init's Jinja variables.
	NodeName string `json:"nodeName,omitempty" example:"{{ ds.meta_data.local_hostname }}"`

	// The provider's zone in which machines are created.
	FailureDomain string `json:"failureDomain,omitempty"`

	// What one machine has, by the keys cpu, memory, ephemeral-disk, maxPods, gpu-type and
	// gpu-count. The autoscaler needs it to grow a pool from zero, unless the provider
	// reports it.
	Capacity map[string]string `json:"capacity,omitempty"`

	// How long a new machine may take to join before it is replaced. Default: 20m.
	StartupTimeout v1alpha1.Duration `json:"startupTimeout,omitempty" example:"20m"`

	// How long a machine's Node may be silent before the machine is replaced. Default: 5m.
	SilenceTimeout v1alpha1.Duration `json:"silenceTimeout,omitempty" example:"5m"`
}
