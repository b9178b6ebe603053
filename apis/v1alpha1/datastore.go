package v1alpha1

// Datastore says where a cluster's objects are stored.
// +kubebuilder:validation:XValidation:rule="!(has(self.etcd) && has(self.kine))",message="set etcd or kine, not both"
type Datastore struct {
	// etcd, run for this cluster or external.
	Etcd *Etcd `json:"etcd,omitempty"`

	// kine on an SQL server or NATS or, with no data source, on SQLite.
	Kine *Kine `json:"kine,omitempty"`

	// Lets a running cluster move to another database or external etcd, to which
	// you have copied its data. DatastoreReady gives the value to write here.
	// +kubebuilder:validation:MaxLength=64
	ConfirmMove string `json:"confirmMove,omitempty"`

	// Lets this cluster start on a database, NATS bucket or etcd prefix that holds the data
	// of another, which must have stopped. DatastoreReady gives the value to write here.
	// +kubebuilder:validation:MaxLength=64
	TakeOver string `json:"takeOver,omitempty"`

	// Takes snapshots of our etcd or of SQLite, with the keys.
	Backup *Backup `json:"backup,omitempty"`

	// Starts a new cluster from a snapshot. It has no effect on one that exists.
	// A snapshot of SQLite also restores into our etcd.
	Restore *Restore `json:"restore,omitempty"`
}

// Etcd configures etcd.
type Etcd struct {
	// 1, 3 or 5. Default: 3 with several control-plane replicas, else 1. It can
	// grow but not shrink. On an ephemeral volume there is only one.
	// +kubebuilder:validation:Enum=1;3;5
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf",message="etcd cannot shrink; restore a snapshot into a new ManagedCluster"
	Members *int32 `json:"members,omitempty"`

	// Each member's volume. Default: 4Gi of the default class.
	Storage *Storage `json:"storage,omitempty"`

	// An etcd that you run, in place of ours.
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

	// A Secret with ca.crt, tls.crt and tls.key.
	SecretName ObjectName `json:"secretName,omitempty"`

	// The prefix of this cluster's keys. Not for k3s, which cannot share an etcd.
	// Default: `<namespace>_<name>`. It cannot change.
	// +kubebuilder:validation:MaxLength=320
	// +kubebuilder:validation:XValidation:rule="self.split('/').filter(part, size(part) > 0) == oldSelf.split('/').filter(part, size(part) > 0)",message="prefix cannot change: the cluster's objects are stored under it"
	Prefix string `json:"prefix,omitempty"`
}

// Kine configures kine.
// +kubebuilder:validation:XValidation:rule="!(has(self.dataSource) && size(self.dataSource) > 0 && has(self.dataSourceSecretRef))",message="set dataSource or dataSourceSecretRef, not both"
// +kubebuilder:validation:XValidation:rule="((has(self.dataSource) && size(self.dataSource) > 0) || has(self.dataSourceSecretRef)) == ((has(oldSelf.dataSource) && size(oldSelf.dataSource) > 0) || has(oldSelf.dataSourceSecretRef))",message="a cluster cannot move between SQLite and a data source; create a new ManagedCluster and move the workloads"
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

// Backup configures scheduled snapshots.
type Backup struct {
	Toggle `json:",inline"`

	// A cron schedule, in UTC. Default: "0 3 * * *".
	// +kubebuilder:validation:MaxLength=128
	Schedule string `json:"schedule,omitempty"`

	// How many of this cluster's snapshots to keep. Default: 7.
	// +kubebuilder:validation:Minimum=1
	Keep *int32 `json:"keep,omitempty"`

	// A PersistentVolumeClaim of yours that receives the snapshots. It outlives
	// the cluster. Set this or bucket.
	ClaimName ObjectName `json:"claimName,omitempty"`

	// A bucket that receives the snapshots. It outlives the host.
	Bucket *Bucket `json:"bucket,omitempty"`

	// age public keys, such as age1ql3z... Each snapshot is encrypted so that the
	// private key of any one of them restores it.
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
	// The PersistentVolumeClaim that holds the snapshot. Set this or bucket.
	ClaimName ObjectName `json:"claimName,omitempty"`

	// The bucket that holds the snapshot.
	Bucket *Bucket `json:"bucket,omitempty"`

	// `latest`, a folder in which to look for the latest, or the path of a
	// snapshot. Default: latest.
	// +kubebuilder:validation:MaxLength=320
	Snapshot string `json:"snapshot,omitempty"`

	// A Secret that holds an age private key, under any name, for a snapshot that
	// is encrypted.
	IdentitySecretName ObjectName `json:"identitySecretName,omitempty"`

	Workload `json:",inline"`
}
