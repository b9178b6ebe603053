package plan

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A guestPlan is what the guest is to hold, apart from what depends on the keys.
type guestPlan struct {
	// addons are the components that run in the guest.
	addons []components.Component

	bundle    delivery.Bundle
	manifests delivery.Manifests
	record    record.Guest

	// untouched is set while the control plane, and so the bundle that it mounts, must stay as it is.
	untouched condition.Wait
}

func planGuest(spec resolvedSpec, host *observed.World, built components.Built) guestPlan {
	guest := guestPlan{manifests: built.Manifests}
	orders := &guest.bundle.Orders
	var sets []workload.Set
	for _, component := range built.Components {
		if component.Instruct != nil {
			component.Instruct(orders)
		}
		for _, w := range component.Workloads {
			if w.Awaits.Reason == condition.RestartNeeded {
				guest.untouched = w.Awaits
			}
		}
		if !component.OnHost() {
			guest.addons, sets = append(guest.addons, component), append(sets, component.Set)
		}
	}
	orders.Addons, guest.record = delivery.Inventory(sets, spec.recorded.Guest)
	guest.record.Lineage = cmp.Or(guest.record.Lineage, cluster.Hash(host.Composite().Text("metadata", "uid")))
	orders.Lineage = guest.record.Lineage
	orders.ManifestsIncomplete = built.Manifests.Problem != ""

	addons := delivery.Bundled(sets, guest.record)
	spec.check.BundledBytes(len(addons))
	guest.bundle.SourcesDigest = built.Manifests.SourcesDigest
	guest.bundle.Files = map[string]delivery.File{
		delivery.StackAddons:        {Content: addons},
		delivery.StackManifests:     built.Manifests.Inline,
		delivery.StackManifestsFrom: built.Manifests.FromSecrets,
	}
	return guest
}

// emitGuest emits the bundle Secret and provider-kubernetes's Objects, and returns
// the guest's section of the record.
func (e *emitter) emitGuest(guest guestPlan) record.Guest {
	bundle := &guest.bundle
	instructRotation(&bundle.Orders, e.held)
	e.emitSecret(v1alpha1.ConditionControlPlaneReady, workload.DerivedSecret{
		ObjectMeta: e.cluster.Meta(cluster.ComponentControlPlane, delivery.RoleBundle),
		Derive: func(_ keys.Signer, stored map[string][]byte) workload.Derived {
			if guest.untouched.Exists() && stored != nil {
				return workload.Derived{Data: stored}
			}
			bundle.Files[delivery.StackSystem] = delivery.File{Content: delivery.NewStack().With(e.system...)}
			guest.record.BundleRevision = bundle.Revise(stored, guest.record.BundleRevision)
			return workload.Derived{Data: bundle.Data()}
		},
	})

	unusable := condition.For(condition.WaitingForSecret, guest.manifests.Problem)
	e.report.await(v1alpha1.ConditionAddonsReady, unusable)
	e.report.await(v1alpha1.ConditionManifestsApplied, guest.untouched, unusable)

	bundled := false
	for _, addon := range guest.addons {
		if bundled = bundled || addon.Delivery == v1alpha1.DeliveryBundle; addon.Delivery == v1alpha1.DeliveryProvider {
			e.emitProvided(addon)
		} else if !e.apiIsUp() {
			e.report.await(addon.Condition, condition.For(condition.Starting, "the control plane, which applies the bundle, is not up"))
		}
	}
	e.reportStacks(bundle.Orders.Stacks, bundled)
	e.report.warn(e.guest.Pruning()...)
	e.reportNodes()
	return guest.record
}

func (e *emitter) reportStacks(stacks []protocol.Stack, hasBundledAddons bool) {
	const about = v1alpha1.ConditionManifestsApplied
	if len(stacks) == 0 {
		e.report.await(about, condition.For(condition.Starting, "the control plane, which applies the manifests, is not up"))
	}
	for _, stack := range stacks {
		switch stack.Name {
		case delivery.StackManifests:
			lacking, _ := e.guest.Stack(stack, "the objects of spec.manifests")
			e.report.await(about, lacking)
		case delivery.StackManifestsFrom:
			lacking, _ := e.guest.Stack(stack, "the objects of spec.manifestsFrom")
			e.report.await(about, lacking)
		case delivery.StackAddons:
			if lacking, _ := e.guest.Stack(stack, "the objects of the add-ons"); hasBundledAddons || lacking.NamesCause() {
				e.report.await(v1alpha1.ConditionAddonsReady, lacking)
			}
		default:
			// The guest has each join token before it is published, so the arrival of the
			// next one is awaited only if an edit asked for it.
			if lacking, begun := e.guest.Stack(stack, "the cluster's tokens and system objects"); !begun || lacking.NamesCause() || e.followsEdit(about) {
				e.report.await(about, lacking)
			}
		}
	}
}

// followsEdit reports whether the spec is new, or a condition has been false since it was.
func (e *emitter) followsEdit(about string) bool {
	composite := e.host.Composite()
	return !observed.IsTrue(composite, about) || observed.Condition(composite, "Synced").Int("observedGeneration") < composite.Int("metadata", "generation")
}

// reportNodes sets NodesReachable once there is something to say, and from then on,
// since Crossplane would leave a condition that is omitted as it was.
func (e *emitter) reportNodes() {
	const about = v1alpha1.ConditionNodesReachable
	lacking, known := e.guest.Nodes(e.cluster)
	if known || observed.Condition(e.host.Composite(), about).Exists() {
		e.report.types = append(e.report.types, about)
		e.report.await(about, lacking)
	}
}

func (e *emitter) apiIsUp() bool {
	return e.host.StatefulSet(e.cluster, cluster.ComponentControlPlane).Ready > 0
}
