package cortex

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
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
func (cx *install) resolveReplication(v *validate.Validator) {
	ingesters := cx.parts[0].pods
	if ingesters >= 3 {
		cx.replication = 3
	}
	if given := tree.Get(cx.given, replicationKey); given != nil {
		if factor, whole := given.(int64); whole && factor >= 1 && factor <= int64(ingesters) {
			cx.replication = int32(factor)
		} else {
			v.Invalid(root.Child("config", replicationKey), given, "must be a number from 1 to the number of ingesters, %d; leave it out to have it follow that number", ingesters)
		}
		// The key is taken out of the tenant's config, because stepReplication
		// decides when the factor takes effect.
		tree.Set(cx.given, replicationKey, nil)
	} else if ingesters == 2 {
		v.Warnf("%s is 2, which keeps one copy of each sample; use 3 for queries to stay whole while an ingester is down", ingester.path().Child("replicas"))
	}
}

// stepReplication takes one step from what is running towards the spec, so that a write never
// needs more ingesters than there are. The factor rises only after the new ingesters are ready. The
// ingesters are scaled down only after their clients have the lower factor.
func (cx *install) stepReplication(host *observed.Host) {
	ingesters := cx.parts[0]
	running := cx.observe(host, ingesters)
	if running.Wanted == 0 {
		// Cortex is new or hibernated, so all its pods start together with the final factor.
		return
	}

	recorded := host.Own(&corev1.ConfigMap{}, roleConfig).Annotations[annotationReplication]
	if recorded == "" {
		recorded = replicationOf(running)
	}
	// inForce is 0 if no factor has been recorded.
	inForce, _ := strconv.ParseInt(recorded, 10, 32)
	if inForce > 0 && int32(inForce) < cx.replication && running.Ready < cx.replication {
		cx.replication = int32(inForce)
	}

	if ingesters.pods < running.Wanted && !cx.clientsHaveFactor(host) {
		ingesters.pods = running.Wanted
	}
}

// clientsHaveFactor reports whether every pod that reads from or writes to the ingesters already
// has the factor that is being set.
func (cx *install) clientsHaveFactor(host *observed.Host) bool {
	for _, p := range cx.parts {
		if p.target != distributor && p.target != querier && p.target != ruler {
			continue
		}
		if running := cx.observe(host, p); running.Exists() && (running.Rolling() || replicationOf(running) != strconv.Itoa(int(cx.replication))) {
			return false
		}
	}
	return true
}

func (cx *install) observe(host *observed.Host, p *part) observed.Workload {
	if p.stateful {
		return host.StatefulSet(p.role)
	}
	return host.Own(&appsv1.Deployment{}, p.role).Workload()
}

func replicationOf(running observed.Workload) string {
	return running.Template.Annotations[annotationReplication]
}

func (cx *install) withReplication(annotations map[string]string) map[string]string {
	if cx.monolithic {
		return annotations
	}
	return manifest.With(annotations, map[string]string{annotationReplication: strconv.Itoa(int(cx.replication))})
}
