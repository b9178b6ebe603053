package model

import (
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// KindMachineDeployment is the kind of a machine pool.
const KindMachineDeployment = "MachineDeployment"

// runClusterAPI gives each MachineDeployment one MachineSet, whose Machines are ready at once. An autoscaled
// pool has its minimum.
func (h *Host) runClusterAPI(before map[string]*files.Object) {
	h.machines = nil
	for key, o := range h.Resources {
		if o.GetKind() != KindMachineDeployment {
			continue
		}
		deployment := as[clusterv1.MachineDeployment](o.Object)
		least, _ := strconv.ParseInt(deployment.Annotations[clusterv1.AutoscalerMinSizeAnnotation], 10, 32)
		replicas := int64(ptr.Deref(deployment.Spec.Replicas, int32(least)))
		tree.Set(o.Object, "spec.replicas", replicas)
		o.Object["status"] = tree.Map{"replicas": replicas}

		part := func(kind, name string, spec any) *files.Object {
			part := newObject(tree.Map{"apiVersion": o.GetAPIVersion(), "kind": kind, "spec": spec})
			part.SetNamespace(o.GetNamespace())
			part.SetName(name)
			part.SetUID(types.UID(kind + "/" + name))
			part.SetLabels(deployment.Spec.Template.Labels)
			h.machines = append(h.machines, part)
			return part
		}
		set := part("MachineSet", o.GetName(), tree.Map{"template": tree.Get(o.Object, "spec.template")})
		for i := range replicas {
			machine := part("Machine", fmt.Sprintf("%s-%d", o.GetName(), i), tree.Get(o.Object, "spec.template.spec"))
			machine.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(set, set.GroupVersionKind())})
			machine.Object["status"] = tree.Map{"conditions": []any{newCondition(clusterv1.MachineReadyCondition, true)}}
		}

		replaces := func(field string) bool {
			return !tree.Equal(tree.At(before[key].Object, "spec", "template", "spec", field), tree.At(o.Object, "spec", "template", "spec", field))
		}
		if kept := min(Pods(before[key]), Pods(o)); kept > 0 && slices.ContainsFunc([]string{"version", "bootstrap", "infrastructureRef", "failureDomain"}, replaces) {
			h.Rollouts[key] = append(h.Rollouts[key], kept)
		}
	}
}
