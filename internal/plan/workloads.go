package plan

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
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

// run emits a workload on the host, and reports what it still lacks.
func (p *planner) run(part *part, w workload.Workload) {
	ref := refOf(w.Object)
	doc, ours := p.own(part, ref)
	live := observed.WorkloadOf(doc)

	awaited := p.prerequisites(w)
	if !doc.Exists() {
		awaited = cmp.Or(awaited, p.awaitNeeds(w))
	}
	set, isSet := w.Object.(*appsv1.StatefulSet)
	var unbound string
	if isSet {
		var obstacle wait
		unbound, obstacle = p.putClaims(part, w, set, live)
		awaited = cmp.Or(awaited, obstacle)
	}
	if !ours {
		return // only now, as the claims are ours whoever has the workload's name
	}
	if awaited.message != "" {
		part.await(awaited)
		p.hold(ref, doc)
		return
	}

	if daemons, ok := w.Object.(*appsv1.DaemonSet); ok && p.c.Hibernate {
		daemons.Spec.Template.Spec.NodeSelector = map[string]string{labelHibernated: "true"}
	}
	changed := stamp(w, live)
	lacking := judge(w, live, changed)
	if isSet {
		if held := pace(w, set, live, changed); held && !changed {
			lacking.message += "; the rollout goes on when all are ready"
		}
		if lacking.message != "" && unbound != "" {
			lacking.message += "; claim " + unbound + " has no volume yet"
		}
	}
	if p.c.Hibernate {
		stop(w.Object)
	}
	part.await(lacking)
	p.desire(w.Object, !lacking.holds() || p.c.Hibernate)
}

// prerequisites returns what must be there before a workload is created or
// changed, and ties its pods to the user's Secrets.
func (p *planner) prerequisites(w workload.Workload) wait {
	var missing wait
	var contents []string
	for _, use := range w.Secrets {
		secret := p.w.Named("v1", "Secret", use.Name)
		if !secret.Exists() {
			missing = cmp.Or(missing, wait{reasonSecret, fmt.Sprintf("Secret %s (%s) does not exist; create it in this namespace", use.Name, use.Field)})
		}
		// The UID is a salt that only readers of the Secret know, so the hash is no
		// way to test guesses at a password.
		contents = append(contents, secret.Text("metadata", "uid"))
		for _, key := range use.Keys {
			value := secret.Text("data", key)
			if contents = append(contents, value); value == "" {
				missing = cmp.Or(missing, wait{reasonSecret, fmt.Sprintf("Secret %s (%s) has no key %s", use.Name, use.Field, key)})
			}
		}
	}
	if len(contents) > 0 {
		annotate(workload.Template(w.Object), annotationSecrets, cluster.Hash(contents...))
	}

	switch {
	case w.NeedsKeys && p.noKeys.message != "":
		return p.noKeys
	case missing.message != "":
		return missing
	case w.Awaits != "":
		return wait{reasonMissing, w.Awaits}
	}
	return wait{}
}

// hold leaves a workload as it is, except that it still stops for hibernation.
func (p *planner) hold(ref observed.Ref, stored wire.Doc) {
	if !stored.Exists() {
		return
	}
	kept := wire.Reemit(stored)
	if p.c.Hibernate {
		object := kept.Map()
		switch ref.Kind {
		case "StatefulSet", "Deployment":
			tree.Set(object, "spec.replicas", int64(0))
		case "CronJob":
			tree.Set(object, "spec.suspend", true)
		}
		kept = wire.Encode(object)
	}
	p.resources[ref.Key()] = wire.Resource{Object: kept, Ready: p.c.Hibernate}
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

// stamp marks a workload with its template, and reports whether the live one has another.
func stamp(w workload.Workload, live observed.Workload) (changed bool) {
	template, err := workload.Template(w.Object).Marshal()
	if err != nil {
		panic(err) // it marshals whatever it holds
	}
	hash := cluster.Hash(string(template))
	annotate(w.Object, annotationTemplate, hash)
	return live.Annotation(annotationTemplate) != hash
}

// judge says what keeps a workload from running as it is wanted.
func judge(w workload.Workload, live observed.Workload, changed bool) wait {
	wanted := live.Wanted
	switch o := w.Object.(type) {
	case *appsv1.StatefulSet:
		wanted = *o.Spec.Replicas
	case *appsv1.Deployment:
		wanted = *o.Spec.Replicas
	case *appsv1.DaemonSet:
		if live.Seen && !changed && wanted == 0 {
			return noNode(w)
		}
	default:
		return wait{} // a restore reports for itself, and a failed backup is a warning
	}

	name := live.Text("kind") + " " + w.Object.GetName()
	switch {
	case !live.Exists():
		return wait{reasonStarting, w.Title + " is being created"}
	case changed || !live.Seen || live.Wanted != wanted:
		return wait{reasonUpdating, w.Title + " is being updated"}
	case live.Updated < live.Pods:
		return wait{reasonUpdating, fmt.Sprintf("%s has %d of %d pods updated and %d ready; if this lasts, see the pods of %s", w.Title, live.Updated, wanted, live.Ready, name)}
	case !live.Settled():
		return wait{reasonStarting, fmt.Sprintf("%s has %d of %d pods ready; if this lasts, see the pods and events of %s", w.Title, live.Ready, wanted, name)}
	}
	return wait{}
}

func noNode(w workload.Workload) wait {
	selector := workload.Template(w.Object).Spec.NodeSelector
	if len(selector) == 0 {
		return wait{reasonNoNode, "there is no node to run " + w.Title}
	}
	return wait{reasonNoNode, fmt.Sprintf("the selector of %s, %s, matches no node; label the nodes, or change nodeSelector", w.Title, tree.JSON(selector))}
}
