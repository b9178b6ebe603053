package emit

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ProtectEnforced keeps what the tenant wrote for the whole cluster, or for other pods, from
// stopping the workloads that the platform enforces. It changes the Results, which must be the caller's own.
func ProtectEnforced(c *cluster.Cluster, results []component.Result) {
	var onHost []map[string]string
	for i, result := range results {
		var dropped []string
		for _, w := range result.Workloads {
			enforced := c.Enforces(w.Overrides...)
			if enforced {
				dropped = append(dropped, dropTenantMetadata(c, w)...)
			}
			if (enforced || w.OfPlatform) && result.OnHost() {
				onHost = append(onHost, w.Template().Labels)
			}
		}
		if len(dropped) > 0 {
			results[i].Warnings = append(results[i].Warnings, "left off the pods that the platform enforces, as they could stop them: "+validate.JoinNames(dropped))
		}
	}
	for _, result := range results {
		for i, w := range result.Workloads {
			if result.OnHost() && !c.Enforces(w.Overrides...) && !w.OfPlatform {
				tolerateNeighbours(c, &result.Workloads[i], onHost)
			}
		}
	}
}

// dropTenantMetadata removes the tenant's labels and annotations that address another
// controller, and returns their paths.
func dropTenantMetadata(c *cluster.Cluster, w component.Workload) (dropped []string) {
	template := manifest.PodTemplate(w.Object)
	objects := []metav1.Object{w.Object, template}
	if cronJob, ok := w.Object.(*batchv1.CronJob); ok {
		objects = append(objects, &cronJob.Spec.JobTemplate)
	}
	platform := tree.Merge(c.Platform.Defaults, c.Platform.Enforced)
	without := func(entries map[string]string, kind string) map[string]string {
		entries = maps.Clone(entries)
		for _, owner := range []string{"spec", w.Overrides[0].Field.String()} {
			path := owner + "." + kind
			written, _ := cluster.ValueAt(c.Written, path).(tree.Map)
			allowed, _ := cluster.ValueAt(platform, path).(tree.Map)
			for key, value := range written {
				if current, isSet := entries[key]; !isSet || value != current || allowed[key] == current || !cluster.AddressesController(key) {
					continue
				}
				dropped = append(dropped, path+"."+key)
				delete(entries, key)
				if instead, isSet := allowed[key].(string); isSet {
					entries[key] = instead
				}
			}
		}
		return entries
	}
	for _, object := range objects {
		object.SetLabels(without(object.GetLabels(), "labels"))
		object.SetAnnotations(without(object.GetAnnotations(), "annotations"))
	}
	if len(dropped) > 0 {
		template.ObjectMeta = podspec.PodMeta(template.ObjectMeta) // This restores our entries that the tenant's had replaced.
	}
	return dropped
}

// tolerateNeighbours exempts the enforced pods from a workload's required anti-affinity.
// The scheduler applies such a rule both ways, so it would leave them Pending.
func tolerateNeighbours(c *cluster.Cluster, w *component.Workload, enforced []map[string]string) {
	template := manifest.PodTemplate(w.Object)
	affinity := template.Spec.Affinity
	if affinity == nil || affinity.PodAntiAffinity == nil {
		return
	}
	for _, term := range affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		var roles []string
		for _, pod := range enforced {
			if maySelect(term.LabelSelector, pod) && !slices.Contains(term.MatchLabelKeys, cluster.LabelRole) {
				roles = append(roles, pod[cluster.LabelRole])
			}
		}
		if len(roles) == 0 {
			continue
		}
		// Running pods keep a rule that only spreads them over nodes until they next restart.
		// SQLite is the exception, as its backup must run on the control plane's node.
		spreads := term.TopologyKey == corev1.LabelHostname && maySelect(term.LabelSelector, template.Labels) && !c.Datastore.InControlPlane()
		if !spreads && !w.LosesData {
			w.Inputs = append(w.Inputs, roles...)
		}
		term.LabelSelector.MatchExpressions = append(term.LabelSelector.MatchExpressions,
			metav1.LabelSelectorRequirement{Key: cluster.LabelRole, Operator: metav1.LabelSelectorOpNotIn, Values: roles})
	}
}

// addedLabels are the prefixes of the labels that Kubernetes adds to those of a pod's template.
var addedLabels = []string{
	"job-name", "controller-uid", "controller-revision-hash", "pod-template-",
	"batch.kubernetes.io/", "apps.kubernetes.io/", "statefulset.kubernetes.io/", "topology.kubernetes.io/",
}

// maySelect reports whether a selector may match a pod whose template has these labels.
func maySelect(selector *metav1.LabelSelector, template map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || selector == nil {
		return false // The API server refuses an invalid selector, and a nil one matches nothing.
	}
	requirements, _ := parsed.Requirements()
	return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool {
		return !r.Matches(labels.Set(template)) && !slices.ContainsFunc(addedLabels, func(prefix string) bool { return strings.HasPrefix(r.Key(), prefix) })
	})
}
