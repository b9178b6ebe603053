package cortex

import (
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	replicationKey = "ingester.lifecycler.ring.replication_factor"

	// annotationReplication says which replication factor a config, or the pods
	// that read it, have.
	annotationReplication = cluster.Prefix + "replication-factor"
)

// resolveReplication picks the factor to end up with. It is never 2 by default:
// a write needs a majority, so either of two ingesters would stop all writes.
func (in *install) resolveReplication(k *validate.Check) {
	ingesters := in.parts[0].pods
	if ingesters >= 3 {
		in.replication = 3
	}
	if given := tree.Get(in.given, replicationKey); given != nil {
		if factor, whole := given.(int64); whole && factor >= 1 && factor <= int64(ingesters) {
			in.replication = int32(factor)
		} else {
			k.Invalid(root.Child("config", replicationKey), given, "must be a number from 1 to the number of ingesters, %d; leave it out to have it follow that number", ingesters)
		}
		tree.Set(in.given, replicationKey, nil) // it is honoured, if not always at once
	} else if ingesters == 2 {
		in.warn(ingester.path().Child("replicas"), "is 2, which keeps one copy of each sample; use 3 for queries to stay whole while an ingester is down")
	}
}

// follow steps from what runs towards the spec, so that no write ever needs more
// ingesters than there are. The factor rises after the ingesters are ready, and
// they shrink after the pods that write have taken up the lower factor.
func (in *install) follow(w *observed.World) {
	ingesters := in.parts[0]
	running := in.observe(w, ingesters)
	if running.Wanted == 0 {
		return // new, or hibernated: all pods start together
	}

	recorded := storedConfig(in.c, w, roleConfig).Text("metadata", "annotations", annotationReplication)
	if recorded == "" {
		recorded = replicationOf(running)
	}
	inForce, _ := strconv.ParseInt(recorded, 10, 32) // 0 if it is not on record
	if inForce > 0 && int32(inForce) < in.replication && running.Ready < in.replication {
		in.replication = int32(inForce)
	}

	if ingesters.pods < running.Wanted && !in.clientsCurrent(w) {
		ingesters.pods = running.Wanted
	}
}

// clientsCurrent reports whether every pod that counts ingesters has the factor
// that is now being set.
func (in *install) clientsCurrent(w *observed.World) bool {
	for _, p := range in.parts {
		if p.component != distributor && p.component != querier && p.component != ruler {
			continue
		}
		if running := in.observe(w, p); running.Exists() && (running.Rolling() || replicationOf(running) != strconv.Itoa(int(in.replication))) {
			return false
		}
	}
	return true
}

func (in *install) observe(w *observed.World, p *part) observed.Workload {
	ref := observed.Ref{APIVersion: "apps/v1", Kind: "Deployment", Name: in.c.ObjectName(p.role), Role: p.role}
	if p.stateful {
		ref.Kind = "StatefulSet"
	}
	return observed.WorkloadOf(w.Find(ref))
}

func replicationOf(running observed.Workload) string {
	return running.Text("spec", "template", "metadata", "annotations", annotationReplication)
}

func (in *install) withReplication(annotations map[string]string) map[string]string {
	if in.monolithic {
		return annotations
	}
	return cluster.With(annotations, map[string]string{annotationReplication: strconv.Itoa(int(in.replication))})
}
