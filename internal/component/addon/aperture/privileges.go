package aperture

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// rules returns the RBAC rules of Aperture's own chart, without the two that would expose Secrets:
// nodes/proxy, which can run commands in any pod, and the autoscaler's right to read everything.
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
	// The autoscaler needs to watch only the kinds that can be scaled.
	return append(rules,
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"replicationcontrollers"}, Verbs: read},
		rbacv1.PolicyRule{APIGroups: []string{"apps"}, Resources: []string{"deployments", "replicasets", "statefulsets"}, Verbs: read},
		rbacv1.PolicyRule{APIGroups: []string{"*"}, Resources: []string{"*/scale"}, Verbs: []string{"get", "update", "patch"}},
	)
}

// patchOf decodes a podTemplate without merging it.
func patchOf(podTemplate tree.Map) *corev1.PodTemplateSpec {
	var patch corev1.PodTemplateSpec
	// The errors are ignored here, because podspec.ResolveOverrides reports them.
	_ = decode.Patch(root, podTemplate, &patch)
	return &patch
}

// levelFor returns the Pod Security level for the add-on's namespace in the guest. Our pod meets
// restricted, but a tenant's sidecar seldom does, so the level is at least baseline. Baseline requires no
// field to be set, so the merged pod meets it if the patch does.
func levelFor(patch *corev1.PodTemplateSpec) api.Level {
	if podspec.SecurityViolations(api.LevelBaseline, patch) == "" {
		return api.LevelBaseline
	}
	return api.LevelPrivileged
}
