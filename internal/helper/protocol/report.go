package protocol

// A Report is one pod's entry in the report ConfigMap, as JSON under the pod's
// name. It holds no secret, and is the same while nothing changes.
type Report struct {
	Version int    `json:"version"`
	PodUID  string `json:"podUID"`

	// Problems keep the cluster from being ready, the likeliest cause first.
	Problems []Problem `json:"problems,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`

	// Only control-plane pods set the remaining fields, once their API server has answered.
	Stacks  []StackReport `json:"stacks,omitempty"`
	Pruning Pruning       `json:"pruning,omitzero"`
	Nodes   *Nodes        `json:"nodes,omitempty"`

	Migration *MigrationReport `json:"migration,omitempty"`

	// KeepsMetricsAPI is set, along with Stacks, by every helper that acts on Guest.MetricsAPI.
	KeepsMetricsAPI bool `json:"keepsMetricsAPI,omitempty"`

	// Follower is set by the pod that keeps the continuous backup, which sets no other field.
	Follower *FollowerReport `json:"follower,omitempty"`
}

// A Problem becomes a condition's reason and message.
type Problem struct {
	// Part is PartDatastore or PartControlPlane.
	Part    string `json:"part"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// These are the values of Problem.Part.
const (
	PartDatastore    = "datastore"
	PartControlPlane = "controlPlane"
)

// The reasons of a Problem.
const (
	ReasonStarting             = "Starting"             // no fault is known yet
	ReasonServerFailing        = "ServerFailing"        // the API server exits; the message quotes its error
	ReasonComponentDown        = "ComponentDown"        // the controller manager or the scheduler
	ReasonCrashLooping         = "CrashLooping"         // up for now, but it has failed again and again
	ReasonDatastoreUnreachable = "DatastoreUnreachable" // no answer, or an unknown host
	ReasonDatastoreRefused     = "DatastoreRefused"     // a wrong password, a missing database, TLS
	ReasonDatastoreFull        = "DatastoreFull"
	ReasonWritesFailing        = "WritesFailing"
	ReasonWaitingForMembers    = "WaitingForMembers" // an etcd member has no data, and finds no quorum
)

// A StackReport says how far a stack has been applied.
type StackReport struct {
	Name     string `json:"name"`
	Revision int32  `json:"revision"`

	// Failed counts the objects that could not be applied or pruned. Errors name
	// the first few, each with the guest's answer.
	Failed int      `json:"failed,omitempty"`
	Errors []string `json:"errors,omitempty"`
}

// Pruning says what has become of the objects that left the manifests or the add-ons.
type Pruning struct {
	// Deleted were deleted within the last day.
	Deleted ObjectList `json:"deleted,omitzero"`

	// Retained hold data, and so were not deleted.
	Retained ObjectList `json:"retained,omitzero"`

	// Waiting are deleted once the guest has accepted all that may replace them.
	Waiting ObjectList `json:"waiting,omitzero"`
}

// MaxListed is how many objects an ObjectList names.
const MaxListed = 100

// An ObjectList names objects as "Kind namespace/name", and counts those beyond MaxListed.
type ObjectList struct {
	Names []string `json:"names,omitempty"`
	More  int      `json:"more,omitempty"`
}

// Nodes says what a replica sees of the guest's nodes.
type Nodes struct {
	Total int32 `json:"total"`
	Ready int32 `json:"ready"`

	// ReadyByPool counts the ready Nodes that are agent pods.
	ReadyByPool map[string]int32 `json:"readyByPool,omitempty"`

	// NotReady gives, by pool, the first Node that is not ready and its reason.
	NotReady map[string]string `json:"notReady,omitempty"`

	// Unreachable names a ready Node whose kubelet the API server cannot reach,
	// and says why.
	Unreachable string `json:"unreachable,omitempty"`

	// PodsUnreachable names a ready pod that some Nodes cannot reach.
	PodsUnreachable string `json:"podsUnreachable,omitempty"`

	// Drain is set by every helper that can drain Nodes.
	Drain *DrainReport `json:"drain,omitempty"`
}
