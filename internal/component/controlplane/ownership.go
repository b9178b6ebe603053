package controlplane

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// ownership returns the orders to check who owns an outside datastore, or nil for one of ours.
func ownership(c *cluster.Cluster, server distro.Server, store cluster.Connection) *protocol.Ownership {
	if !c.Datastore.External() {
		return nil
	}
	orders := &protocol.Ownership{
		Namespace: c.Namespace, Name: c.Name, StatefulSet: c.ObjectName(role), Service: c.ObjectName(cluster.RoleAPI),
		Container: datastoreClient(server), TakeOver: c.Datastore.TakeOver,
	}
	if !c.Datastore.ThroughKine {
		orders.EtcdPrefix = cmp.Or(store.Prefix, "/registry") // the API server's default
	}
	return orders
}

// datastoreClient names the container that connects to the datastore: kine's, if kine has its own.
func datastoreClient(server distro.Server) string { return cmp.Or(server.SQLiteIn, podspec.Main) }

// equipForOwnership gives the data source to the container that runs kine, whose helper makes the check.
func equipForOwnership(container *corev1.Container, server distro.Server, store cluster.Connection) {
	if container.Name == datastoreClient(server) {
		container.Env = append(container.Env, dataSourceEnv(store)...)
	}
}
