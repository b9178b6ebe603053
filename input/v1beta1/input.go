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

	// A partial ManagedCluster spec that lies under the tenant's. Maps merge;
	// lists and the datastore's kind replace.
	Defaults v1alpha1.Object `json:"defaults,omitempty"`

	// Labels of the host nodes whose address a NodePort cluster may advertise.
	AddressNodeSelector map[string]string `json:"addressNodeSelector,omitempty"`

	// What tenants may ask for.
	Policy Policy `json:"policy,omitzero"`
}

// Images says where images are pulled from.
type Images struct {
	// A `host[/prefix]` that replaces the registry of every image, the tenant's
	// and the guest's too.
	Registry string `json:"registry,omitempty"`

	// Names of pull Secrets, in each tenant's namespace, for the host's pods.
	PullSecrets []string `json:"pullSecrets,omitempty"`
}

// Policy limits what tenants may ask for.
type Policy struct {
	// A semver range, such as ">=1.33 <1.36", for new clusters and for changes
	// of version. Default: any.
	Versions string `json:"versions,omitempty" example:">=1.33 <1.36"`

	// Allows agent pools. An agent pod is root on its host node.
	AllowAgents bool `json:"allowAgents,omitempty"`

	// Allows add-ons with Host delivery, which act on the host's nodes.
	AllowHostAddons bool `json:"allowHostAddons,omitempty"`

	// The Pod Security level that every other host pod must meet, podTemplate
	// included. k0s needs baseline. Default: baseline.
	// +kubebuilder:validation:Enum=privileged;baseline;restricted
	PodSecurity string `json:"podSecurity,omitempty"`
}
