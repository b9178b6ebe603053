package plan

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationGuest on an Object changes when a new attempt is worth making. The
// provider would otherwise sit out a back-off of up to a minute.
const annotationGuest = cluster.Prefix + "guest"

// deliver emits everything that the guest is to hold.
func (p *planner) deliver(b *built, tokens []pki.BootstrapToken) {
	part := &p.report.addons
	inventory := delivery.Inventory(b.addons, p.state)
	addons := delivery.Bundled(b.addons, p.k)
	room := cluster.MaxManifestBytes - len(b.manifests) + len(delivery.NewStack())
	from, problem := delivery.ManifestsFrom(p.c, p.w, room)
	part.await(wait{reasonSecret, problem})

	p.putSecret(&p.report.controlPlane, delivery.RoleBundle, true, func(stored wire.Doc) *corev1.Secret {
		system := delivery.NewStack()
		for _, token := range tokens {
			system = system.With(controlplane.BootstrapSecret(p.distro, token))
		}
		if b.cortex != nil {
			system = system.With(b.cortex.Guest...)
		}
		if from == nil {
			from = observed.SecretData(stored)[delivery.StackManifestsFrom]
		}
		data := map[string][]byte{
			delivery.StackSystem:    system,
			delivery.StackAddons:    addons,
			delivery.StackManifests: b.manifests,
		}
		optional := func(key string, value []byte, wanted bool) {
			if wanted {
				data[key] = value
			}
		}
		optional(delivery.StackManifestsFrom, from, from != nil && len(from) <= room)
		optional(delivery.KeyAddonObjects, inventory, inventory != nil)
		// The Nodes of the last pool are removed after the pool has been.
		optional(delivery.KeyPools, agents.Roster(p.c), len(p.c.Agents) > 0 || stored.Get("data", delivery.KeyPools).Exists())
		optional(delivery.KeyEndpointsPort, []byte(strconv.Itoa(int(b.server.EndpointsPort))), b.server.EndpointsPort != 0)
		return &corev1.Secret{ObjectMeta: p.c.Meta(cluster.ComponentControlPlane, delivery.RoleBundle), Data: data}
	})

	for _, addon := range b.addons {
		p.awaitConfig(addon)
		switch addon.Site.Delivery {
		case v1alpha1.DeliveryHost:
			p.putSet(part, addon.Set)
		case v1alpha1.DeliveryProvider:
			p.provide(part, addon)
		case v1alpha1.DeliveryBundle:
			if p.servers.Ready == 0 {
				part.await(wait{reasonStarting, "the control plane, which applies the bundle, is not up"})
			}
		}
	}
}

// awaitConfig holds an add-on's workloads until a changed ConfigMap has arrived.
// Objects are applied in no fixed order, and a new pod that read the old file
// would keep it. A bundle is applied in order.
func (p *planner) awaitConfig(addon *delivery.Addon) {
	for _, object := range addon.Objects {
		config, ok := object.(*corev1.ConfigMap)
		if !ok {
			continue
		}
		arrived := p.w.Composed(refOf(config))
		if !addon.Site.OnHost() {
			arrived = p.w.Composed(refOf(delivery.NewObject(p.c, config))).Get("status", "atProvider", "manifest")
		}
		if arrived.Exists() && !maps.Equal(arrived.Texts("data"), config.Data) {
			for i := range addon.Workloads {
				addon.Workloads[i].Awaits = describe(config) + " is being updated"
			}
		}
	}
}

// provide emits an Object for each of an add-on's objects.
func (p *planner) provide(part *part, addon *delivery.Addon) {
	// A ProviderConfig never gains a Ready condition.
	p.desire(delivery.NewProviderConfig(p.c), true)

	guest := "down"
	if p.servers.Ready > 0 {
		guest = "up"
	}
	put := func(object *delivery.Object, lacking wait) {
		annotate(object, annotationGuest, guest)
		part.await(lacking)
		p.desire(object, !lacking.holds() || p.c.Hibernate)
	}

	for _, manifest := range addon.Objects {
		object := delivery.NewObject(p.c, manifest)
		live := p.w.Composed(refOf(object))
		lacking := p.undelivered(manifest, live)
		if lacking.message == "" && !observed.IsTrue(live, "Ready") {
			lacking = wait{reasonStarting, describe(manifest) + " has yet to reach the guest"}
		}
		put(object, lacking)
		if _, isNamespace := manifest.(*corev1.Namespace); isNamespace && lacking.message != "" {
			guest = "lacks-namespace" // for what goes into it
		}
	}

	// An add-on's DaemonSet comes first. While it has no node, the rest of the
	// add-on may well have none either.
	var idle wait
	for _, w := range addon.Workloads {
		object := delivery.NewObject(p.c, w.Object)
		live := p.w.Composed(refOf(object))
		if w.Awaits != "" && live.Exists() {
			part.await(wait{reasonUpdating, w.Awaits})
			p.hold(refOf(object), live)
			continue
		}
		mirrored := observed.WorkloadOf(live.Get("status", "atProvider", "manifest"))
		changed := stamp(w, mirrored)

		// The provider often reads a new DaemonSet before its controller has, and
		// looks again only half a minute later.
		_, isDaemonSet := w.Object.(*appsv1.DaemonSet)
		if isDaemonSet && mirrored.Exists() && mirrored.Wanted == 0 && len(p.c.Agents) == 0 {
			mirrored.Seen = true
		}
		verdict := judge(w, mirrored, changed)
		if verdict.reason == reasonNoNode {
			idle = verdict
		}
		put(object, cmp.Or(p.undelivered(w.Object, live), idle, verdict))
	}
}

// undelivered says why the provider has not applied a manifest.
func (p *planner) undelivered(manifest workload.Object, object wire.Doc) wait {
	synced := observed.Condition(object, "Synced")
	switch {
	case p.servers.Ready == 0:
		return wait{reasonStarting, "the control plane is not up"}
	case synced.Text("status") == "False":
		return wait{reasonDelivery, fmt.Sprintf("provider-kubernetes cannot apply %s: %.300s", describe(manifest), synced.Text("message"))}
	case synced.Text("status") != "True":
		return wait{reasonStarting, "provider-kubernetes has yet to apply " + describe(manifest)}
	}
	return wait{}
}

func describe(manifest workload.Object) string {
	return workload.Typed(manifest).Kind + " " + manifest.GetName()
}
