package cluster

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
)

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

	// DataSource is kine's, from the spec or from the Secret DataSourceRef. While it
	// is empty, the copy that the pods read stands.
	DataSource    string
	DataSourceRef *v1alpha1.SecretKeyRef

	// ConfirmMove is the tenant's consent to another place for the data.
	ConfirmMove string

	// TakeOver is the tenant's consent to starting on another cluster's data.
	TakeOver string

	// Wait says why the datastore that the spec names is not the one in use.
	Wait condition.Wait

	Backup  *Backup
	Restore *v1alpha1.Restore

	// RestoreOverrides are for the pod that carries out Restore.
	RestoreOverrides Overrides

	// RestoreOnlyOwnNamespace is set if the platform's credentials can read other teams' snapshots.
	RestoreOnlyOwnNamespace bool
}

// Backup is a schedule of snapshots.
type Backup struct {
	Schedule  string
	Keep      int32
	EncryptTo []string // one age public key each
	Overrides Overrides

	// One of these is set.
	ClaimName string
	Bucket    *v1alpha1.Bucket
}

// DataHolder is the role of the StatefulSet whose volumes hold the data.
func (c *Cluster) DataHolder() string {
	if c.Datastore.Kind == Etcd {
		return ComponentEtcd
	}
	return ComponentControlPlane
}
