package aperture

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// rules are upstream's without the two that reach Secrets: nodes/proxy, which
// runs commands in any pod, and the autoscaler's right to read everything.
func rules(autoScale bool) []rbacv1.PolicyRule {
	read := []string{"get", "list", "watch"}
	rules := []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"componentstatuses", "endpoints", "events", "namespaces", "nodes", "pods", "services"}, Verbs: read},
		{APIGroups: []string{""}, Resources: []string{"nodes/metrics", "nodes/spec", "nodes/stats"}, Verbs: []string{"get"}},
		{NonResourceURLs: []string{"/healthz", "/metrics", "/version"}, Verbs: []string{"get"}},
	}
	if !autoScale {
		return rules
	}
	// The autoscaler watches the kinds that can be scaled, and no others.
	return append(rules,
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"replicationcontrollers"}, Verbs: read},
		rbacv1.PolicyRule{APIGroups: []string{"apps"}, Resources: []string{"deployments", "replicasets", "statefulsets"}, Verbs: read},
		rbacv1.PolicyRule{APIGroups: []string{"*"}, Resources: []string{"*/scale"}, Verbs: []string{"get", "update", "patch"}},
	)
}

// patchOf reads a podTemplate on its own, or returns nil if there is none.
func patchOf(podTemplate tree.Map) *corev1.PodTemplateSpec {
	if len(podTemplate) == 0 {
		return nil
	}
	var patch corev1.PodTemplateSpec
	_ = decode.Patch(root, podTemplate, &patch) // Check.Overrides reports the problems
	return &patch
}

var podSecurity = func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		panic(err) // the library's own checks
	}
	return evaluator
}()

// levelFor returns the Pod Security level for the guest namespace. Our own pod
// is restricted, but a sidecar seldom is. Baseline only forbids things, so the
// patch alone decides whether the merged pod meets it.
func levelFor(patch *corev1.PodTemplateSpec) api.Level {
	if patch == nil {
		return api.LevelBaseline
	}
	baseline := api.LevelVersion{Level: api.LevelBaseline, Version: api.LatestVersion()}
	if policy.AggregateCheckResults(podSecurity.EvaluatePod(baseline, &patch.ObjectMeta, &patch.Spec)).Allowed {
		return api.LevelBaseline
	}
	return api.LevelPrivileged
}
