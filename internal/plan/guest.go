package plan

import (
	"maps"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A guestPlan is what the guest is to hold, apart from what depends on the keys.
type guestPlan struct {
	// addons are the components that run in the guest.
	addons []components.Component

	// files are the entries of the bundle Secret.
	files map[string][]byte

	record record.Guest
}

func planGuest(spec resolvedSpec, built components.Built) guestPlan {
	guest := guestPlan{files: map[string][]byte{delivery.StackManifests: built.Manifests}}
	var sets []workload.Set
	for _, component := range built.Components {
		maps.Copy(guest.files, component.Bundle)
		if !component.OnHost() {
			guest.addons, sets = append(guest.addons, component), append(sets, component.Set)
		}
	}

	var inventory []byte
	if inventory, guest.record = delivery.Inventory(sets, spec.recorded.Guest); inventory != nil {
		guest.files[delivery.KeyAddonObjects] = inventory
	}
	guest.files[delivery.StackAddons] = delivery.Bundled(sets, guest.record)
	spec.check.BundledBytes(len(guest.files[delivery.StackAddons]))
	return guest
}

// emitGuest emits the bundle Secret and provider-kubernetes's Objects.
func (e *emitter) emitGuest(guest guestPlan) {
	c := e.cluster
	room := cluster.MaxManifestBytes - len(guest.files[delivery.StackManifests]) + len(delivery.NewStack())
	from, problem := delivery.ManifestsFrom(c, e.host, room)
	e.report.await(v1alpha1.ConditionAddonsReady, condition.For(condition.WaitingForSecret, problem))

	e.emitSecret(v1alpha1.ConditionControlPlaneReady, workload.DerivedSecret{
		ObjectMeta: c.Meta(cluster.ComponentControlPlane, delivery.RoleBundle),
		Derive: func(_ pki.Signer, stored map[string][]byte) workload.Derived {
			data := maps.Clone(guest.files)
			data[delivery.StackSystem] = delivery.NewStack().With(e.system...)
			if from == nil {
				from = stored[delivery.StackManifestsFrom]
			}
			if from != nil && len(from) <= room {
				data[delivery.StackManifestsFrom] = from
			}
			return workload.Derived{Data: data}
		},
	})

	for _, addon := range guest.addons {
		switch {
		case addon.Delivery == v1alpha1.DeliveryProvider:
			e.emitProvided(addon)
		case !e.apiIsUp():
			e.report.await(addon.Condition, condition.For(condition.Starting, "the control plane, which applies the bundle, is not up"))
		}
	}
}

func (e *emitter) apiIsUp() bool {
	return e.host.StatefulSet(e.cluster, cluster.ComponentControlPlane).Ready > 0
}
