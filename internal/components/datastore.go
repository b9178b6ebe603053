package components

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

func (in Input) datastore(store datastore.Connection) []workload.Set {
	c := in.Cluster
	sets := []workload.Set{{
		Waits:   []condition.Wait{c.Datastore.Wait},
		Publish: func(s *v1alpha1.Status) { s.LastBackupAt = snapshot.LastBackup(c, in.Host) },
	}}
	if c.Datastore.Kind == cluster.Etcd {
		sets = append(sets, in.customize(datastore.Etcd(c, in.Progress.EtcdJoined)))
	}
	if c.Datastore.Backup != nil {
		sets = append(sets, in.customize(snapshot.Backup(c, in.Host)))
	}
	if in.Restoring {
		sets = append(sets, in.customize(snapshot.Restore(c, in.Host)))
	}

	// Only the control plane can tell whether any other datastore than our etcd works.
	if c.Datastore.Kind != cluster.Etcd && in.Host.StatefulSet(c, cluster.ComponentControlPlane).Ready == 0 {
		sets = append(sets, workload.Set{Waits: []condition.Wait{
			in.NoKeys,
			controlplane.Awaits(store, in.Address),
			condition.For(condition.Starting, "no control-plane replica has reached the datastore; see ControlPlaneReady"),
		}})
	}
	return sets
}
