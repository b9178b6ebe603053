package diagnose

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// refusal says why the host creates no pod. A StatefulSet tells that only in events,
// which cannot be selected, so the usual causes are worked out here.
func (s Subject) refusal() condition.Wait {
	template := workload.Template(s.Workload.Object)
	namespace := s.Host.ClusterWide("v1", "Namespace", s.Cluster.Namespace)
	if level, err := api.ParseLevel(namespace.Text("metadata", "labels", api.EnforceLevelLabel)); err == nil {
		if violations := validate.PodSecurityViolations(level, template); violations != "" {
			return condition.Forf(condition.PodSecurityRefused, "namespace %s enforces Pod Security %q, which refuses the pods of %s: %.400s; use a namespace with a lower level",
				s.Cluster.Namespace, level, s.Workload.Title, violations)
		}
	}

	quotas := s.Host.Labelled("v1", "ResourceQuota", nil)
	slices.SortFunc(quotas, func(a, b wire.Doc) int {
		return strings.Compare(a.Text("metadata", "name"), b.Text("metadata", "name"))
	})
	pod := template.Spec.DeepCopy()
	if cause := s.admit(pod); cause.Exists() {
		return cause
	}
	needs := quotaNeeds(pod)
	for _, quota := range quotas {
		if cause := s.exceeded(quota, needs); cause.Exists() {
			return cause
		}
	}
	if failure := observed.Condition(s.Live.Doc, "ReplicaFailure"); failure.Text("status") == "True" {
		return condition.Forf(condition.PodsRefused, "the host refuses the pods of %s; see the events of Deployment %s", s.Workload.Title, s.Workload.Object.GetName())
	}
	return condition.Wait{}
}

// quotaNeeds returns what one more pod would add to a quota's usage.
func quotaNeeds(pod *corev1.PodSpec) corev1.ResourceList {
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

func (s Subject) exceeded(quota wire.Doc, needs corev1.ResourceList) condition.Wait {
	if quota.Get("spec", "scopes").Exists() || quota.Get("spec", "scopeSelector").Exists() {
		return condition.Wait{} // it may not apply to these pods
	}
	hard, name := quota.Texts("status", "hard"), quota.Text("metadata", "name")
	var unlimited condition.Wait
	for _, key := range slices.Sorted(maps.Keys(hard)) {
		need, needed := needs[corev1.ResourceName(key)]
		limit, err := resource.ParseQuantity(hard[key])
		total, _ := resource.ParseQuantity(quota.Text("status", "used", key)) // none is used until it is counted
		total.Add(need)
		switch {
		case needed && err == nil && total.Cmp(limit) > 0:
			return condition.Forf(condition.QuotaExceeded, "ResourceQuota %s allows %s of %s, which leaves no room for the %s that a pod of %s needs; have the quota raised, or lower %s.resources",
				name, hard[key], key, &need, s.Workload.Title, s.field())
		case key == string(corev1.ResourceLimitsCPU) || key == string(corev1.ResourceLimitsMemory):
			unlimited = unlimited.Or(condition.Forf(condition.QuotaExceeded, "ResourceQuota %s counts %s, and the host creates no pod of %s; every container needs that limit, as from a LimitRange, and the quota needs room for them",
				name, key, s.Workload.Title))
		}
	}
	return unlimited
}

// Claim says why a claim will never get a volume, if that is known.
func Claim(host *observed.World, claim wire.Doc) condition.Wait {
	if claim.Text("status", "phase") != string(corev1.ClaimPending) {
		return condition.Wait{}
	}
	name, class := claim.Text("metadata", "name"), claim.Text("spec", "storageClassName")
	switch {
	case class == "":
		return condition.Forf(condition.StorageClassMissing, "claim %s has no volume, and the host has no default StorageClass; set storage.className", name)
	case !host.StorageClass(class).Exists():
		return condition.Forf(condition.StorageClassMissing, "claim %s asks for StorageClass %s, which does not exist; correct storage.className", name, class)
	}
	return condition.Wait{}
}
