// Package datastore builds our own etcd, and says how the control plane reaches
// any datastore. Of the builders it may import only endpoint.
package datastore

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	roleDataSource = "data-source"
	dataSourceKey  = "dataSource"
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

	// Revision changes when an inline data source does. It is empty for any other.
	Revision string

	// Objects go with the control plane, and Secrets are the user's that it needs.
	Objects []workload.Object
	Secrets []workload.SecretUse

	// Awaits says why the connection cannot be used yet.
	Awaits string
}

// Connect returns the connection to a cluster's datastore.
func Connect(c *cluster.Cluster, w *observed.World) Connection {
	path := cluster.Spec.Child("datastore")
	switch d := c.Datastore; {
	case d.Kind == cluster.Etcd:
		// The prefix has no name in it, so a snapshot can be restored under any.
		return Connection{Endpoints: []string{ClientURL(c)}, Prefix: "/registry", TLSSecret: c.ObjectName(RoleClient)}

	case d.Kind == cluster.ExternalEtcd:
		connection := Connection{Endpoints: d.External.Endpoints, Prefix: d.External.Prefix, TLSSecret: d.External.SecretName}
		if connection.TLSSecret != "" {
			connection.Secrets = []workload.SecretUse{
				{Name: connection.TLSSecret, Keys: []string{"ca.crt", "tls.crt", "tls.key"}, Field: path.Child("etcd", "external", "secretName")},
			}
		}
		return connection

	case d.Kind == cluster.SQL && d.DataSourceRef != nil:
		ref, at := d.DataSourceRef, path.Child("kine", "dataSourceSecretRef")
		connection := Connection{DataSource: ref, Secrets: []workload.SecretUse{{Name: ref.Name, Keys: []string{ref.Key}, Field: at}}}
		if source := w.Secret(ref.Name)[ref.Key]; len(source) > 0 {
			if problem := validate.DataSourceProblem(string(source), c.ControlPlane.Replicas); problem != "" {
				connection.Awaits = fmt.Sprintf("the data source in key %s of Secret %s (%s) %s", ref.Key, ref.Name, at, problem)
			}
		}
		return connection

	case d.Kind == cluster.SQL:
		return inline(c, w)
	}
	return Connection{}
}

// inline moves a data source from the spec into a Secret, out of the pod's spec
// and the ConfigMap.
func inline(c *cluster.Cluster, w *observed.World) Connection {
	meta := c.Meta(cluster.ComponentControlPlane, roleDataSource)
	connection := Connection{DataSource: &v1alpha1.SecretKeyRef{Name: meta.Name, Key: dataSourceKey}}
	source := []byte(c.Datastore.DataSource)
	if len(source) == 0 {
		source = observed.SecretData(w.Find(observed.Ref{APIVersion: "v1", Kind: "Secret", Name: meta.Name, Role: roleDataSource}))[dataSourceKey]
	}
	if len(source) == 0 {
		connection.Awaits = "the platform's defaults no longer name this cluster's database; set spec.datastore.kine.dataSourceSecretRef"
		return connection
	}
	connection.Revision = string(source)
	connection.Objects = []workload.Object{&corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{dataSourceKey: source}}}
	return connection
}

// ClientURL leads to the ready members of our etcd.
func ClientURL(c *cluster.Cluster) string {
	return "https://" + endpoint.HostPort(c.ServiceHost(RoleClient), clientPort)
}
