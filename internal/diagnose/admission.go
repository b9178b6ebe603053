package diagnose

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// whyRefused says why the host does not create a workload's pods. A StatefulSet reports that only in
// Events, which a function cannot select, so this repeats the usual admission checks.
func (s Subject) whyRefused() condition.Blocker {
	namespace := s.Host.ClusterScoped(&corev1.Namespace{}, s.Cluster.Namespace)
	if level, err := api.ParseLevel(namespace.Labels[api.EnforceLevelLabel]); err == nil {
		if violations := podspec.SecurityViolations(level, s.Workload.Template()); violations != "" {
			return condition.Newf(condition.PodSecurityRefused, "namespace %s enforces Pod Security %q, which refuses the pods of %s: %.400s; use a namespace with a lower level",
				s.Cluster.Namespace, level, s.Workload.Title, violations)
		}
	}

	quotas := observed.ListAs[corev1.ResourceQuota](s.Host, nil)
	pod := s.Workload.Template().Spec.DeepCopy()
	if cause := s.applyLimitRanges(pod); cause.Exists() {
		return cause
	}
	needs := quotaUsage(pod)
	for _, quota := range quotas {
		if cause := s.exceeded(quota, needs); cause.Exists() {
			return cause
		}
	}

	failed := func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue
	}
	if s.Live.Kind == "Deployment" && slices.ContainsFunc(observed.As[appsv1.Deployment](s.Live.Object).Status.Conditions, failed) {
		return condition.Newf(condition.PodsRefused, "the host refuses the pods of %s; see the events of Deployment %s", s.Workload.Title, s.Live.Name)
	}
	return condition.Blocker{}
}

// quotaUsage returns what one more pod would add to a quota's usage.
func quotaUsage(pod *corev1.PodSpec) corev1.ResourceList {
	one := *resource.NewQuantity(1, resource.DecimalSI)
	needs := corev1.ResourceList{corev1.ResourcePods: one, "count/pods": one}
	add := func(name corev1.ResourceName, quantity resource.Quantity) {
		sum := needs[name]
		sum.Add(quantity)
		needs[name] = sum
	}
	for _, container := range pod.Containers {
		for name, quantity := range container.Resources.Requests {
			add(name, quantity)
			add("requests."+name, quantity)
		}
		for name, quantity := range container.Resources.Limits {
			add("limits."+name, quantity)
		}
	}
	return needs
}

func (s Subject) exceeded(quota *corev1.ResourceQuota, needs corev1.ResourceList) condition.Blocker {
	if quota.Spec.Scopes != nil || quota.Spec.ScopeSelector != nil {
		return condition.Blocker{} // A scoped quota may not apply to these pods.
	}
	var limitMissing condition.Blocker
	for _, name := range slices.Sorted(maps.Keys(quota.Status.Hard)) {
		need, needed := needs[name]
		limit, total := quota.Status.Hard[name], quota.Status.Used[name].DeepCopy()
		total.Add(need)
		switch {
		case needed && total.Cmp(limit) > 0:
			return condition.Newf(condition.QuotaExceeded, "ResourceQuota %s allows %s of %s, which leaves no room for the %s that a pod of %s needs; have the quota raised, or lower %s.resources",
				quota.Name, &limit, name, &need, s.Workload.Title, s.field())
		case name == corev1.ResourceLimitsCPU || name == corev1.ResourceLimitsMemory:
			limitMissing = limitMissing.Or(condition.Newf(condition.QuotaExceeded, "ResourceQuota %s counts %s, and the host creates no pod of %s; every container needs that limit, as from a LimitRange, and the quota needs room for them",
				quota.Name, name, s.Workload.Title))
		}
	}
	return limitMissing
}
