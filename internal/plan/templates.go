package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// chooseTemplates leaves each running workload the template that it has, unless it
// is due to take the one that was built.
func chooseTemplates(spec resolvedSpec, host *observed.World, built components.Built, keys record.Keys, now time.Time) rollout.Result {
	c := spec.cluster
	var all rollout.Result
	for i, component := range built.Components {
		chooser := rollout.Chooser{Cluster: c, Now: now, Renewals: keys.Renewals, RecordedRenewals: spec.recorded.Renewals, Rotation: keys.Rotation.Pods}
		switch component.Delivery {
		case v1alpha1.DeliveryProvider:
			chooser.Stored = func(o workload.Object) wire.Doc {
				return providerObject(c, host, o).Get("spec", "forProvider", "manifest")
			}
			chooser.Running = func(o workload.Object) wire.Doc {
				return providerObject(c, host, o).Get("status", "atProvider", "manifest")
			}
		case v1alpha1.DeliveryBundle:
			chooser.Stored = delivery.Stack(delivery.StoredBundle(c, host).File(delivery.StackAddons).Content).Find
			chooser.Running = func(workload.Object) wire.Doc { return wire.Doc{} }
		default:
			chooser.Stored = func(o workload.Object) wire.Doc { return host.Find(workload.RefOf(o)) }
			chooser.Running = chooser.Stored
		}
		result := chooser.Choose(component.Set)
		built.Components[i].Warnings = slices.Concat(component.Warnings, result.Warnings)
		all = rollout.Result{Pending: all.Pending || result.Pending, Due: cmp.Or(all.Due, result.Due)}
	}
	return all
}
