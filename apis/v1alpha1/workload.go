package v1alpha1

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
)

// An Object is open-ended content: another program's config, a manifest or a
// partial pod template.
// +kubebuilder:validation:Type=object
// +kubebuilder:pruning:PreserveUnknownFields
type Object map[string]any

// MarshalJSON tells the schema generator to describe an Object by its markers
// and not by its Go type.
func (o Object) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any(o))
}

// An ObjectName names an object in the cluster's own namespace.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$`
type ObjectName = string

// Workload holds the settings that every component's pods have.
type Workload struct {
	// The image of the container `main`.
	// +kubebuilder:validation:MaxLength=512
	Image string `json:"image,omitempty"`

	// The requests and limits of the container `main`. They override the default
	// requests.
	Resources Resources `json:"resources,omitzero"`

	// Part of a pod template, which is merged over the generated one by a strategic
	// merge. The component's own container is named `main`.
	PodTemplate Object `json:"podTemplate,omitempty"`
}

// Resources are a container's requests and limits.
type Resources struct {
	// What the container is guaranteed.
	Requests corev1.ResourceList `json:"requests,omitempty"`

	// What the container may use at most.
	Limits corev1.ResourceList `json:"limits,omitempty"`
}

// Storage describes the volume that each of a component's pods gets.
// +kubebuilder:validation:XValidation:rule="!has(self.ephemeral) || !self.ephemeral || !has(self.className) || size(self.className) == 0",message="an ephemeral volume has no className"
type Storage struct {
	// The volume's size, such as 10Gi. It can grow if its StorageClass allows expansion.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern=`^([0-9]+(\.[0-9]+)?([KMGTP]i|[kMGTP])?)?$`
	Size string `json:"size,omitempty" example:"10Gi"`

	// The StorageClass. Default: the host's default class. It cannot change once
	// a claim is bound.
	ClassName ObjectName `json:"className,omitempty"`

	// Uses an emptyDir in place of a PersistentVolumeClaim, so the data is lost with the
	// pod. It cannot change.
	Ephemeral *bool `json:"ephemeral,omitempty"`
}

// Toggle lets a feature that is on when present be turned off, for instance
// when the platform's defaults turn it on.
type Toggle struct {
	// Set this to false to turn the feature off, such as when the platform's defaults
	// turn it on. Default: true.
	Enabled *bool `json:"enabled,omitempty"`
}

// Off reports whether the feature was turned off.
func (t Toggle) Off() bool { return t.Enabled != nil && !*t.Enabled }
