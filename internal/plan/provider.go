package plan

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationGuest on an Object changes when a new attempt is worth making. The
// provider would otherwise sit out a back-off of up to a minute.
const annotationGuest = cluster.Prefix + "guest"

// reasonProviderMissing is for a host that does not have provider-kubernetes.
const reasonProviderMissing = "ProviderMissing"

// emitProvided emits an Object for each of an add-on's objects.
func (e *emitter) emitProvided(addon components.Component) {
	config := delivery.NewProviderConfig(e.cluster)
	if !e.host.Composed(workload.RefOf(config)).Exists() && !e.host.Serves(delivery.ProviderAPIVersion, "Object", delivery.ObjectCRD) {
		e.report.await(addon.Condition, condition.Forf(reasonProviderMissing, "%s is delivered through provider-kubernetes, which the host does not have; "+
			"set the add-on's delivery to Bundle, or ask the platform team to apply deploy/provider-kubernetes.yaml", addon.Workloads[0].Title))
		return
	}
	e.set(config, true) // it never gains a Ready condition

	guest := "down"
	if e.apiIsUp() {
		guest = "up"
	}
	put := func(object *delivery.Object, live wire.Doc, lacking condition.Wait) {
		e.report.await(addon.Condition, lacking)
		// Each attempt that fails doubles the provider's back-off, which then also
		// delays the look that it takes after creating. So none is made that must fail.
		if !live.Exists() && guest != "up" && !e.host.Preview() {
			return
		}
		if !mayUpdate(live) {
			object.CreateOnly()
		}
		workload.Annotate(object, annotationGuest, guest)
		e.set(object, !lacking.BlocksReady() || e.cluster.Hibernate)
	}

	for _, manifest := range addon.Objects {
		object := delivery.NewObject(e.cluster, manifest)
		live := e.host.Composed(workload.RefOf(object))
		lacking := e.undelivered(manifest, live)
		if !lacking.Exists() && !observed.IsTrue(live, "Ready") && !isStrangers(live) {
			lacking = condition.For(condition.Starting, workload.Describe(manifest)+" has yet to reach the guest")
		}
		put(object, live, lacking)
		if _, isNamespace := manifest.(*corev1.Namespace); isNamespace && !observed.IsTrue(live, "Synced") {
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
		put(object, live, cmp.Or(e.undelivered(w.Object, live), idle, verdict))
	}
}

// undelivered says why the provider has not applied a manifest.
func (e *emitter) undelivered(manifest workload.Object, object wire.Doc) condition.Wait {
	synced := observed.Condition(object, "Synced")
	_, isNamespace := manifest.(*corev1.Namespace)
	switch {
	case !e.apiIsUp():
		return condition.For(condition.Starting, "the control plane is not up")
	case isStrangers(object) && !isNamespace: // a namespace serves as it is
		return condition.Forf(condition.NameTaken, "the guest has a %s that is not this add-on's, and it is left as it is; delete it there, or turn the add-on off", workload.Describe(manifest))
	case synced.Text("status") == "False":
		return condition.Forf(condition.DeliveryFailed, "provider-kubernetes cannot apply %s: %.300s", workload.Describe(manifest), synced.Text("message"))
	case synced.Text("status") != "True":
		return condition.For(condition.Starting, "provider-kubernetes has yet to apply "+workload.Describe(manifest))
	}
	return condition.Wait{}
}

// isStrangers reports whether the provider has found someone else's object under an Object's name.
func isStrangers(object wire.Doc) bool {
	found := object.Get("status", "atProvider", "manifest")
	return found.Exists() && found.Text("metadata", "labels", cluster.LabelManagedBy) != cluster.ManagedBy
}

// mayUpdate is false until the guest's object is known to be ours, as the provider applies by force.
func mayUpdate(object wire.Doc) bool {
	if object.Get("status", "atProvider", "manifest").Exists() {
		return !isStrangers(object)
	}
	return slices.Contains(tree.Strings(object.Get("spec", "managementPolicies").Value()), "Update")
}

// providerObject returns the observed Object that holds a manifest.
func providerObject(c *cluster.Cluster, host *observed.World, manifest workload.Object) wire.Doc {
	return host.Composed(workload.RefOf(delivery.NewObject(c, manifest)))
}
