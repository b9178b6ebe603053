package spec

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A tenant who keeps the control plane or etcd from running has no cluster, so those pods
// keep the tenant's placement and size. The cluster serves without its backups, add-ons
// and sidecars, so a tenant must not be able to stop those that the platform enforces.

// keepOnEveryNode keeps an add-on on all nodes of the guest. If the platform runs the add-on on the
// host, the tenant's nodeSelector is kept, or the add-on would act on every node of the host.
func (e *Editor) keepOnEveryNode(addon string) {
	if tree.Get(e.Platform, addon+".delivery") == "Host" {
		return
	}
	if tree.Get(e.Spec, addon+".delivery") == "Host" {
		e.LeaveOut(addon + ".delivery")
	}
	e.LeaveOut(addon + ".nodeSelector")
}

// keepRunning removes all of a workload's overrides except for pull Secrets, and limits at or above
// the platform's. Any request, placement or annotation could leave a pod Pending.
func (e *Editor) keepRunning(path string) {
	e.LeaveOut(path + ".resources.requests")
	limits, _ := tree.Get(e.Spec, path+".resources.limits").(tree.Map)
	e.KeepOnly(path+".resources.limits", limits, func(name string) bool {
		return (name == "cpu" || name == "memory") && atLeast(limits[name], tree.Get(e.Platform, path+".resources.limits."+name))
	})

	e.LeaveOut(path + ".podTemplate.metadata")
	pod, _ := tree.Get(e.Spec, path+".podTemplate.spec").(tree.Map)
	for key := range pod {
		if pod[key] == nil {
			delete(pod, key) // In a podTemplate, null would delete our own value.
		} else if key != "imagePullSecrets" {
			e.LeaveOut(path + ".podTemplate.spec." + key)
		}
	}
}

// KeepLimitsAbove drops the limits under which a container of the control plane would be
// killed or fall behind, while the API server goes on serving.
func (e *Editor) KeepLimitsAbove(container, cpu, memory string) {
	least := tree.Map{"cpu": cpu, "memory": memory, "ephemeral-storage": "256Mi"}
	for _, list := range []string{"controlPlane.podTemplate.spec.containers", "controlPlane.podTemplate.spec.initContainers"} {
		for _, entry := range tree.AsList(tree.Get(e.Spec, list)) {
			if fields, _ := entry.(tree.Map); fields["name"] == container {
				limits, _ := tree.Get(fields, "resources.limits").(tree.Map)
				e.KeepOnly(list+"["+container+"].resources.limits", limits, func(name string) bool { return least[name] == nil || atLeast(limits[name], least[name]) })
			}
		}
	}
}

// atLeast reports whether value >= least. It is false unless both are quantities.
func atLeast(value, least any) bool {
	order, ok := compareQuantities(value, least)
	return ok && order >= 0
}

func compareQuantities(a, b any) (order int, ok bool) {
	var first, second resource.Quantity
	if a == nil || b == nil || len(decode.Strict(cluster.Spec, a, &first))+len(decode.Strict(cluster.Spec, b, &second)) > 0 {
		return 0, false
	}
	return first.Cmp(second), true
}

// VisitWorkloads visits the parts of a spec that may have an image or a podTemplate.
func VisitWorkloads(path *field.Path, value any, visit func(path string, fields tree.Map)) {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			VisitWorkloads(path.Index(i), item, visit)
		}
	case tree.Map:
		if v["podTemplate"] != nil || v["image"] != nil {
			visit(path.String(), v)
		}
		for key, child := range v {
			if key != "manifests" && key != "values" && !slices.Contains(openEnded, key) {
				VisitWorkloads(path.Child(key), child, visit)
			}
		}
	}
}
