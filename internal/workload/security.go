package workload

import (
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

// CheckSecurity holds a customized host workload to the platform's Pod Security
// level, with the checks that the API server itself runs.
func CheckSecurity(c *cluster.Cluster, k *cluster.Check, w Workload) {
	if w.Privileged {
		return
	}
	template := Template(w.Object)
	level := api.LevelVersion{Level: api.Level(c.Platform.Policy.PodSecurity), Version: api.LatestVersion()}
	result := policy.AggregateCheckResults(podSecurity.EvaluatePod(level, &template.ObjectMeta, &template.Spec))
	if result.Allowed {
		return
	}
	path, hint := cluster.Spec, ""
	if Role(w.Object) == cluster.ComponentControlPlane && level.Level == api.LevelRestricted {
		path, hint = path.Child("distribution"), "; k0s needs baseline, while k3s meets restricted"
	}
	for _, overrides := range w.Overrides {
		if len(overrides.PodTemplate) > 0 {
			path = overrides.Field.Child("podTemplate")
		}
	}
	k.Forbid(path, "the pods of %s must meet Pod Security %q (policy.podSecurity): %s%s", w.Title, level.Level, result.ForbiddenDetail(), hint)
}
