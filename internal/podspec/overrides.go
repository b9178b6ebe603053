package podspec

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// These limit the length of each list in a podTemplate, and of all its lists together.
const (
	maxMergedItems   = 250
	maxTemplateItems = 1000
)

// ResolveOverrides checks the image, resources and podTemplate found under path.
func ResolveOverrides(v *validate.Validator, path *field.Path, spec v1alpha1.Workload) cluster.Overrides {
	if spec.Image != "" {
		v.Image(path.Child("image"), spec.Image)
	}
	for side, list := range map[string]corev1.ResourceList{"requests": spec.Resources.Requests, "limits": spec.Resources.Limits} {
		for name, quantity := range list {
			checkResource(v, path.Child("resources", side).Key(string(name)), name, quantity)
		}
	}
	if at := path.Child("podTemplate"); len(spec.PodTemplate) == 0 || !mergeable(v, at, spec.PodTemplate) {
		spec.PodTemplate = nil
	} else {
		var template corev1.PodTemplateSpec
		v.Decoded(decode.Patch(at, tree.Map(spec.PodTemplate), &template))
		v.Labels(at.Child("metadata", "labels"), template.Labels)
		v.Annotations(at.Child("metadata", "annotations"), template.Annotations)
	}
	return cluster.Overrides{Workload: spec, Field: path}
}

// mergeable checks a podTemplate's size. The time to merge a list grows with the square of its
// length.
func mergeable(v *validate.Validator, path *field.Path, template tree.Map) bool {
	longest, total := 0, 0
	tree.Walk(template, func(fields tree.Map) {
		for _, value := range fields {
			list, _ := value.([]any)
			longest, total = max(longest, len(list)), total+len(list)
		}
	})
	if longest > maxMergedItems {
		v.Forbid(path, "has a list of %d entries, and the limit is %d", longest, maxMergedItems)
	}
	if longest <= maxMergedItems && total > maxTemplateItems {
		v.Forbid(path, "has %d entries in all its lists, and the limit is %d", total, maxTemplateItems)
	}
	return v.Measure(path, template, validate.MaxConfigBytes, validate.MaxDepth) && longest <= maxMergedItems && total <= maxTemplateItems && fewRepeats(v, path, template)
}

// fewRepeats refuses a container that is listed many times, as its lists would be merged again for each.
func fewRepeats(v *validate.Validator, path *field.Path, template tree.Map) bool {
	for _, list := range []string{"spec.containers", "spec.initContainers", "spec.ephemeralContainers"} {
		seen := map[string]int{}
		for i, entry := range tree.AsList(tree.Get(template, list)) {
			fields, _ := entry.(tree.Map)
			name := tree.Text(fields, "name")
			if seen[name]++; name != "" && seen[name] > 2 {
				v.Invalid(path.Child(list).Index(i).Child("name"), name, "is listed several times; put its settings in one entry")
				return false
			}
		}
	}
	return true
}

func checkResource(v *validate.Validator, path *field.Path, name corev1.ResourceName, quantity resource.Quantity) {
	if quantity.Sign() < 0 {
		v.Invalid(path, quantity.String(), "must not be negative")
	}
	standard := name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
	if !standard && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) && !strings.Contains(string(name), "/") {
		v.Forbid(path, "unknown resource; use cpu, memory, ephemeral-storage or a name such as example.com/gpu")
	}
}
