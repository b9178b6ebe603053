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
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Manifests returns the stack of spec.manifests.
func Manifests(c *cluster.Cluster, k *validate.Check) Stack {
	stack := NewStack()
	for _, manifest := range c.Manifests {
		stack = stack.with(adapt(c, manifest))
	}
	k.ManifestBytes(len(stack))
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
	tree.VisitImages(manifest, func(image string, replace func(string)) { replace(c.Mirror(image)) })
	return manifest
}
