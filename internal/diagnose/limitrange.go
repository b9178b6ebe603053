package diagnose

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// applyLimitRanges gives a pod the default resources that the host would, and returns a blocker if the
// pod then violates a LimitRange.
func (s Subject) applyLimitRanges(pod *corev1.PodSpec) (refused condition.Blocker) {
	for container := range podspec.Containers(pod) {
		container.Resources.Requests = withDefaults(container.Resources.Limits, container.Resources.Requests)
	}
	for _, limits := range observed.ListAs[corev1.LimitRange](s.Host, nil) {
		for _, item := range limits.Spec.Limits {
			if item.Type != corev1.LimitTypeContainer {
				continue
			}
			for container := range podspec.Containers(pod) {
				given := &container.Resources
				given.Limits, given.Requests = withDefaults(item.Default, given.Limits), withDefaults(item.DefaultRequest, given.Requests)
				name, breach := violation(item, *given)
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

func withDefaults(defaults, given corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{}
	maps.Copy(all, defaults)
	maps.Copy(all, given)
	return all
}

// violation returns the first resource for which a container violates a LimitRange, and a description.
// Both are empty if there is none.
func violation(item corev1.LimitRangeItem, given corev1.ResourceRequirements) (corev1.ResourceName, string) {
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
