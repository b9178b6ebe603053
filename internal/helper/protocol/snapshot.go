package protocol

// SnapshotProgram carries out Backup and Restore. It is a separate program because the cloud
// providers' libraries are too large for the helper, which is in every pod.
const (
	SnapshotProgram          = "/snapshot"
	InstalledSnapshotProgram = SharedDir + "/snapshot"
)

// VersionWithNamespaces is the version of a config that sets OnlyOwnNamespace. A helper that
// ignored the field would restore another team's snapshot.
const VersionWithNamespaces = 3

// The entries of Backup.ReportTo.
const (
	// KeyPruneError says why older snapshots were not removed.
	KeyPruneError = "pruneError"

	// KeyRequest is the last Backup.Request that succeeded, and KeyRequestedSnapshot is its snapshot's path.
	KeyRequest           = "request"
	KeyRequestedSnapshot = "requestedSnapshot"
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

	// Request identifies a backup that a tenant has asked for. It is empty for a scheduled one.
	Request string `json:"request,omitempty"`

	// EncryptTo are age public keys.
	EncryptTo []string `json:"encryptTo,omitempty"`

	// Either EtcdURL or SQLiteVolume is set. etcd's credentials are in EtcdDir.
	EtcdURL      string `json:"etcdURL,omitempty"`
	SQLiteVolume string `json:"sqliteVolume,omitempty"`
}

// Restore unpacks a snapshot into restored/ on a volume.
type Restore struct {
	// Snapshots are read from either Dir or BucketURL.
	Dir       string `json:"dir"`
	BucketURL string `json:"bucketURL,omitempty"`

	// IdentityDir, if set, has age private keys.
	IdentityDir string `json:"identityDir,omitempty"`

	WorkDir  string `json:"workDir"`
	Snapshot string `json:"snapshot"`
	Cluster  string `json:"cluster"` // an Owner

	// OnlyOwnNamespace hides the snapshots whose names do not show Cluster's namespace.
	OnlyOwnNamespace bool `json:"onlyOwnNamespace,omitempty"`

	Datastore string `json:"datastore"`
	Volume    string `json:"volume"`
	Member    string `json:"member,omitempty"`
	PeerURL   string `json:"peerURL,omitempty"`

	// Secret names the Secret that receives the result, which includes keys. The result is either
	// `error`, or `snapshot`, `keys.<entry>` and `state.<entry>`.
	Secret string `json:"secret"`
}
