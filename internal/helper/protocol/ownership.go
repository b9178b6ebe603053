package protocol

// Ownership makes a replica check, before it starts, that its external datastore holds no other
// cluster's data.
type Ownership struct {
	// Namespace and Name are the ManagedCluster's.
	Namespace string `json:"namespace"`
	Name      string `json:"name"`

	// StatefulSet and Service are the names of the control plane's objects. They identify the owner
	// of data that has no mark, since the guest's objects mention them.
	StatefulSet string `json:"statefulSet"`
	Service     string `json:"service"`

	// Container is the one that connects to the datastore, and so makes the check.
	Container string `json:"container"`

	// EtcdPrefix is set if the datastore is an etcd.
	EtcdPrefix string `json:"etcdPrefix,omitempty"`

	// TakeOver is spec.datastore.takeOver.
	TakeOver string `json:"takeOver,omitempty"`
}

// These files in StateDir identify a cluster to its datastore. They are not in the pod's config,
// since a ManagedCluster that adopts running pods must not restart them.
const (
	RecordOwnerUID  = "ownerUID"
	RecordOwnerHost = "ownerHost"
)

// The reasons of a Problem with the datastore's ownership.
const (
	ReasonDatastoreTaken     = "DatastoreTaken"     // it holds another cluster's data
	ReasonDatastoreUnchecked = "DatastoreUnchecked" // its owner cannot be read or written
)
