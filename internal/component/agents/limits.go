package agents

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// redirectorLimits are small, because they add to the pod's total limit, which the guest's pods can
// use up.
var redirectorLimits = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("128Mi")}

// limitPod makes the limits of an agent's main container apply to the guest's pods too. Those pods run
// in the agent pod's cgroup, beside its containers, and the host's kubelet limits that cgroup only if
// every container has a limit.
func limitPod(pod *corev1.PodSpec) {
	main := podspec.MainContainer(pod)
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		poolLimit := main.Resources.Limits[name]
		if poolLimit.IsZero() {
			continue
		}
		for container := range podspec.Containers(pod) {
			limit := poolLimit
			if container.Name == redirectorName {
				limit = redirectorLimits[name]
			}
			defaultLimit(&container.Resources, name, limit)
		}
	}
}

func defaultLimit(resources *corev1.ResourceRequirements, name corev1.ResourceName, limit resource.Quantity) {
	if own := resources.Limits[name]; !own.IsZero() {
		return
	}
	if resources.Limits == nil {
		resources.Limits = corev1.ResourceList{}
	}
	if resources.Requests == nil {
		resources.Requests = corev1.ResourceList{}
	}
	request := resources.Requests[name]
	if request.Cmp(limit) > 0 {
		limit = request
	}
	// The request is set even if it is zero, because the API server defaults a missing request to the
	// limit.
	resources.Requests[name], resources.Limits[name] = request, limit
}

// limitEnv tells the helper its container's limits, including those that a LimitRange adds.
func limitEnv() []corev1.EnvVar {
	env := func(name, field, divisor string) corev1.EnvVar {
		return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
			ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: field, Divisor: resource.MustParse(divisor)},
		}}
	}
	return []corev1.EnvVar{env(protocol.EnvCPULimit, "limits.cpu", "1m"), env(protocol.EnvMemoryLimit, "limits.memory", "1")}
}
