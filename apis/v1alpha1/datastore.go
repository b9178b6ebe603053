package v1alpha1

// Datastore says where a cluster's objects are stored.
// +kubebuilder:validation:XValidation:rule="!(has(self.etcd) && has(self.kine))",message="set etcd or kine, not both"
type Datastore struct {
	// Stores the objects in etcd. The function runs one for this cluster, unless you set
	// `external`.
	Etcd *Etcd `json:"etcd,omitempty"`

	// Stores the objects through kine, in PostgreSQL, MySQL or NATS. Without a data
	// source, kine uses SQLite.
	Kine *Kine `json:"kine,omitempty"`

	// Lets a running cluster move to another database or external etcd, after you have
	// copied its data there. The message of the condition DatastoreReady gives the value
	// to write here.
	// +kubebuilder:validation:MaxLength=64
	ConfirmMove string `json:"confirmMove,omitempty"`

	// Lets this cluster start on a database, NATS bucket or etcd prefix that holds
	// another cluster's data. That cluster must have stopped. The message of the
	// condition DatastoreReady gives the value to write here.
	// +kubebuilder:validation:MaxLength=64
	TakeOver string `json:"takeOver,omitempty"`

	// Turns on scheduled snapshots of a managed etcd or of SQLite. A snapshot includes
	// the cluster's keys.
	Backup *Backup `json:"backup,omitempty"`

	// Set this to any new value, such as the current time, to take one snapshot now. It
	// needs `backup`, and `status.snapshot` has the result. The value with which a
	// cluster is created takes no snapshot.
	// +kubebuilder:validation:MaxLength=64
	SnapshotRequest string `json:"snapshotRequest,omitempty" example:"before-upgrade"`

	// Starts a new cluster from a snapshot. It has no effect on a cluster that already
	// exists. A snapshot of SQLite can also be restored into a managed etcd.
	Restore *Restore `json:"restore,omitempty"`
}

// Etcd configures etcd.
type Etcd struct {
	// The number of etcd members. It can grow but not shrink, and must be 1 on an
	// ephemeral volume. Default: 3 if the control plane has several replicas, and
	// otherwise 1.
	// +kubebuilder:validation:Enum=1;3;5
	Members *int32 `json:"members,omitempty"`

	// Each member's volume. Default: 4Gi of the default class.
	Storage *Storage `json:"storage,omitempty"`

	// Uses an etcd that you run yourself, in place of a managed one.
	External *ExternalEtcd `json:"external,omitempty"`

	Workload `json:",inline"`
}

// ExternalEtcd is an etcd that someone else runs.
type ExternalEtcd struct {
	// Client URLs, such as https://etcd.example.com:2379.
	// +required
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Pattern=`^https?://[^\s,@]+$`
	Endpoints []string `json:"endpoints"`

	// The name of a Secret with the client's ca.crt, tls.crt and tls.key.
	SecretName ObjectName `json:"secretName,omitempty"`

	// The prefix under which this cluster stores its objects. It cannot change. It
	// cannot be used with k3s, which needs an etcd to itself. Default:
	// `<namespace>_<name>`.
	// +kubebuilder:validation:MaxLength=320
	Prefix string `json:"prefix,omitempty"`
}

// Kine configures kine.
// +kubebuilder:validation:XValidation:rule="!(has(self.dataSource) && size(self.dataSource) > 0 && has(self.dataSourceSecretRef))",message="set dataSource or dataSourceSecretRef, not both"
// +kubebuilder:validation:XValidation:rule="!has(self.dataSource) || self.dataSource.matches('^$|^(postgres|postgresql|mysql|nats)://')",message="dataSource must start with postgres://, mysql:// or nats://"
type Kine struct {
	// A postgres://, mysql:// or nats:// data source. Whoever can read this
	// ManagedCluster can read it, so prefer dataSourceSecretRef.
	// +kubebuilder:validation:MaxLength=4096
	DataSource string `json:"dataSource,omitempty"`

	// The Secret key that holds the data source.
	DataSourceSecretRef *SecretKeyRef `json:"dataSourceSecretRef,omitempty"`

	// SQLite's volume. Default: 4Gi of the default class.
	Storage *Storage `json:"storage,omitempty"`
}

// A SecretKeyRef names one value of a Secret in the cluster's namespace.
type SecretKeyRef struct {
	// The Secret's name.
	// +required
	// +kubebuilder:validation:MinLength=1
	Name ObjectName `json:"name"`

	// The key within the Secret.
	// +required
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	Key string `json:"key"`
}

// Backup configures scheduled snapshots and the continuous backup.
type Backup struct {
	Toggle `json:",inline"`

	// A cron schedule, in UTC. Default: "0 3 * * *".
	// +kubebuilder:validation:MaxLength=128
	Schedule string `json:"schedule,omitempty"`

	// Stores every change within 30 seconds, so that the cluster can be restored to any
	// moment. Default: true, unless the cluster was created by a release without this field.
	Continuous *bool `json:"continuous,omitempty"`

	// How many of this cluster's scheduled snapshots to keep. As many requested and final ones
	// are kept beside them, and up to as many days of the continuous backup. Default: 7.
	// +kubebuilder:validation:Minimum=1
	Keep *int32 `json:"keep,omitempty"`

	// The name of your own PersistentVolumeClaim that receives the snapshots. The claim
	// is not deleted with the cluster. Set either this or bucket.
	ClaimName ObjectName `json:"claimName,omitempty"`

	// The bucket that receives the snapshots. Unlike a claim, it survives the loss of
	// the host.
	Bucket *Bucket `json:"bucket,omitempty"`

	// The age public keys to which each snapshot is encrypted. The private key of any
	// one of them can restore it.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=4096
	EncryptTo []string `json:"encryptTo,omitempty"`

	// Allows a bucket without encryptTo. Whoever can read that bucket then has
	// full control of the cluster.
	Unencrypted bool `json:"unencrypted,omitempty"`

	Workload `json:",inline"`
}

// ConditionBackedUp is set once a cluster has had backups turned on. It has no
// bearing on Ready.
const ConditionBackedUp = "BackedUp"

// SnapshotStatus says what became of the last spec.datastore.snapshotRequest.
type SnapshotStatus struct {
	// The value of `spec.datastore.snapshotRequest` that the other fields are about.
	Request string `json:"request,omitempty"`

	// Pending, Running, Succeeded, Failed, or Skipped for the value with which the cluster
	// was created. The last three are final.
	Phase SnapshotPhase `json:"phase,omitempty"`

	// The snapshot's path, as `spec.datastore.restore.snapshot` takes it.
	Name string `json:"name,omitempty"`

	// What the request waits for, or why there is no snapshot.
	Message string `json:"message,omitempty"`

	// When the phase became final.
	FinishedAt string `json:"finishedAt,omitempty"`
}

// FinalSnapshotStatus describes the snapshot that is taken once a hibernating cluster's API has stopped.
type FinalSnapshotStatus struct {
	// Pending, Running, Succeeded or Failed. A snapshot that has succeeded has every write
	// that the cluster has acknowledged.
	Phase SnapshotPhase `json:"phase,omitempty"`

	// The snapshot's path, as `spec.datastore.restore.snapshot` takes it.
	Name string `json:"name,omitempty"`

	// What the snapshot waits for, or why there is none.
	Message string `json:"message,omitempty"`
}

// Restorable is the moments that the continuous backup can restore.
type Restorable struct {
	// The oldest moment.
	From string `json:"from,omitempty"`

	// The newest moment. It is absent while the backup keeps up with the cluster.
	To string `json:"to,omitempty"`

	// The last ten periods in between that cannot be restored, as when the backup was cut off
	// from the datastore.
	Gaps []Gap `json:"gaps,omitempty"`

	// How many gaps there are before those.
	EarlierGaps int32 `json:"earlierGaps,omitempty"`
}

// A Gap is a period of which only the two ends can be restored.
type Gap struct {
	// The last moment before it.
	From string `json:"from,omitempty"`

	// The first moment after it.
	To string `json:"to,omitempty"`
}

// A SnapshotPhase says how far a request for a snapshot has got.
type SnapshotPhase string

// The phases of a request for a snapshot.
const (
	SnapshotPending   SnapshotPhase = "Pending"
	SnapshotRunning   SnapshotPhase = "Running"
	SnapshotSucceeded SnapshotPhase = "Succeeded"
	SnapshotFailed    SnapshotPhase = "Failed"
	SnapshotSkipped   SnapshotPhase = "Skipped"
)

// A Bucket is a place for snapshots in object storage.
type Bucket struct {
	// `s3://name/prefix?region=eu-west-1`, `gs://name/prefix` or
	// `azblob://container/prefix?storage_account=name`. For another S3 server add
	// `&endpoint=https://host&use_path_style=true`. `{namespace}` and `{name}` are
	// replaced with the ManagedCluster's.
	// +kubebuilder:validation:MaxLength=2048
	URL string `json:"url,omitempty"`

	// A Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, with key.json, or
	// with AZURE_STORAGE_KEY. Default: the pod's own identity, for which a bucket of
	// your own needs the Input's policy.allowPodIdentity.
	SecretName ObjectName `json:"secretName,omitempty"`
}

// Restore names the snapshot from which a new cluster starts.
type Restore struct {
	// The name of the PersistentVolumeClaim that holds the snapshot. Set either this or
	// bucket.
	ClaimName ObjectName `json:"claimName,omitempty"`

	// The bucket that holds the snapshot.
	Bucket *Bucket `json:"bucket,omitempty"`

	// The backup to restore. Write `latest` for this cluster's newest, a folder's name
	// for the newest in that folder, or the path of one snapshot or chain. Default: latest.
	// +kubebuilder:validation:MaxLength=320
	Snapshot string `json:"snapshot,omitempty"`

	// The moment to restore from the continuous backup, with its time zone, such as
	// `2027-01-05T14:03:00Z`. Default: latest, which is the newest moment of any backup.
	// +kubebuilder:validation:MaxLength=64
	At string `json:"at,omitempty"`

	// The name of a Secret with the age private key for an encrypted snapshot. The
	// Secret's entry can have any name.
	IdentitySecretName ObjectName `json:"identitySecretName,omitempty"`

	Workload `json:",inline"`
}
