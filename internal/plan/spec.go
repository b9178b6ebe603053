package plan

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// crossplaneFields are Crossplane's own in a composite's spec, in v2 and before.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositionRef", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionSelector", "compositionUpdatePolicy", "resourceRefs", "writeConnectionSecretToRef",
}

// A resolvedSpec is the checked cluster, and what was known of it before this call.
type resolvedSpec struct {
	cluster *cluster.Cluster
	check   *validate.Check

	// recorded is the record as it was read. exists is false if there was none.
	recorded record.State
	exists   bool

	progress record.Progress
	restore  restore
}

// A restore is active until a snapshot's keys are on record.
type restore struct {
	active bool

	// snapshot is what the Job has unpacked. Until it has, awaited says why not.
	snapshot *snapshot.Snapshot
	awaited  string
}

func resolveSpec(req wire.Request, host *observed.World, distributions []cluster.Distribution, ownImage string) resolvedSpec {
	identity := host.Identity()
	source := validate.Source{
		Name: identity.Name, Namespace: identity.Namespace,
		Spec: host.Composite().Map("spec"), Input: req.Input().Map(), Host: host, Distributions: distributions, OwnImage: ownImage,
	}
	for _, name := range crossplaneFields {
		delete(source.Spec, name)
	}

	var spec resolvedSpec
	source.Recorded, spec.exists = record.Read(host)
	spec.cluster, spec.check = validate.Resolve(source)

	// A restore that is asked of a cluster which has its keys has no effect.
	if spec.cluster.Datastore.Restore != nil && source.Recorded.CAFingerprint == "" {
		spec.restore = findRestore(spec.cluster, host, spec.exists)
	}
	if unpacked := spec.restore.snapshot; unpacked != nil {
		source.Recorded = source.Recorded.Inherit(unpacked.State)
		spec.cluster, spec.check = validate.Resolve(source)
	}
	spec.check.AgainstHost(spec.cluster, host)

	spec.recorded, spec.progress = source.Recorded, source.Recorded.Progress
	spec.progress.ServersReady = min(spec.progress.ServersReady, spec.cluster.ControlPlane.Replicas)
	return spec
}

func findRestore(c *cluster.Cluster, host *observed.World, recorded bool) restore {
	unpacked, awaited := snapshot.Unpacked(c, host)
	switch {
	case unpacked == nil && mayHaveRun(c, host, recorded):
		return restore{}
	case unpacked != nil && unpacked.State.Distribution != string(c.Distribution.Name):
		return restore{active: true, awaited: "the snapshot is of another distribution; name another in spec.datastore.restore, or delete the ManagedCluster and create it with the snapshot's"}
	}
	return restore{active: true, snapshot: unpacked, awaited: awaited}
}

// mayHaveRun reports whether a cluster with no keys on record may hold data. A key
// Secret proves nothing: people put their copy in place before they restore.
func mayHaveRun(c *cluster.Cluster, host *observed.World, recorded bool) bool {
	holder := host.StatefulSet(c, c.DataHolder())
	return host.StatefulSet(c, cluster.ComponentControlPlane).Exists() || holder.Exists() || (!recorded && hasOrphanedData(c, host))
}

// hasOrphanedData reports whether an earlier ManagedCluster left its data to this one.
func hasOrphanedData(c *cluster.Cluster, host *observed.World) bool {
	if !c.Datastore.Kind.Ours() {
		return false
	}
	claim := host.Find(observed.DataClaimRef(c))
	return !host.Controls(claim) && claim.Text("status", "phase") == string(corev1.ClaimBound)
}
