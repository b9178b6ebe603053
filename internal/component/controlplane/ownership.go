package controlplane

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// ownership returns the helper's config for checking which cluster owns an external datastore. It
// returns nil for a datastore that the function runs.
func ownership(c *cluster.Cluster, server distro.Server, store cluster.Connection) *protocol.Ownership {
	if !c.Datastore.External() {
		return nil
	}
	check := &protocol.Ownership{
		Namespace: c.Namespace, Name: c.Name, StatefulSet: c.ObjectName(role), Service: c.ObjectName(cluster.RoleAPI),
		Container: datastoreClient(server), TakeOver: c.Datastore.TakeOver,
	}
	if !c.Datastore.ThroughKine {
		check.EtcdPrefix = cmp.Or(store.Prefix, "/registry") // This is the API server's default.
	}
	return check
}

// datastoreClient names the container that connects to the datastore. That is the main container,
// unless kine runs in a separate one.
func datastoreClient(server distro.Server) string { return cmp.Or(server.SQLiteIn, podspec.Main) }
