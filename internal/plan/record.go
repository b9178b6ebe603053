package plan

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// crossplaneFields are Crossplane's own in a composite's spec, in v2 and before.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositionRef", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionSelector", "compositionUpdatePolicy", "resourceRefs", "writeConnectionSecretToRef",
}

// resolve checks the spec against what is on record and what is seen to run.
func (p *planner) resolve() {
	composite := p.req.Composite()
	source := cluster.Source{
		Name:      composite.Text("metadata", "name"),
		Namespace: composite.Text("metadata", "namespace"),
		Spec:      composite.Map("spec"),
		Input:     p.req.Input().Map(),
	}
	for _, name := range crossplaneFields {
		delete(source.Spec, name)
	}

	p.c = &cluster.Cluster{Name: source.Name, Namespace: source.Namespace} // enough to name objects by
	source.Recorded = p.recorded()
	p.witness(&source.Recorded)
	p.c, p.k = cluster.Resolve(source)
	if p.findSnapshot(source.Recorded); p.snapshot != nil {
		inherit(&source.Recorded, p.snapshot.State)
		p.c, p.k = cluster.Resolve(source)
	}
	p.state, p.distro = &p.k.State, distributions[p.c.Distribution]
}

// recorded reads the state ConfigMap or, if that is lost, its copy in the status.
func (p *planner) recorded() cluster.State {
	copied := p.req.Composite().Texts("status", "recorded")
	configMap := p.w.Find(p.ref("v1", "ConfigMap", cluster.RoleState))
	p.established = configMap.Exists() || len(copied) > 0
	if !configMap.Exists() {
		return cluster.ParseState(copied)
	}

	// What guards the keys and the data is never taken off the record, so a
	// ConfigMap that lacks it is stale or damaged.
	state, backup := cluster.ParseState(configMap.Texts("data")), cluster.ParseState(copied)
	state.CAFingerprint = cmp.Or(state.CAFingerprint, backup.CAFingerprint)
	state.KeysDigest = cmp.Or(state.KeysDigest, backup.KeysDigest)
	if state.CAFingerprint != "" {
		state.StartedVersion = cmp.Or(state.StartedVersion, backup.StartedVersion)
		state.EtcdJoined = max(state.EtcdJoined, backup.EtcdJoined)
	}
	return state
}

// witness adds to the record what the workloads show to have happened.
func (p *planner) witness(state *cluster.State) {
	p.servers = observed.WorkloadOf(p.w.Find(p.ref("apps/v1", "StatefulSet", cluster.ComponentControlPlane)))
	if s, version := p.servers, p.servers.Annotation(annotationVersion); version != "" && s.Seen && s.Wanted > 0 {
		if outdated := s.Pods - s.Updated; s.Ready > outdated {
			state.StartedVersion = version
		}
		if s.Settled() {
			state.Version = version
		}
	}

	p.witnessVolumes(state)
	if state.Datastore == "" || state.Datastore == string(cluster.Etcd) {
		etcd := observed.WorkloadOf(p.w.Find(p.ref("apps/v1", "StatefulSet", cluster.ComponentEtcd)))
		state.EtcdJoined = max(state.EtcdJoined, min(etcd.Ready, cluster.MaxEtcdMembers))
		state.EtcdMembers = max(state.EtcdMembers, etcd.Wanted)
	}
}

// witnessVolumes takes from the StatefulSets where the data is. The record may be
// damaged or not yet written, and Kubernetes rejects a change to claim templates.
func (p *planner) witnessVolumes(state *cluster.State) {
	for _, set := range p.w.Ours("StatefulSet") {
		role, volume := set.Text("metadata", "labels", cluster.LabelRole), cluster.Volume{Ephemeral: true}
		for template := range set.Items("spec", "volumeClaimTemplates") {
			volume = cluster.Volume{ClassName: template.Text("spec", "storageClassName")}
		}
		switch {
		case role == cluster.ComponentEtcd:
			state.Datastore = string(cluster.Etcd)
		case role == cluster.ComponentControlPlane && volume.Ephemeral:
			continue // most datastores have no volume here
		case role == cluster.ComponentControlPlane:
			state.Datastore = string(cluster.SQLite)
		}
		state.Volumes[role] = volume.Record()
	}
}

// findSnapshot works out whether a restore is under way. One that is asked of a
// cluster which exists has no effect.
func (p *planner) findSnapshot(recorded cluster.State) {
	if p.c.Datastore.Restore == nil || recorded.CAFingerprint != "" {
		return
	}
	snapshot, awaited := datastore.Unpacked(p.c, p.w)
	if snapshot == nil && p.mayHaveRun() {
		return
	}
	if snapshot != nil && snapshot.State.Distribution != string(p.c.Distribution) {
		snapshot, awaited = nil, "the snapshot is of another distribution; name another in spec.datastore.restore, or delete the ManagedCluster and create it with the snapshot's"
	}
	p.restoring, p.snapshot, p.noKeys = true, snapshot, wait{reasonRestoring, awaited}
}

// mayHaveRun reports whether a cluster with no keys on record may hold data. A key
// Secret proves nothing: people put their copy in place before they restore.
func (p *planner) mayHaveRun() bool {
	holder := p.w.Find(p.ref("apps/v1", "StatefulSet", datastore.Holder(p.c)))
	return p.servers.Exists() || holder.Exists() || (!p.established && p.hasOrphanedData())
}

// hasOrphanedData reports whether an earlier ManagedCluster left its data to this one.
func (p *planner) hasOrphanedData() bool {
	if !p.c.Datastore.Kind.Ours() {
		return false
	}
	role := datastore.Holder(p.c)
	claim := p.w.Find(claimRef(role, p.c.ObjectName(role), datastore.DataVolume, 0))
	return !p.w.Controls(claim) && claim.Text("status", "phase") == string(corev1.ClaimBound)
}

// inherit takes over what a snapshot's objects depend on.
func inherit(state *cluster.State, from cluster.State) {
	state.PodCIDR, state.ServiceCIDR, state.ClusterDomain, state.FixedConfig = from.PodCIDR, from.ServiceCIDR, from.ClusterDomain, from.FixedConfig
	state.GuestGeneration, state.GuestObjects, state.GuestNamespaces = from.GuestGeneration, from.GuestObjects, from.GuestNamespaces
	state.StartedVersion = from.StartedVersion

	// The snapshot counts as a formed etcd, which keeps an empty one from starting.
	state.EtcdJoined = min(from.EtcdMembers, 1)
}

// record builds <name>-state. It comes last, when all has been decided.
func (p *planner) record() workload.Object {
	if p.restoring && p.keys == nil {
		inherit(p.state, cluster.State{}) // these are for the snapshot to decide
	}
	if p.discardedKeys {
		// The fingerprint lets pods start, and it may be applied before their Secrets are.
		p.state.CAFingerprint, p.state.KeysDigest = "", ""
	}
	return &corev1.ConfigMap{ObjectMeta: p.c.Meta(cluster.ComponentControlPlane, cluster.RoleState), Data: p.state.Data()}
}
