package workload

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// tagOf returns an image's tag, or "", and whether it has neither a tag nor a digest.
func tagOf(image string) (tag string, bare bool) {
	name, _, pinned := strings.Cut(image, "@")
	_, tag, _ = strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	return tag, tag == "" && !pinned
}

// imageTags returns the tags of a pod's containers, by their names.
func imageTags(pod *corev1.PodSpec) map[string]string {
	tags := map[string]string{}
	for container := range Containers(pod) {
		tags[container.Name], _ = tagOf(container.Image)
	}
	return tags
}

// keepTags gives an image without a tag that of the image which it replaces. It is
// a copy in another registry, and would otherwise be :latest whatever the version.
func keepTags(pod *corev1.PodSpec, tags map[string]string) {
	for container := range Containers(pod) {
		if _, bare := tagOf(container.Image); bare && container.Image != "" && tags[container.Name] != "" {
			container.Image += ":" + tags[container.Name]
		}
	}
}

// KeepsTag reports whether overrides give the container Main an image without a tag,
// so that the one which results has the tag of ours.
func KeepsTag(overrides cluster.Overrides, result, ours string) bool {
	image := overrides.Image
	containers, _ := tree.Get(overrides.PodTemplate, "spec.containers").([]any)
	for _, item := range containers {
		if container, _ := item.(tree.Map); container["name"] == Main {
			image = cmp.Or(tree.Text(container, "image"), image)
		}
	}
	_, bare := tagOf(image)
	tag, _ := tagOf(ours)
	return bare && image != "" && strings.HasSuffix(result, ":"+tag)
}
