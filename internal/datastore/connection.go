// Package datastore builds our own etcd, and says how the control plane reaches
// any datastore. Of the builders it may import endpoint and inpod.
package datastore

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	roleDataSource = "data-source"
	dataSourceKey  = "dataSource"

	annotationRevision = cluster.Prefix + "revision"
)

// A Connection is how the control plane reaches its datastore.
type Connection struct {
	// Endpoints and Prefix are an etcd's. TLSSecret, if set, has ca.crt, tls.crt
	// and tls.key for it.
	Endpoints []string
	Prefix    string
	TLSSecret string

	// DataSource is where kine's data source is. It is nil for etcd and SQLite.
	DataSource *v1alpha1.SecretKeyRef

	// Revision counts the changes to the data source. A hash would let its password be guessed.
	Revision string

	// Objects go with the control plane, and Secrets are the user's that it needs.
	Objects []workload.Object
	Secrets []workload.SecretUse

	// Awaits says why the connection cannot be used yet.
	Awaits condition.Wait
}

// Connect returns the connection to a cluster's datastore.
func Connect(c *cluster.Cluster, w *observed.World) Connection {
	path := cluster.Spec.Child("datastore")
	switch d := c.Datastore; d.Kind {
	case cluster.Etcd:
		// The prefix has no name in it, so a snapshot can be restored under any.
		return Connection{Endpoints: []string{ClientURL(c)}, Prefix: "/registry", TLSSecret: c.ObjectName(RoleClient)}

	case cluster.ExternalEtcd:
		connection := Connection{Endpoints: d.External.Endpoints, Prefix: d.External.Prefix, TLSSecret: d.External.SecretName}
		if connection.TLSSecret != "" {
			connection.Secrets = []workload.SecretUse{
				{Name: connection.TLSSecret, Keys: []string{"ca.crt", "tls.crt", "tls.key"}, Field: path.Child("etcd", "external", "secretName")},
			}
		}
		return connection

	case cluster.SQL:
		return sql(c, w)
	}
	return Connection{}
}

// sql copies the data source into a Secret of ours, which is the one that pods read.
// A pod that restarts thus never sees a change that has not been accepted.
func sql(c *cluster.Cluster, w *observed.World) Connection {
	secret := &corev1.Secret{ObjectMeta: c.Meta(cluster.ComponentControlPlane, roleDataSource)}
	stored := w.Find(workload.RefOf(secret))
	inUse := string(observed.SecretData(stored)[dataSourceKey])
	connection := Connection{
		DataSource: &v1alpha1.SecretKeyRef{Name: secret.Name, Key: dataSourceKey},
		Revision:   stored.Text("metadata", "annotations", annotationRevision),
	}
	source := cmp.Or(c.Datastore.DataSource, inUse)
	if source == "" {
		connection.Awaits = cmp.Or(c.Datastore.Wait,
			condition.For(condition.Waiting, "the platform's defaults no longer name this cluster's database; set spec.datastore.kine.dataSourceSecretRef"))
		return connection
	}

	if c.Datastore.Wait.Reason != condition.MoveNotConfirmed {
		connection.Awaits = c.Datastore.Wait
	}
	revision := connection.Revision
	if stored.Exists() && source != inUse {
		last, _ := strconv.Atoi(revision) // the first has none
		revision = strconv.Itoa(last + 1)
		connection.Awaits = condition.For(condition.Updating, "Secret "+secret.Name+" is being updated")
	}
	if revision != "" {
		workload.Annotate(secret, annotationRevision, revision)
	}
	secret.Data = map[string][]byte{dataSourceKey: []byte(source)}
	connection.Objects = []workload.Object{secret}
	return connection
}

// ClientURL leads to the ready members of our etcd.
func ClientURL(c *cluster.Cluster) string {
	return "https://" + endpoint.HostPort(c.ServiceHost(RoleClient), clientPort)
}
