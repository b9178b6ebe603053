package validate

import (
	_ "crypto/sha256" // The reference parser accepts only the digests that are linked in.
	"strings"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Overrides checks the image, resources and podTemplate found under path.
func (k *Check) Overrides(path *field.Path, spec v1alpha1.Workload) cluster.Overrides {
	if spec.Image != "" {
		k.Image(path.Child("image"), spec.Image)
	}
	for name, list := range map[string]corev1.ResourceList{"requests": spec.Resources.Requests, "limits": spec.Resources.Limits} {
		for resource, quantity := range list {
			k.resource(path.Child("resources", name).Key(string(resource)), resource, quantity.Sign() < 0, quantity.String())
		}
	}
	if at := path.Child("podTemplate"); len(spec.PodTemplate) == 0 || !k.mergeable(at, spec.PodTemplate) {
		spec.PodTemplate = nil
	} else {
		var template corev1.PodTemplateSpec
		k.decoded(decode.Patch(at, tree.Map(spec.PodTemplate), &template))
		k.Labels(at.Child("metadata", "labels"), template.Labels)
		k.Annotations(at.Child("metadata", "annotations"), template.Annotations)
	}
	return cluster.Overrides{Workload: spec, Field: path}
}

// mergeable checks a podTemplate's size. Merging a list takes time by the square
// of its length.
func (k *Check) mergeable(path *field.Path, template tree.Map) bool {
	longest, total := 0, 0
	tree.Walk(template, func(fields tree.Map) {
		for _, value := range fields {
			list, _ := value.([]any)
			longest, total = max(longest, len(list)), total+len(list)
		}
	})
	if longest > maxMergedItems {
		k.Forbid(path, "has a list of %d entries, and the limit is %d", longest, maxMergedItems)
	}
	if longest <= maxMergedItems && total > maxTemplateItems {
		k.Forbid(path, "has %d entries in all its lists, and the limit is %d", total, maxTemplateItems)
	}
	return k.measure(path, template, maxConfigBytes, maxDepth) && longest <= maxMergedItems && total <= maxTemplateItems && k.fewRepeats(path, template)
}

// fewRepeats refuses a container that is listed many times, as its lists would be merged again for each.
func (k *Check) fewRepeats(path *field.Path, template tree.Map) bool {
	for _, list := range []string{"spec.containers", "spec.initContainers", "spec.ephemeralContainers"} {
		seen := map[string]int{}
		for i, entry := range asList(tree.Get(template, list)) {
			fields, _ := entry.(tree.Map)
			name := tree.Text(fields, "name")
			if seen[name]++; name != "" && seen[name] > 2 {
				k.Invalid(path.Child(list).Index(i).Child("name"), name, "is listed several times; put its settings in one entry")
				return false
			}
		}
	}
	return true
}

func (k *Check) resource(path *field.Path, name corev1.ResourceName, negative bool, quantity string) {
	if negative {
		k.Invalid(path, quantity, "must not be negative")
	}
	standard := name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
	if !standard && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) && !strings.Contains(string(name), "/") {
		k.Forbid(path, "unknown resource; use cpu, memory, ephemeral-storage or a name such as example.com/gpu")
	}
}

// Image checks an image reference.
func (k *Check) Image(path *field.Path, image string) {
	if _, err := reference.ParseNormalizedNamed(image); err != nil {
		k.Invalid(path, image, "must be an image reference, such as registry.example.com/team/image:v1")
	}
}

func (k *Check) registry(path *field.Path, registry string) {
	if registry == "" {
		return
	}
	host, _, _ := strings.Cut(registry, "/")
	if named, err := reference.ParseNamed(registry + "/team/image"); err != nil || reference.Domain(named) != host {
		k.Invalid(path, registry, "must be host[:port][/prefix], such as mirror.example.com/k8s, with no scheme and no final slash")
	}
}
