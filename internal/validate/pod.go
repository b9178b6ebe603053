package validate

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

var podSecurity = func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		panic(err) // the library's own checks
	}
	return evaluator
}()

// PodSecurity holds the pods of a host workload to the platform's Pod Security
// level, with the checks that the API server itself runs.
func (k *Check) PodSecurity(c *cluster.Cluster, title string, template *corev1.PodTemplateSpec, overrides []cluster.Overrides) {
	level := api.Level(c.Platform.Policy.PodSecurity)
	detail := PodSecurityViolations(level, template)
	if detail == "" {
		return
	}
	path := cluster.Spec
	if template.Labels[cluster.LabelRole] == cluster.ComponentControlPlane && level == api.LevelRestricted && c.Distribution.RunsAsRoot {
		path = path.Child("distribution")
		detail += fmt.Sprintf("; %s needs baseline", c.Distribution.Name)
		for _, other := range k.distributions {
			if !other.RunsAsRoot {
				detail += fmt.Sprintf(", while %s meets restricted", other.Name)
			}
		}
	}
	for _, o := range overrides {
		if len(o.PodTemplate) > 0 {
			path = o.Field.Child("podTemplate")
		}
	}
	k.Forbid(path, "the pods of %s must meet Pod Security %q (policy.podSecurity): %s", title, level, detail)
}

// PodSecurityViolations says why a level forbids a pod, or returns "".
func PodSecurityViolations(level api.Level, template *corev1.PodTemplateSpec) string {
	latest := api.LevelVersion{Level: level, Version: api.LatestVersion()}
	result := policy.AggregateCheckResults(podSecurity.EvaluatePod(latest, &template.ObjectMeta, &template.Spec))
	return result.ForbiddenDetail()
}

// MergedTemplate refuses a podTemplate that would take the pods from their
// workload, or keep Kubernetes from creating them. It reports whether the merged
// template is fit for further checks.
func (k *Check) MergedTemplate(path *field.Path, ours, merged *corev1.PodTemplateSpec) bool {
	for _, label := range []string{cluster.LabelInstance, cluster.LabelRole} {
		if merged.Labels[label] != ours.Labels[label] {
			k.Forbid(path.Child("metadata", "labels").Key(label), "selects the pods and cannot be changed; use a label of your own")
		}
	}
	if len(merged.Spec.EphemeralContainers) > 0 {
		k.Forbid(path.Child("spec", "ephemeralContainers"), "a pod template cannot have these; use kubectl debug")
	}
	for _, container := range slices.Concat(merged.Spec.InitContainers, merged.Spec.Containers) {
		at := path.Child("spec", "containers").Key(container.Name)
		if container.Image == "" {
			k.Require(at.Child("image"), "a container that you add needs an image; to change ours, name it %s", cluster.MainContainer)
		} else {
			k.Image(at.Child("image"), container.Image)
		}
		for name, limit := range container.Resources.Limits {
			if request := container.Resources.Requests[name]; request.Cmp(limit) > 0 {
				k.Invalid(at.Child("resources", "limits").Key(string(name)), limit.String(), "is below the request, %s; set that too", request.String())
			}
		}
	}
	if !slices.ContainsFunc(merged.Spec.Containers, func(c corev1.Container) bool { return c.Name == cluster.MainContainer }) {
		k.Forbid(path.Child("spec", "containers"), "must keep the container %s", cluster.MainContainer)
		return false
	}
	return true
}

// Unmergeable refuses a podTemplate that is not a valid strategic merge patch.
func (k *Check) Unmergeable(path *field.Path, advice string) {
	k.Forbid(path, "cannot be merged; %s", advice)
}

// RequestAboveLimit refuses a request of the tenant's that exceeds its limit.
func (k *Check) RequestAboveLimit(overrides cluster.Overrides, name corev1.ResourceName, request, limit resource.Quantity) {
	k.Invalid(overrides.Field.Child("resources", "requests").Key(string(name)), request.String(), "must not exceed the limit, %s", limit.String())
}
