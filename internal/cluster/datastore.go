package cluster

import "github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"

// A DatastoreKind is one of the places where a cluster's objects can live.
type DatastoreKind string

// The kinds of datastore. The values are recorded in the state.
const (
	Etcd         DatastoreKind = "Etcd"
	ExternalEtcd DatastoreKind = "ExternalEtcd"
	SQLite       DatastoreKind = "SQLite"
	SQL          DatastoreKind = "SQL" // any data source that kine takes
)

// Ours reports whether the data is on volumes that we compose.
func (d DatastoreKind) Ours() bool { return d == Etcd || d == SQLite }

// MaxEtcdMembers is the size of the largest etcd that we run.
const MaxEtcdMembers = 5

// Datastore is where a cluster's objects are stored.
type Datastore struct {
	Kind DatastoreKind

	Members   int32     // Etcd
	Overrides Overrides // Etcd
	Volume    Volume    // Etcd and SQLite

	External v1alpha1.ExternalEtcd

	// An SQL datastore has one of these. It has neither when the defaults that
	// held its data source are gone; our own copy then stands.
	DataSource    string
	DataSourceRef *v1alpha1.SecretKeyRef

	Backup  *Backup
	Restore *v1alpha1.Restore
}

// Backup is a schedule of snapshots.
type Backup struct {
	Schedule  string
	Keep      int32
	ClaimName string
	Overrides Overrides
}

// DataHolder is the role of the StatefulSet whose volumes hold the data.
func (c *Cluster) DataHolder() string {
	if c.Datastore.Kind == Etcd {
		return ComponentEtcd
	}
	return ComponentControlPlane
}
