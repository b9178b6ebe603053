package plan

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// annotationTemplate on a workload tells whether its status is about the
	// template that we want, which the API server's defaults would obscure.
	annotationTemplate = cluster.Prefix + "template-hash"

	// annotationSecrets on a pod template restarts the pods when a Secret of the
	// user's changes.
	annotationSecrets = cluster.Prefix + "secrets-hash"

	// labelHibernated is on no node. A DaemonSet has no replicas to set to zero.
	labelHibernated = cluster.Prefix + "hibernated"
)

// emitWorkload emits a workload on the host, and reports what it still lacks.
func (e *emitter) emitWorkload(about string, w workload.Workload) {
	ref := workload.RefOf(w.Object)
	doc, ours := e.lookUp(about, ref)
	live := observed.WorkloadOf(doc)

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
		e.report.await(about, awaited)
		e.holdWorkload(ref, doc)
		return
	}

	if daemons, ok := w.Object.(*appsv1.DaemonSet); ok && e.cluster.Hibernate {
		daemons.Spec.Template.Spec.NodeSelector = map[string]string{labelHibernated: "true"}
	}
	changed := markTemplate(w, live)
	lacking := readiness(w, live, changed)
	if isSet {
		if held := limitRollout(w, set, live, changed); held && !changed {
			lacking.Message += "; the rollout goes on when all are ready"
		}
		if lacking.Exists() && unbound != "" {
			lacking.Message += "; claim " + unbound + " has no volume yet"
		}
	}
	if e.cluster.Hibernate {
		stop(w.Object)
	}
	e.report.await(about, lacking)
	e.set(w.Object, !lacking.BlocksReady() || e.cluster.Hibernate)
}

// prerequisites returns what must be there before a workload is created or
// changed, and ties its pods to the user's Secrets.
func (e *emitter) prerequisites(w workload.Workload) condition.Wait {
	var missing condition.Wait
	var contents []string
	for _, use := range w.Secrets {
		secret := e.host.Named("v1", "Secret", use.Name)
		if !secret.Exists() {
			missing = cmp.Or(missing, condition.Forf(condition.WaitingForSecret, "Secret %s (%s) does not exist; create it in this namespace", use.Name, use.Field))
		}
		// The UID is a salt that only readers of the Secret know, so the hash is no
		// way to test guesses at a password.
		contents = append(contents, secret.Text("metadata", "uid"))
		for _, key := range use.Keys {
			value := secret.Text("data", key)
			if contents = append(contents, value); value == "" {
				missing = cmp.Or(missing, condition.Forf(condition.WaitingForSecret, "Secret %s (%s) has no key %s", use.Name, use.Field, key))
			}
		}
	}
	if len(contents) > 0 {
		workload.Annotate(workload.Template(w.Object), annotationSecrets, cluster.Hash(contents...))
	}

	switch {
	case w.NeedsKeys && e.held.wait.Exists():
		return e.held.wait
	case missing.Exists():
		return missing
	case w.Awaits != "":
		return condition.For(condition.Waiting, w.Awaits)
	case w.Config != nil:
		return awaitConfig(w.Config, e.host.Find(workload.RefOf(w.Config.Map)))
	}
	return condition.Wait{}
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

// markTemplate marks a workload with its template, and reports whether the live one has another.
func markTemplate(w workload.Workload, live observed.Workload) (changed bool) {
	template, err := workload.Template(w.Object).Marshal()
	if err != nil {
		panic(err) // it marshals whatever it holds
	}
	hash := cluster.Hash(string(template))
	workload.Annotate(w.Object, annotationTemplate, hash)
	return live.Annotation(annotationTemplate) != hash
}
