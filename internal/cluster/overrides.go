package cluster

import (
	"slices"
	"strings"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// Overrides are a tenant's checked settings for one component's pods.
type Overrides struct {
	v1alpha1.Workload

	// Field is the path of the overrides in the spec.
	Field *field.Path
}

// Enforces reports whether the workload with these overrides is one that the platform enforces.
func (c *Cluster) Enforces(overrides ...Overrides) bool {
	return slices.ContainsFunc(overrides, func(o Overrides) bool {
		return slices.Contains(c.EnforcedWorkloads, strings.TrimPrefix(o.Field.String(), "spec."))
	})
}

// AddressesController reports whether a label or an annotation may be meant for another controller, such as
// a queue, a mesh or a network plugin. By Kubernetes's convention, those are the keys that have a prefix.
func AddressesController(key string) bool {
	return strings.Contains(key, "/") && !strings.HasPrefix(key, "app.kubernetes.io/")
}

// UnknownHelperImage stands for the function's own image where the function cannot
// find that out, as in a preview.
const UnknownHelperImage = "registry.invalid/function-managed-cluster:own-image"

// Mirror returns an image under the platform's registry, if the platform has one.
func (c *Cluster) Mirror(image string) string {
	registry := c.Platform.Images.Registry
	named, err := reference.ParseNormalizedNamed(image)
	if registry == "" || strings.HasPrefix(image, registry+"/") || err != nil {
		return image
	}
	return registry + strings.TrimPrefix(named.String(), reference.Domain(named))
}
