package delivery

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Manifests returns the stack of spec.manifests.
func Manifests(c *cluster.Cluster, k *cluster.Check) Stack {
	stack := NewStack()
	for _, manifest := range c.Manifests {
		stack = stack.with(adapt(c, manifest))
	}
	if len(stack) > cluster.MaxManifestBytes {
		k.Forbid(cluster.Spec.Child("manifests"), "take %d KiB, and the limit is %d KiB", len(stack)>>10, cluster.MaxManifestBytes>>10)
	}
	return stack
}

// ManifestsFrom returns the stack of spec.manifestsFrom, which may take up to room
// bytes. If any source is unusable it says why and returns no stack, since the
// guest would delete the objects that a partial one lacks.
func ManifestsFrom(c *cluster.Cluster, w *observed.World, room int) (Stack, string) {
	// Every source is asked for before the first is judged, to take one round.
	sources := make([]map[string][]byte, len(c.ManifestsFrom))
	for i, name := range c.ManifestsFrom {
		sources[i] = w.Secret(name)
	}

	stack := NewStack()
	for i, data := range sources {
		source := fmt.Sprintf("Secret %s (spec.manifestsFrom[%d])", c.ManifestsFrom[i], i)
		if data == nil {
			return nil, source + " does not exist; create it in this namespace"
		}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			manifests, problem := ParseManifests(data[key], room-len(stack))
			for _, manifest := range manifests {
				stack = stack.with(adapt(c, manifest))
			}
			if len(stack) > room {
				problem = tooLarge
			}
			if problem != "" {
				return nil, fmt.Sprintf("key %s of %s: %s", key, source, problem)
			}
		}
	}
	return stack, ""
}

// namespacedKinds are the built-in kinds for which kubectl would assume the
// namespace `default`. k0s assumes none, and fails.
var namespacedKinds = strings.Fields(`ConfigMap CronJob DaemonSet Deployment HorizontalPodAutoscaler Ingress Job LimitRange
	NetworkPolicy PersistentVolumeClaim Pod PodDisruptionBudget ReplicaSet ResourceQuota Role RoleBinding Secret Service
	ServiceAccount StatefulSet`)

// adapt returns a tenant's manifest with a namespace and the platform's registry.
func adapt(c *cluster.Cluster, manifest tree.Map) tree.Map {
	kind, _ := manifest["kind"].(string)
	namespace, _ := tree.Get(manifest, "metadata.namespace").(string)
	homeless := namespace == "" && slices.Contains(namespacedKinds, kind)
	if !homeless && c.Platform.Images.Registry == "" {
		return manifest
	}

	manifest = tree.Copy(manifest).(tree.Map)
	if homeless {
		tree.Set(manifest, "metadata.namespace", metav1.NamespaceDefault)
	}
	// Pods are known by their shape, so that those of custom workloads count too.
	tree.Walk(manifest, func(pod tree.Map) {
		for list, path := range map[string]string{"containers": "image", "initContainers": "image", "volumes": "image.reference"} {
			items, _ := pod[list].([]any)
			for _, item := range items {
				fields, _ := item.(tree.Map)
				if image, _ := tree.Get(fields, path).(string); image != "" {
					tree.Set(fields, path, c.Mirror(image))
				}
			}
		}
	})
	return manifest
}
