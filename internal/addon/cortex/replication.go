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

	// annotationReplication records the replication factor on the ConfigMap, and on the pods that read it.
	annotationReplication = cluster.Prefix + "replication-factor"
)

// resolveReplication picks the replication factor that the spec asks for. The default is never 2: a write
// needs a majority, so losing either of two ingesters would stop all writes.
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
		// The key is taken out of the tenant's config, because follow
		// decides when the factor takes effect.
		tree.Set(in.given, replicationKey, nil)
	} else if ingesters == 2 {
		in.warn(ingester.path().Child("replicas"), "is 2, which keeps one copy of each sample; use 3 for queries to stay whole while an ingester is down")
	}
}

// follow takes one step from what is running towards the spec, so that a write never
// needs more ingesters than there are. The factor rises only after the new ingesters are ready. The
// ingesters are scaled down only after their clients have the lower factor.
func (in *install) follow(w *observed.World) {
	ingesters := in.parts[0]
	running := in.observe(w, ingesters)
	if running.Wanted == 0 {
		// Cortex is new or hibernated, so all its pods start together with the final factor.
		return
	}

	recorded := storedConfig(in.c, w, roleConfig).Text("metadata", "annotations", annotationReplication)
	if recorded == "" {
		recorded = replicationOf(running)
	}
	// inForce is 0 if no factor has been recorded.
	inForce, _ := strconv.ParseInt(recorded, 10, 32)
	if inForce > 0 && int32(inForce) < in.replication && running.Ready < in.replication {
		in.replication = int32(inForce)
	}

	if ingesters.pods < running.Wanted && !in.clientsHaveFactor(w) {
		ingesters.pods = running.Wanted
	}
}

// clientsHaveFactor reports whether every pod that reads from or writes to the ingesters already
// has the factor that is being set.
func (in *install) clientsHaveFactor(w *observed.World) bool {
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
