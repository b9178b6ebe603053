package cluster

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
)

// Datastore is where a cluster's objects are stored.
type Datastore struct {
	// Kind names the driver. Only package datastore may branch on it.
	Kind string

	// StatefulSetRole is the role of the StatefulSet whose volumes hold the data, and Volume describes
	// them. Both are empty for a datastore that somebody else runs.
	StatefulSetRole string
	Volume          Volume

	// ThroughKine is set if the API server reaches the datastore through kine.
	ThroughKine bool

	// Members and Overrides are for a datastore that has pods of its own.
	Members   int32
	Overrides Overrides

	ExternalEtcd v1alpha1.ExternalEtcd

	// DataSource is kine's connection string. While it is empty, the Secret from which the pods read
	// it is left unchanged.
	DataSource string

	// TakeOver is the tenant's consent to starting on another cluster's data.
	TakeOver string

	Snapshots Snapshots

	// Blocker says why the datastore that the spec names is not the one in use.
	Blocker condition.Blocker
}

// External reports whether somebody else runs the datastore, so that its data outlives the ManagedCluster.
func (d Datastore) External() bool { return d.StatefulSetRole == "" }

// InControlPlane reports whether the data is a file on the control plane's own volume.
func (d Datastore) InControlPlane() bool { return d.StatefulSetRole == ComponentControlPlane }

// HasOwnPods reports whether we run the datastore in pods of its own.
func (d Datastore) HasOwnPods() bool { return !d.External() && !d.InControlPlane() }

// Snapshots says how a datastore's snapshots are taken and restored.
type Snapshots struct {
	// Unsupported, if set, says why this datastore cannot have snapshots.
	Unsupported string

	// OwnKine is set if the control plane's kine may be unable to list the objects page by page. That
	// is so on NATS for the kine of k0s 1.34.
	OwnKine bool

	// RestoreImage, if set, has the programs that restore a snapshot as the data of the first etcd
	// member. Member and PeerURL identify that member.
	RestoreImage, Member, PeerURL string
}

// A Connection is how the control plane reaches its datastore.
type Connection struct {
	// Endpoints and Prefix locate the data in etcd. TLSSecret, if set, names a Secret with the
	// client's ca.crt, tls.crt and tls.key.
	Endpoints []string
	Prefix    string
	TLSSecret string

	// DataSource is the Secret key from which kine reads its connection string. Revision counts the
	// changes to that string.
	DataSource *v1alpha1.SecretKeyRef
	Revision   string

	// Secrets are the user's Secrets that the connection needs.
	Secrets []SecretUse

	// Blocker says why the connection cannot be used yet.
	Blocker condition.Blocker
}

// A SecretUse is one of the user's Secrets, which pods read when they start.
type SecretUse struct {
	Name string
	Keys []string

	// Field is where the spec names the Secret.
	Field *field.Path
}

// Backup is a schedule of snapshots.
type Backup struct {
	Schedule  string
	Keep      int32
	Overrides Overrides

	// EncryptTo has one age public key in each entry.
	EncryptTo []string

	// Continuous is set if a pod follows the datastore's changes.
	Continuous bool

	// FinalDue is set from when the cluster is told to hibernate until its final snapshot has been
	// taken, or given up.
	FinalDue bool

	// Exactly one of ClaimName and Bucket is set.
	ClaimName string
	Bucket    *v1alpha1.Bucket
}

// FollowsKine reports whether a continuous backup reads the datastore through the control plane's kine.
func (c *Cluster) FollowsKine() bool {
	return c.Backup != nil && c.Backup.Continuous && c.Datastore.ThroughKine && !c.Datastore.Snapshots.OwnKine
}

// AwaitsFinalSnapshot reports whether a hibernated cluster's datastore is still needed.
func (c *Cluster) AwaitsFinalSnapshot() bool { return c.Backup != nil && c.Backup.FinalDue }

// Restore is the start of a new cluster from a snapshot.
type Restore struct {
	// Spec is nil unless a restore is asked for. Overrides are for the pod that carries it out.
	Spec      *v1alpha1.Restore
	Overrides Overrides

	// OnlyOwnNamespace is set if the platform's credentials can read other teams' snapshots.
	OnlyOwnNamespace bool

	// Active is set until the snapshot's keys are on record.
	Active bool

	// Snapshot is what the restore Job has unpacked. While it is nil, PendingReason says why.
	Snapshot      *Snapshot
	PendingReason string
}

// A Snapshot has the parts of a backup that the function needs: the keys and the record.
type Snapshot struct {
	Name   string
	Moment string
	Keys   map[string][]byte
	Record map[string]string
}
