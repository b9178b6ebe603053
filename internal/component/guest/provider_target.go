package guest

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
)

// annotationGuest on an Object changes when the guest's API comes up or gets the add-on's namespace.
// The change makes the provider retry at once, and not after a back-off of up to a minute.
const annotationGuest = cluster.Prefix + "guest"

// throughProvider emits an Object of provider-kubernetes for each of an add-on's objects.
func throughProvider(in component.Input, addon component.Result) component.Result {
	config := newProviderConfig(in.Cluster)
	if !in.Host.Composed(observed.RefOf(config)).Exists() && !in.Host.Serves(schema.FromAPIVersionAndKind(providerAPIVersion, "Object"), objectCRD) {
		return component.Result{Conditions: condition.Set{addon.Condition: condition.Newf(condition.ProviderMissing, "%s is delivered through provider-kubernetes, which the host does not have; "+
			"set the add-on's delivery to Bundle, or ask the platform team to apply deploy/provider-kubernetes.yaml", addon.Workloads[0].Title)}}
	}
	target := &providerTarget{Input: in, guest: "down"}
	if apiIsUp(in.Host) {
		target.guest = "up"
	}
	// A ProviderConfig never gains a Ready condition, so it counts as ready at once.
	addon.Resources = map[string]component.Resource{observed.RefOf(config).Key(): {Object: manifest.EncodeObject(config), Ready: true}}
	return emit.To(target, in, addon)
}

// A providerTarget is the emit.Target of one add-on with Provider delivery.
type providerTarget struct {
	component.Input

	// guest is the value of annotationGuest.
	guest string

	// noNode is set once the add-on's DaemonSet, which comes first, has no node to run on. The
	// add-on's other workloads may well have none either.
	noNode condition.Blocker
}

// wrapper returns the observed Object that wraps one of the add-on's objects.
func (t *providerTarget) wrapper(object manifest.Object) (observed.Ref, observed.Object, *providerObject) {
	ref := observed.RefOf(&providerObject{TypeMeta: objectKind, ObjectMeta: objectMeta(t.Cluster, object)})
	live := t.Host.Composed(ref)
	return ref, live, observed.As[providerObject](live)
}

func (t *providerTarget) Stored(object manifest.Object) observed.Object {
	_, _, wrapper := t.wrapper(object)
	return t.Host.Wrap(wrapper.Spec.ForProvider.Manifest)
}

func (t *providerTarget) Running(object manifest.Object) observed.Object {
	_, _, wrapper := t.wrapper(object)
	return t.Host.Wrap(wrapper.Status.AtProvider.Manifest)
}

func (t *providerTarget) Put(out *emit.Output, object manifest.Object) {
	_, _, wrapper := t.wrapper(object)
	blocker := t.undelivered(object)
	if !wrapper.Status.Conditions.IsTrue("Ready") && !t.isForeign(object) {
		blocker = cmp.Or(blocker, condition.New(condition.Starting, manifest.Describe(object)+" has yet to reach the guest"))
	}
	t.put(out, object, blocker)
	if _, isNamespace := object.(*corev1.Namespace); isNamespace && !wrapper.Status.Conditions.IsTrue("Synced") {
		t.guest = "lacks-namespace" // The objects that follow go into this namespace.
	}
}

func (t *providerTarget) PutWorkload(out *emit.Output, w component.Workload) {
	if ref, live, _ := t.wrapper(w.Object); w.Blocker.Exists() {
		out.Block(w.Blocker)
		out.SetUnchanged(ref, live, t.Cluster.Hibernate)
		return
	}

	// The provider often reads a new DaemonSet before its controller has, and looks again only
	// half a minute later. A guest without pools is likely to have no node for it.
	running := t.Running(w.Object).Workload()
	if running.Kind == "DaemonSet" && running.Wanted == 0 && len(t.Cluster.Agents) == 0 {
		running.GenerationObserved = true
	}
	unready := emit.Readiness(w, running, rollout.Differs(w.Object, running))
	if unready.Reason == condition.NoMatchingNode {
		t.noNode = unready
	}
	t.put(out, w.Object, cmp.Or(t.undelivered(w.Object), t.noNode, unready))
}

func (t *providerTarget) put(out *emit.Output, object manifest.Object, blocker condition.Blocker) {
	out.Block(blocker)
	// The Object is not created until the API is up, because each failure lengthens the provider's back-off.
	_, live, wrapper := t.wrapper(object)
	if !live.Exists() && t.guest != "up" && !t.Host.Preview() {
		return
	}

	// The provider applies by force, so it may update the guest's object only once that is known to be ours.
	mayUpdate := slices.Contains(wrapper.Spec.ManagementPolicies, "Update")
	if t.Running(object).Exists() {
		mayUpdate = !t.isForeign(object)
	}
	wanted := newObject(t.Cluster, object, mayUpdate)
	manifest.Annotate(wanted, annotationGuest, t.guest)
	out.Set(wanted, !blocker.BlocksReady() || t.Cluster.Hibernate)
}

// undelivered says why the provider has not applied an object.
func (t *providerTarget) undelivered(object manifest.Object) condition.Blocker {
	_, _, wrapper := t.wrapper(object)
	_, isNamespace := object.(*corev1.Namespace)
	switch synced := wrapper.Status.Conditions.Get("Synced"); {
	case !apiIsUp(t.Host):
		return condition.New(condition.Starting, "the control plane is not up")
	case t.isForeign(object) && !isNamespace: // A foreign namespace is used as it is.
		return condition.Newf(condition.NameTaken, "the guest has a %s that is not this add-on's, and it is left as it is; delete it there, or turn the add-on off", manifest.Describe(object))
	case synced.Status == metav1.ConditionFalse:
		return condition.Newf(condition.DeliveryFailed, "provider-kubernetes cannot apply %s: %.300s", manifest.Describe(object), synced.Message)
	case synced.Status != metav1.ConditionTrue:
		return condition.New(condition.Starting, "provider-kubernetes has yet to apply "+manifest.Describe(object))
	}
	return condition.Blocker{}
}

// isForeign reports whether the guest has an object of the same name that the function does not manage.
func (t *providerTarget) isForeign(object manifest.Object) bool {
	found := t.Running(object)
	return found.Exists() && found.Labels[cluster.LabelManagedBy] != cluster.ManagedBy
}
