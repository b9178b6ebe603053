// Package v1beta1 holds the function's Input: what the platform team decides
// for every cluster of a Composition.
//
// +groupName=managedcluster.fn.crossplane.io
// +versionName=v1beta1
// +kubebuilder:validation:Optional
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// The apiVersion and kind of an Input.
const (
	APIVersion = v1alpha1.Group + "/v1beta1"
	Kind       = "Input"
)

// Input configures the function. It is optional, as is each of its fields.
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Where images are pulled from.
	Images Images `json:"images,omitzero"`

	// Part of a ManagedCluster's spec, which applies wherever the tenant sets nothing.
	// Maps are merged. A tenant's list, or kind of datastore, replaces the default one.
	Defaults v1alpha1.Object `json:"defaults,omitempty"`

	// Part of a ManagedCluster's spec, which overrides the tenant's. Maps are merged,
	// and manifests and arguments are added to the tenant's. The cluster's
	// status.warnings names what was overridden.
	Enforced v1alpha1.Object `json:"enforced,omitempty"`

	// Labels of the host nodes whose address a NodePort cluster may advertise.
	AddressNodeSelector map[string]string `json:"addressNodeSelector,omitempty"`

	// The releases on offer, by the name of their distribution. A cluster whose version is
	// a minor one, such as v1.34, follows them.
	Versions map[string][]Release `json:"versions,omitempty"`

	// The period in which clusters restart their pods to move to this release of the
	// function. Without it, a new release restarts nothing.
	Rollout *Rollout `json:"rollout,omitempty"`

	// Reads the pods of a workload that stays unready, so that a condition can name
	// the cause. Crossplane then caches every pod of the host. Default: true.
	ReadPods *bool `json:"readPods,omitempty"`

	// The kinds of machine that tenants may have in their machinePools.
	Machines Machines `json:"machines,omitzero"`

	// Controllers that run on the host beside each control plane, each with a kubeconfig of
	// its own for the guest. Placeholders are replaced in their podTemplate.
	// +kubebuilder:validation:MaxItems=10
	Companions []Companion `json:"companions,omitempty"`

	// What tenants may ask for.
	Policy Policy `json:"policy,omitzero"`
}

// A Release is a version that the platform offers.
type Release struct {
	// The full version.
	// +required
	Version string `json:"version" example:"v1.34.4"`

	// When clusters may begin to take it, in RFC 3339 format. Each cluster adds its own
	// `maintenance.patchDelay`. Default: at once.
	NotBefore string `json:"notBefore,omitempty" example:"2027-01-10T00:00:00Z"`
}

// A Rollout is a period in which each cluster restarts at a time of its own. A
// cluster with a maintenance window restarts in its first window after that time. It
// never restarts a cluster whose data is ephemeral, and has no effect once it is
// over.
type Rollout struct {
	// When the period starts, in RFC 3339 format.
	// +required
	From string `json:"from" example:"2027-01-05T02:00:00Z"`

	// How long the period lasts, which must be at least 1m.
	// +required
	Over v1alpha1.Duration `json:"over" example:"4h"`
}

// Images says where images are pulled from.
type Images struct {
	// A `host[/prefix]` that replaces the registry of every image, including tenants'
	// own images and those in the guest.
	Registry string `json:"registry,omitempty"`

	// The image of the helper program that runs in the clusters' pods. A change restarts
	// those pods, unless their data is ephemeral. Default: the function's own image, to
	// which each pod moves at its next rollout.
	Helper string `json:"helper,omitempty"`

	// Names of pull Secrets, in each tenant's namespace, for the host's pods.
	PullSecrets []string `json:"pullSecrets,omitempty"`
}

// Policy limits what tenants may ask for.
type Policy struct {
	// The Kubernetes versions that are allowed, as a semver range such as ">=1.33
	// <1.36". It applies to new clusters and to changes of version. Default: any
	// version.
	Versions string `json:"versions,omitempty" example:">=1.33 <1.36"`

	// Allows agent pools. An agent pod is root on its host node.
	AllowAgents bool `json:"allowAgents,omitempty"`

	// Allows add-ons with Host delivery, which act on the host's nodes.
	AllowHostAddons bool `json:"allowHostAddons,omitempty"`

	// Allows a tenant's own bucket, for snapshots or for Cortex, without a secretName.
	// Its pods then use their ServiceAccount's cloud identity, or else the host node's.
	AllowPodIdentity bool `json:"allowPodIdentity,omitempty"`

	// The Pod Security level that pods on the host must meet, after the tenant's
	// podTemplate is merged. It does not apply to agents or to Host add-ons. k0s needs
	// baseline. Default: baseline.
	// +kubebuilder:validation:Enum=privileged;baseline;restricted
	PodSecurity string `json:"podSecurity,omitempty"`

	// The largest size of one cluster. A cluster that is already larger keeps its size,
	// but cannot grow.
	Limits Limits `json:"limits,omitzero"`
}

// Limits cap the size of each cluster. A value of zero means that only the built-in
// limit applies.
type Limits struct {
	// The number of control-plane pods.
	// +kubebuilder:validation:Minimum=0
	ControlPlaneReplicas int32 `json:"controlPlaneReplicas,omitempty"`

	// The number of agent pods, in all pools together.
	// +kubebuilder:validation:Minimum=0
	AgentReplicas int32 `json:"agentReplicas,omitempty"`

	// The number of machines, in all pools together. An autoscaled pool counts with its
	// maximum. While a pool's machines are being replaced, it has one more.
	// +kubebuilder:validation:Minimum=0
	Machines int32 `json:"machines,omitempty"`

	// The total size of the cluster's PersistentVolumeClaims, such as 100Gi.
	Storage string `json:"storage,omitempty" example:"100Gi"`
}
