package volume

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

var poolsField = cluster.Spec.Child("agents")

// fixed returns what Resolve and CheckSize will not let the tenant change, except for the settings in
// which the tenant has no say.
func fixed(in component.Input) map[string]v1alpha1.FixedVolume {
	v, all := in.NewValidator(), map[string]v1alpha1.FixedVolume{}
	pools := map[string]string{}
	for _, pool := range in.Cluster.Agents {
		pools[pool.Role()] = pool.Name
	}
	for _, w := range in.Workloads() {
		volume := w.Volume
		if volume.Field == nil || in.Record[keyPrefix+volume.Role] == "" || v.Enforced(volume.Field) {
			continue
		}
		key := strings.TrimPrefix(volume.Field.String(), "spec.")
		if name, isPool := pools[volume.Role]; isPool {
			if key = "agents[" + name + "].storage"; v.Enforced(poolsField) {
				continue
			}
		}

		f := v1alpha1.FixedVolume{Ephemeral: volume.Ephemeral}
		// Until a claim is bound, the claims can be replaced with those of any class and size.
		if set, isSet := w.Object.(*appsv1.StatefulSet); isSet && len(set.Spec.VolumeClaimTemplates) > 0 {
			stored := in.Host.Find(in.Host.ClaimRef(volume.Role, set.Spec.VolumeClaimTemplates[0].Name, 0))
			if claim := stored.Claim(); claim.Spec.VolumeName != "" || claim.Status.Phase == corev1.ClaimBound {
				bound := observed.VolumeOf(claim)
				if !volume.IgnoresClass && (volume.ClassName == "" || volume.ClassName == bound.ClassName) {
					f.ClassName = bound.ClassName
				}
				if least, known := smallestSize(stored); known {
					f.Size = least.String()
				}
			}
		}
		all[key] = f
	}
	return all
}

// smallestSize returns the smallest size that a spec may ask for. That is the claim's own, or the one
// that the spec last asked for, so that growing a claim by hand does not make an unchanged spec invalid.
func smallestSize(stored observed.Object) (least resource.Quantity, known bool) {
	lastAsked, err := resource.ParseQuantity(stored.Annotations[annotationSize])
	if least = observed.VolumeOf(stored.Claim()).Size; lastAsked.Cmp(least) < 0 {
		least = lastAsked
	}
	return least, err == nil
}
