package plan

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
)

// checkLimits holds the cluster to the platform's limits, once the builders have
// said which claims it has.
func checkLimits(spec resolvedSpec, built components.Built) {
	storage := resource.Quantity{Format: resource.BinarySI}
	for _, component := range built.Components {
		for _, w := range component.Workloads {
			if set, isSet := w.Object.(*appsv1.StatefulSet); isSet {
				size := w.Volume.Size.DeepCopy()
				size.Mul(int64(*set.Spec.Replicas) * int64(len(set.Spec.VolumeClaimTemplates)))
				storage.Add(size)
			}
		}
	}
	spec.check.Limits(spec.cluster, storage)
}
