package record

import (
	"cmp"
	"encoding/base64"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// AnnotationVersion on the control plane says which version its template runs.
const AnnotationVersion = cluster.Prefix + "version"

// Read returns the record, brought up to date with what the workloads show.
// exists is false for a cluster that has never been recorded.
func Read(host *observed.World) (state State, exists bool) {
	c := host.Identity()
	state, exists = stored(c, host)
	state.Rotation = ParseRotation(podRotation(host)).latest(state.Rotation)
	state.addVersions(host.StatefulSet(c, cluster.ComponentControlPlane))
	state.addVolumes(host)
	if state.Datastore == "" || state.Datastore == string(cluster.Etcd) {
		etcd := host.StatefulSet(c, cluster.ComponentEtcd)
		state.EtcdJoined = max(state.EtcdJoined, min(etcd.Ready, cluster.MaxEtcdMembers))
		state.EtcdMembers = max(state.EtcdMembers, etcd.Wanted)
	}
	return state, exists
}

// PodKeys returns the Secret with the pods' copy of the keys.
func PodKeys(host *observed.World) wire.Doc {
	return host.Find(observed.RefTo(host.Identity(), "v1", "Secret", cluster.RolePodKeys))
}

func podRotation(host *observed.World) []byte {
	text, _ := base64.StdEncoding.DecodeString(PodKeys(host).Text("data", RotationKey)) // the API server holds nothing else
	return text
}

// stored reads the ConfigMap or, if that is lost, its copy in the status.
func stored(c *cluster.Cluster, host *observed.World) (State, bool) {
	copied := host.Composite().Texts("status", "recorded")
	configMap := host.Find(observed.RefTo(c, "v1", "ConfigMap", cluster.RoleState))
	if !configMap.Exists() {
		return Parse(copied), len(copied) > 0
	}

	// What guards the keys and the data is never taken off the record, so a
	// ConfigMap that lacks it is stale or damaged.
	state, backup := Parse(configMap.Texts("data")), Parse(copied)
	state.CAFingerprint = cmp.Or(state.CAFingerprint, backup.CAFingerprint)
	state.KeysDigest = cmp.Or(state.KeysDigest, backup.KeysDigest)
	if state.CAFingerprint != "" {
		state.Rotation = state.Rotation.latest(backup.Rotation)
		state.KubeconfigGeneration = max(state.KubeconfigGeneration, backup.KubeconfigGeneration)
		state.JoinRevocations = max(state.JoinRevocations, backup.JoinRevocations)
		state.StartedVersion = cmp.Or(state.StartedVersion, backup.StartedVersion)
		state.EtcdJoined = max(state.EtcdJoined, backup.EtcdJoined)
	}
	return state, true
}

func (s *State) addVersions(servers observed.Workload) {
	s.ServersReady = max(s.ServersReady, servers.Ready)
	version := servers.Annotation(AnnotationVersion)
	if version == "" || !servers.Seen || servers.Wanted == 0 {
		return
	}
	if outdated := servers.Pods - servers.Updated; servers.Ready > outdated {
		s.StartedVersion = version
	}
	if servers.Settled() {
		s.Version = version
	}
}

// addVolumes takes from the StatefulSets where the data is. The record may be
// damaged or not yet written, and Kubernetes rejects a change to claim templates.
func (s *State) addVolumes(host *observed.World) {
	for _, set := range host.Ours("StatefulSet") {
		role, volume := set.Text("metadata", "labels", cluster.LabelRole), cluster.Volume{Ephemeral: true}
		for template := range set.Items("spec", "volumeClaimTemplates") {
			volume = cluster.Volume{ClassName: template.Text("spec", "storageClassName")}
		}
		switch {
		case role == cluster.ComponentEtcd:
			s.Datastore = string(cluster.Etcd)
		case role == cluster.ComponentControlPlane && volume.Ephemeral:
			continue // most datastores have no volume here
		case role == cluster.ComponentControlPlane:
			s.Datastore = string(cluster.SQLite)
		}
		s.Volumes[role] = volume.Kind()
	}
}
