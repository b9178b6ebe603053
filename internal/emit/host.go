package emit

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Host is the Target of the objects that Crossplane composes directly on the host.
type Host struct{ *observed.Host }

// Stored implements Target.
func (h Host) Stored(object manifest.Object) observed.Object { return h.Find(observed.RefOf(object)) }

// Running implements Target.
func (h Host) Running(object manifest.Object) observed.Object { return h.Stored(object) }

// Put implements Target. A RoleBinding waits for its Role, because the API server would refuse
// the binding with an error that aborts the reconcile, and Crossplane would back off.
func (h Host) Put(out *Output, object manifest.Object) {
	if h.waitsForWaking(out, object) {
		return
	}
	if binding, ok := object.(*rbacv1.RoleBinding); ok && h.isAbsent(&rbacv1.Role{ObjectMeta: binding.ObjectMeta}) {
		out.keep(object)
	} else if _, usable := out.lookUp(observed.RefOf(object)); usable {
		out.Set(object, true)
	}
}

// isAbsent reports whether an object that another depends on has yet to be stored.
// Crossplane applies in no fixed order, so the other must wait for a later call. A
// preview applies nothing and has no later call, so in a preview nothing waits.
func (h Host) isAbsent(object manifest.Object) bool {
	return !h.Stored(object).Exists() && !h.Preview()
}

// servesOnlyPods reports whether a cluster without pods has no use for an object.
func servesOnlyPods(c *cluster.Cluster, object manifest.Object) bool {
	switch typed := object.(type) {
	case *corev1.Service:
		return typed.Spec.ClusterIP == corev1.ClusterIPNone
	case *corev1.ServiceAccount:
		return typed.Name == c.ObjectName(cluster.RoleHelper)
	case *corev1.ConfigMap:
		return typed.Name == c.ObjectName(cluster.RoleReport) || typed.Name == c.ObjectName(cluster.RoleConfig)
	}
	return slices.Contains([]string{"StatefulSet", "PersistentVolumeClaim", "PodDisruptionBudget", "Role", "RoleBinding"}, observed.RefOf(object).Kind)
}

// waitsForWaking reports whether an object is left out because its cluster was created asleep and has
// never run. The host would bind a volume that nothing uses, or post an event about the claim every 15 seconds.
// Crossplane would also apply each object again at every reconcile.
func (h Host) waitsForWaking(out *Output, object manifest.Object) bool {
	in, ref := out.Input, observed.RefOf(object)
	if !in.Cluster.Hibernate || in.Record.HasStarted() || h.Preview() || !servesOnlyPods(in.Cluster, object) {
		return false
	}
	_, ownership := h.LookUp(ref)
	return ownership == observed.Absent
}

// PutWorkload implements Target.
func (h Host) PutWorkload(out *Output, w component.Workload) {
	if w.Volume.Replace {
		h.discardUnbound(out, w)
		return
	}
	if w.Optional {
		h.putOptional(out, w)
		return
	}
	ref, hibernates := observed.RefOf(w.Object), out.Input.Cluster.Hibernate && !w.Awake
	stored, usable := out.lookUp(ref)
	live := stored.Workload()
	if w.KeepReplicas > 0 {
		*manifest.Replicas(w.Object) = w.KeepReplicas
	}
	for _, needed := range w.Needs {
		if !stored.Exists() && h.isAbsent(needed) {
			w.Blocker = cmp.Or(w.Blocker, condition.New(condition.Starting, manifest.Describe(needed)+" is being created"))
		}
	}

	// The claims are emitted even if a foreign object has the workload's name, or Crossplane would delete them.
	unbound, conflict := h.putClaims(out, w, live)
	if !usable || h.waitsForWaking(out, w.Object) {
		return
	}
	if blocker := cmp.Or(w.Blocker, conflict); blocker.Exists() {
		out.Block(blocker, examine(out, w, live))
		if out.SetUnchanged(ref, stored, hibernates); hibernates && stored.Exists() {
			stop(out.Resources[ref.Key()].Object)
		}
		return
	}

	changed := rollout.Differs(w.Object, live)
	unready := Readiness(w, live, changed)
	if set, isSet := w.Object.(*appsv1.StatefulSet); isSet {
		pace := rollout.PaceOf(w.Scaling, w.LosesData, *set.Spec.Replicas, live, changed, subject(out, w, live).Pods())
		pace.Apply(set)
		if pace.Paused && !changed {
			unready.Message += "; the rollout goes on when all are ready"
		}
		if unready.Exists() && unbound != "" {
			unready.Message += "; claim " + unbound + " has no volume yet"
		}
	}
	unready = unready.Or(examine(out, w, live))
	out.Block(unready)
	if out.Set(w.Object, !unready.BlocksReady() || hibernates); hibernates {
		stop(out.Resources[ref.Key()].Object)
	}
}

// putOptional emits a workload as any other, and drops all that is said about its readiness.
func (h Host) putOptional(out *Output, w component.Workload) {
	apart := &Output{Input: out.Input}
	apart.Conditions, apart.Creating, apart.Resources = condition.Set{}, condition.Set{}, map[string]component.Resource{}
	w.Optional = false
	h.PutWorkload(apart, w)
	for key, resource := range apart.Resources {
		out.Resources[key] = component.Resource{Object: resource.Object, Ready: true}
	}
}

func subject(out *Output, w component.Workload, live observed.Workload) diagnose.Subject {
	return diagnose.Subject{Input: out.Input, Workload: w, Live: live, Condition: out.Condition}
}

// examine returns what is known to be wrong with a workload's pods.
func examine(out *Output, w component.Workload, live observed.Workload) condition.Blocker {
	found := subject(out, w, live).Examine()
	out.Conditions.Add(v1alpha1.ConditionDatastoreReady, found.Datastore)
	out.Warnings = append(out.Warnings, found.Warnings...)
	if live.Settled() {
		return found.Own.Or(w.WhenSettled)
	}
	return found.Own
}

// stop hibernates a desired workload. A DaemonSet is stopped by its template, in package rollout.
func stop(object tree.Map) {
	stopped := tree.Map{"suspend": true}
	switch object["kind"] {
	case "DaemonSet":
		return
	case "StatefulSet", "Deployment":
		stopped = tree.Map{"replicas": 0}
	}
	spec, _ := object["spec"].(tree.Map)
	object["spec"] = tree.Merge(spec, stopped)
}

// putClaims emits a StatefulSet's claims. It returns the first that has no volume, and
// the first conflict over a claim's name.
func (h Host) putClaims(out *Output, w component.Workload, live observed.Workload) (unbound string, conflict condition.Blocker) {
	for _, claim := range volume.ClaimsOf(out.Input, w, live) {
		if h.waitsForWaking(out, claim.Object) {
			continue
		}
		if _, usable := out.lookUp(observed.RefOf(claim.Object)); !usable {
			conflict = out.NameConflict
			continue
		}
		if claim.Pending {
			unbound = cmp.Or(unbound, claim.Object.Name)
		}
		out.Block(claim.Blocker)
		out.Warnings = append(out.Warnings, claim.Warnings...)
		out.Set(claim.Object, true)
	}
	return unbound, conflict
}

// discardUnbound takes the next step in removing a StatefulSet and its claims, none of which
// has a volume. The StatefulSet goes first, or it would make the claims again. Crossplane
// deletes only what it has composed, so an object that it does not control is adopted first.
func (h Host) discardUnbound(out *Output, w component.Workload) {
	out.Block(condition.Newf(condition.Updating, "the claims of %s, which never got a volume, are being replaced with claims of the new class", w.Title))
	needsAdoption := func(ref observed.Ref, object observed.Object) bool {
		return !object.Terminating() && !h.Controls(h.Composed(ref))
	}
	ref := observed.RefOf(w.Object)
	set := h.Find(ref)
	if needsAdoption(ref, set) {
		out.SetUnchanged(ref, set, true)
	}
	for ref, stored := range h.ClaimsOf(ref.Role) {
		if set.Exists() || needsAdoption(ref, stored) {
			out.Set(volume.NewClaim(out.Input, w, ref, stored).Object, true)
		} else {
			out.DiscardedClaims = append(out.DiscardedClaims, ref.Key())
		}
	}
}
