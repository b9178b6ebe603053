package components

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// deferRouterRestart lets a running kube-router keep its arguments until the control plane
// has been rolled to this release, since an upgrade of the function restarts no pod by itself.
func (in Input) deferRouterRestart(controlPlane workload.Set) workload.Set {
	build, servers := controlPlane.GuestFromKeys, controlPlane.Workloads[0].Object
	if build == nil {
		return controlPlane
	}
	// This is called after the control plane's template has been chosen.
	controlPlane.GuestFromKeys = func(held *keys.Keys) []workload.Object {
		objects := build(held)
		if !rollout.IsPending(servers) {
			return objects
		}
		stored := delivery.Stack(delivery.StoredBundle(in.Cluster, in.Host).File(delivery.StackSystem).Content)
		for _, object := range objects {
			template := workload.Template(object)
			if template == nil || !slices.Contains(template.Spec.Containers[0].Args, distro.RouterAdminOff) {
				continue
			}
			router := &template.Spec.Containers[0]
			for running := range stored.Find(object).Items("spec", "template", "spec", "containers") {
				if !slices.Contains(tree.Strings(running.Get("args").Value()), distro.RouterAdminOff) {
					router.Args = slices.DeleteFunc(router.Args, func(arg string) bool { return arg == distro.RouterAdminOff })
				}
			}
		}
		return objects
	}
	return controlPlane
}
