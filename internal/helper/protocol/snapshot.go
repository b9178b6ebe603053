package protocol

// SnapshotProgram carries out Backup and Restore. It is a separate program because the cloud
// providers' libraries are too large for the helper, which is in every pod.
const (
	SnapshotProgram          = "/snapshot"
	InstalledSnapshotProgram = SharedDir + "/snapshot"
)

// VersionOfBackups is the version of a config that has a Backup or a Restore. An earlier helper
// would ignore the moment to restore, or restore another team's snapshot.
const VersionOfBackups = 4

// The entries of Backup.ReportTo.
const (
	// KeyPruneError says why older snapshots were not removed.
	KeyPruneError = "pruneError"

	// KeyRequest is the last Backup.Request that succeeded, and KeyRequestedSnapshot is its snapshot's path.
	KeyRequest           = "request"
	KeyRequestedSnapshot = "requestedSnapshot"

	// KeyFinal and KeyFinalSnapshot say the same of the snapshot that is taken when a cluster hibernates.
	KeyFinal         = "final"
	KeyFinalSnapshot = "finalSnapshot"

	// KeyFollower is the Report of the pod that keeps the continuous backup.
	KeyFollower = "follower"
)

// Where a Job mounts the user's Secrets.
const (
	BucketDir   = "/etc/managed-cluster/bucket"
	IdentityDir = "/etc/managed-cluster/identity"
)

// The entries of a bucket's Secret.
const (
	KeyS3ID     = "AWS_ACCESS_KEY_ID"
	KeyS3Secret = "AWS_SECRET_ACCESS_KEY"
	KeyS3Token  = "AWS_SESSION_TOKEN"
	KeyGCS      = "key.json"
	KeyAzure    = "AZURE_STORAGE_KEY"
	KeyBucketCA = "ca.crt"
)

// ReportKeys returns the entries in which a snapshot of some kind reports its Backup.Request and its path.
func ReportKeys(kind SnapshotKind) (request, path string) {
	if kind == Final {
		return KeyFinal, KeyFinalSnapshot
	}
	return KeyRequest, KeyRequestedSnapshot
}

// A Job that reaches an SQL server or NATS has a kine of its own in a sidecar, which serves etcd's
// API at KineSocket. For a restore, the sidecar first takes a ClaimRequest at ClaimSocket.
const (
	KineSocket  = SharedDir + "/kine.sock"
	ClaimSocket = SharedDir + "/claim.sock"
)

// A ClaimRequest asks for an empty datastore in the name of the cluster that is being restored.
type ClaimRequest struct {
	// CA is the backup's CA in PEM. Only a cluster that has it may start on the datastore.
	CA []byte `json:"ca"`

	// Revision is where the datastore's revisions are to go on from.
	Revision int64 `json:"revision"`
}

// A Keyspace is a cluster's part of a server that speaks etcd's API.
type Keyspace struct {
	URLs []string `json:"urls"`

	// TLS is set if there are credentials in EtcdDir.
	TLS bool `json:"tls,omitempty"`

	// Prefix is the API server's --etcd-prefix. It is empty if the cluster has the whole server.
	Prefix string `json:"prefix,omitempty"`
}

// Backup takes one snapshot, with KeysDir and StateDir, and prunes older ones.
type Backup struct {
	// Snapshots are written to either Dir or BucketURL. A bucket's credentials, if any, are in
	// BucketDir.
	Dir       string `json:"dir"`
	BucketURL string `json:"bucketURL,omitempty"`

	WorkDir string `json:"workDir"`
	Cluster string `json:"cluster"` // an Owner
	Keep    int    `json:"keep"`

	// ReportTo names the ConfigMap in which a successful backup reports.
	ReportTo string `json:"reportTo,omitempty"`

	// Request identifies a backup whose result the function waits for. It is empty for a scheduled one.
	Request string `json:"request,omitempty"`

	// EncryptTo are age public keys.
	EncryptTo []string `json:"encryptTo,omitempty"`

	// The objects are read from either Keyspace or SQLiteVolume.
	Keyspace     *Keyspace `json:"keyspace,omitempty"`
	SQLiteVolume string    `json:"sqliteVolume,omitempty"`

	// Follow keeps a continuous backup until the pod stops, in place of taking one snapshot.
	Follow bool `json:"follow,omitempty"`
}

// Restore puts a backup's objects into a new cluster's datastore.
type Restore struct {
	// Snapshots are read from either Dir or BucketURL.
	Dir       string `json:"dir"`
	BucketURL string `json:"bucketURL,omitempty"`

	// IdentityDir, if set, has age private keys.
	IdentityDir string `json:"identityDir,omitempty"`

	WorkDir  string `json:"workDir"`
	Snapshot string `json:"snapshot"`
	Cluster  string `json:"cluster"` // an Owner

	// At, if set, is the moment to restore from a continuous backup, as ParseMoment reads it.
	At string `json:"at,omitempty"`

	// OnlyOwnNamespace hides the snapshots whose names do not show Cluster's namespace.
	OnlyOwnNamespace bool `json:"onlyOwnNamespace,omitempty"`

	Datastore string `json:"datastore"`

	// A datastore that the function runs gets its data in restored/ on Volume. Member and PeerURL
	// identify etcd's first member.
	Volume  string `json:"volume,omitempty"`
	Member  string `json:"member,omitempty"`
	PeerURL string `json:"peerURL,omitempty"`

	// An external datastore is reached at Keyspace, and is marked as that of the ManagedCluster
	// with this Namespace and Name.
	Keyspace  *Keyspace `json:"keyspace,omitempty"`
	Namespace string    `json:"namespace,omitempty"`
	Name      string    `json:"name,omitempty"`

	// Secret names the Secret that receives the result, which includes keys. The result is either
	// `error`, or `snapshot`, `moment`, `keys.<entry>` and `state.<entry>`.
	Secret string `json:"secret"`
}
