package plan

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationGuest on an Object changes when a new attempt is worth making. The
// provider would otherwise sit out a back-off of up to a minute.
const annotationGuest = cluster.Prefix + "guest"

// emitProvided emits an Object for each of an add-on's objects.
func (e *emitter) emitProvided(addon components.Component) {
	// A ProviderConfig never gains a Ready condition.
	e.set(delivery.NewProviderConfig(e.cluster), true)

	guest := "down"
	if e.apiIsUp() {
		guest = "up"
	}
	put := func(object *delivery.Object, lacking condition.Wait) {
		workload.Annotate(object, annotationGuest, guest)
		e.report.await(addon.Condition, lacking)
		e.set(object, !lacking.BlocksReady() || e.cluster.Hibernate)
	}

	for _, manifest := range addon.Objects {
		object := delivery.NewObject(e.cluster, manifest)
		live := e.host.Composed(workload.RefOf(object))
		lacking := e.undelivered(manifest, live)
		if !lacking.Exists() && !observed.IsTrue(live, "Ready") {
			lacking = condition.For(condition.Starting, workload.Describe(manifest)+" has yet to reach the guest")
		}
		put(object, lacking)
		if _, isNamespace := manifest.(*corev1.Namespace); isNamespace && lacking.Exists() {
			guest = "lacks-namespace" // for what goes into it
		}
	}

	// An add-on's DaemonSet comes first. While it has no node, the rest of the
	// add-on may well have none either.
	var idle condition.Wait
	for _, w := range addon.Workloads {
		object := delivery.NewObject(e.cluster, w.Object)
		live := e.host.Composed(workload.RefOf(object))
		if w.Config != nil && live.Exists() {
			arrived := providerObject(e.cluster, e.host, w.Config.Map).Get("status", "atProvider", "manifest")
			if awaited := awaitConfig(w.Config, arrived); awaited.Exists() {
				e.report.await(addon.Condition, awaited)
				e.holdWorkload(workload.RefOf(object), live)
				continue
			}
		}
		mirrored := observed.WorkloadOf(live.Get("status", "atProvider", "manifest"))
		changed := rollout.Differs(w.Object, mirrored)

		// The provider often reads a new DaemonSet before its controller has, and
		// looks again only half a minute later.
		_, isDaemonSet := w.Object.(*appsv1.DaemonSet)
		if isDaemonSet && mirrored.Exists() && mirrored.Wanted == 0 && len(e.cluster.Agents) == 0 {
			mirrored.Seen = true
		}
		verdict := readiness(w, mirrored, changed)
		if verdict.Reason == condition.NoMatchingNode {
			idle = verdict
		}
		put(object, cmp.Or(e.undelivered(w.Object, live), idle, verdict))
	}
}

// undelivered says why the provider has not applied a manifest.
func (e *emitter) undelivered(manifest workload.Object, object wire.Doc) condition.Wait {
	synced := observed.Condition(object, "Synced")
	switch {
	case !e.apiIsUp():
		return condition.For(condition.Starting, "the control plane is not up")
	case synced.Text("status") == "False":
		return condition.Forf(condition.DeliveryFailed, "provider-kubernetes cannot apply %s: %.300s", workload.Describe(manifest), synced.Text("message"))
	case synced.Text("status") != "True":
		return condition.For(condition.Starting, "provider-kubernetes has yet to apply "+workload.Describe(manifest))
	}
	return condition.Wait{}
}

// providerObject returns the observed Object that holds a manifest.
func providerObject(c *cluster.Cluster, host *observed.World, manifest workload.Object) wire.Doc {
	return host.Composed(workload.RefOf(delivery.NewObject(c, manifest)))
}
