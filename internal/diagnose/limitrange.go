package diagnose

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// applyLimitRanges gives a pod the defaults that the host would, and says which bound it then breaks.
func (s Subject) applyLimitRanges(pod *corev1.PodSpec) (refused condition.Blocker) {
	for container := range podspec.Containers(pod) {
		container.Resources.Requests = over(container.Resources.Limits, container.Resources.Requests)
	}
	for _, limits := range observed.ListAs[corev1.LimitRange](s.Host, nil) {
		for _, item := range limits.Spec.Limits {
			if item.Type != corev1.LimitTypeContainer {
				continue
			}
			for container := range podspec.Containers(pod) {
				given := &container.Resources
				given.Limits, given.Requests = over(item.Default, given.Limits), over(item.DefaultRequest, given.Requests)
				name, breach := breach(item, *given)
				if breach == "" {
					continue
				}
				where := s.field().Child("resources").String()
				if container.Name != podspec.Main {
					where = "the resources of that container in " + s.field().Child("podTemplate").String()
				}
				refused = refused.Or(condition.Newf(condition.PodsRefused, "LimitRange %s refuses the pods of %s: container %s %s; set a request and a limit of %s in %s",
					limits.Name, s.Workload.Title, container.Name, breach, name, where))
			}
		}
	}
	return refused
}

func over(defaults, given corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{}
	maps.Copy(all, defaults)
	maps.Copy(all, given)
	return all
}

// breach says how a container's resources break a LimitRange, if they do.
func breach(item corev1.LimitRangeItem, given corev1.ResourceRequirements) (corev1.ResourceName, string) {
	for _, name := range slices.Sorted(maps.Keys(given.Requests)) {
		request := given.Requests[name]
		limit, limited := given.Limits[name]
		least, most, ratio := item.Min[name], item.Max[name], item.MaxLimitRequestRatio[name]
		switch {
		case limited && request.Cmp(limit) > 0:
			return name, "requests " + request.String() + ", above the limit of " + limit.String()
		case request.Cmp(least) < 0:
			return name, "requests " + request.String() + ", below the minimum of " + least.String()
		case !most.IsZero() && limit.Cmp(most) > 0:
			return name, "has a limit of " + limit.String() + ", above the maximum of " + most.String()
		case !ratio.IsZero() && (!limited || limit.AsApproximateFloat64() > ratio.AsApproximateFloat64()*request.AsApproximateFloat64()):
			return name, "needs a limit of at most " + ratio.String() + " times its request of " + request.String()
		}
	}
	return "", ""
}
