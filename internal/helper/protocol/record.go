package protocol

// The keys of the function's record that pods read, as files in StateDir.
const (
	// RecordCAFingerprint identifies the cluster's keys. No pod can mount them until it exists.
	RecordCAFingerprint = "caFingerprint"

	// RecordStartedVersion exists once an API server has been ready, and RecordEtcdJoined once
	// etcd has formed. From then on, no pod may start an empty datastore.
	RecordStartedVersion = "startedVersion"
	RecordEtcdJoined     = "etcdJoined"
)

// These are the kinds of datastore, as the record and a restore's config name them.
const (
	DatastoreEtcd         = "Etcd"
	DatastoreExternalEtcd = "ExternalEtcd"
	DatastoreSQLite       = "SQLite"
	DatastoreSQL          = "SQL" // This covers every data source that kine accepts, including NATS.
)
