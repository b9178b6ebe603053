package podspec

import (
	"cmp"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// TagOf returns an image's tag, or "", and whether the image is pinned by a digest.
func TagOf(image string) (tag string, pinned bool) {
	parsed, _ := reference.Parse(image) // A malformed image has neither, and is refused elsewhere.
	if tagged, ok := parsed.(reference.Tagged); ok {
		tag = tagged.Tag()
	}
	_, pinned = parsed.(reference.Digested)
	return tag, pinned
}

func isBare(image string) bool {
	tag, pinned := TagOf(image)
	return image != "" && tag == "" && !pinned
}

// imageTags returns the tags of a pod's containers, by their names.
func imageTags(pod *corev1.PodSpec) map[string]string {
	tags := map[string]string{}
	for container := range Containers(pod) {
		tags[container.Name], _ = TagOf(container.Image)
	}
	return tags
}

// keepTags gives an image without a tag the tag of the image that it replaces. Such an image is a
// mirror in another registry, and would otherwise be :latest whatever the cluster's version.
func keepTags(pod *corev1.PodSpec, tags map[string]string) {
	for container := range Containers(pod) {
		if isBare(container.Image) && tags[container.Name] != "" {
			container.Image += ":" + tags[container.Name]
		}
	}
}

// KeepsTag reports whether the overrides give the main container an image without a tag, and the
// resulting image has the same tag as ours.
func KeepsTag(overrides cluster.Overrides, result, ours string) bool {
	image := overrides.Image
	containers, _ := tree.Get(overrides.PodTemplate, "spec.containers").([]any)
	for _, item := range containers {
		if container, _ := item.(tree.Map); container["name"] == Main {
			image = cmp.Or(tree.Text(container, "image"), image)
		}
	}
	tag, _ := TagOf(ours)
	resultTag, pinned := TagOf(result)
	return isBare(image) && tag != "" && resultTag == tag && !pinned
}
