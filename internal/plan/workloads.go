package plan

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// emitWorkload emits a workload on the host, and reports what it still lacks.
func (e *emitter) emitWorkload(about string, w workload.Workload) {
	if w.Volume.Replace {
		e.removeUnbound(about, w)
		return
	}
	ref := workload.RefOf(w.Object)
	doc, ours := e.lookUp(about, ref)
	live := observed.WorkloadOf(doc)
	if w.KeepReplicas > 0 {
		*workload.Replicas(w.Object) = w.KeepReplicas
	}

	awaited := e.prerequisites(w)
	if !doc.Exists() {
		awaited = cmp.Or(awaited, e.awaitNeeds(w))
	}
	set, isSet := w.Object.(*appsv1.StatefulSet)
	var unbound string
	if isSet {
		var obstacle condition.Wait
		unbound, obstacle = e.emitClaims(about, w, set, live)
		awaited = cmp.Or(awaited, obstacle)
	}
	if !ours {
		return // only now, as the claims are ours whoever has the workload's name
	}
	if awaited.Exists() {
		e.report.await(about, awaited, e.examine(about, w, live))
		e.holdWorkload(ref, doc)
		return
	}

	changed := rollout.Differs(w.Object, live)
	lacking := readiness(w, live, changed)
	if isSet {
		if held := rollout.Limit(w, set, live, changed); held && !changed {
			lacking.Message += "; the rollout goes on when all are ready"
		}
		if lacking.Exists() && unbound != "" {
			lacking.Message += "; claim " + unbound + " has no volume yet"
		}
	}
	lacking = lacking.Or(e.examine(about, w, live))
	if e.cluster.Hibernate {
		stop(w.Object)
	}
	e.report.await(about, lacking)
	e.set(w.Object, !lacking.BlocksReady() || e.cluster.Hibernate)
}

// examine returns what is known to be wrong with a workload's pods.
func (e *emitter) examine(about string, w workload.Workload, live observed.Workload) condition.Wait {
	found := diagnose.Subject{Cluster: e.cluster, Host: e.host, Now: e.issuer.Now, Workload: w, Live: live, About: about}.Examine()
	e.report.await(v1alpha1.ConditionDatastoreReady, found.Datastore)
	e.report.warn(found.Warnings...)
	if w.Pool != "" && live.Settled() {
		return found.Own.Or(e.guest.Pool(w, live.Wanted))
	}
	return found.Own
}

// prerequisites returns what must be there before a workload is created or changed.
func (e *emitter) prerequisites(w workload.Workload) condition.Wait {
	switch {
	case w.NeedsKeys && e.held.wait.Exists():
		return e.held.wait
	case w.Awaits.Exists() || w.Config == nil:
		return w.Awaits
	}
	return awaitConfig(w.Config, e.host.Find(workload.RefOf(w.Config.Map)))
}

// holdWorkload leaves a workload as it is, except that it still stops for hibernation.
func (e *emitter) holdWorkload(ref observed.Ref, stored wire.Doc) {
	if !stored.Exists() {
		return
	}
	kept := wire.Reemit(stored)
	if e.cluster.Hibernate {
		object := kept.Map()
		switch ref.Kind {
		case "StatefulSet", "Deployment":
			tree.Set(object, "spec.replicas", int64(0))
		case "CronJob":
			tree.Set(object, "spec.suspend", true)
		}
		kept = wire.Encode(object)
	}
	e.resources[ref.Key()] = wire.Resource{Object: kept, Ready: e.cluster.Hibernate}
}

func stop(object workload.Object) {
	switch o := object.(type) {
	case *appsv1.StatefulSet:
		o.Spec.Replicas = new(int32(0))
	case *appsv1.Deployment:
		o.Spec.Replicas = new(int32(0))
	case *batchv1.CronJob:
		o.Spec.Suspend = new(true)
	case *batchv1.Job:
		o.Spec.Suspend = new(true)
	}
}
