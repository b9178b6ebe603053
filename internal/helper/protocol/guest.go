package protocol

// The files with the orders that change while a pod runs.
const (
	GuestFile     = "guest.json"     // a Guest, in BundleDir
	RedirectsFile = "redirects.json" // a list of Redirect, in AgentDir
)

// The stacks that hold the function's own objects. Any other holds the tenant's.
const (
	StackSystem = "system"
	StackAddons = "addons"
)

// AnnotationPrune on an object says whether it is deleted when it leaves the manifests:
// "true" or "false". Without it, an object is deleted unless it holds data.
const AnnotationPrune = "managedcluster.fn.crossplane.io/prune"

// Guest is what the control plane's helper keeps true in the guest.
type Guest struct {
	Version int `json:"version"`

	// Lineage changes when a cluster is restored. An inventory of another lineage
	// is forgotten, so that nothing is pruned which a snapshot brought back.
	Lineage string `json:"lineage,omitempty"`

	Stacks []Stack `json:"stacks"`
	Addons *Addons `json:"addons,omitempty"`

	// ManifestsIncomplete is set while the function cannot read a source of the tenant's
	// manifests. Their pruning waits, because an object may have moved into that source.
	ManifestsIncomplete bool `json:"manifestsIncomplete,omitempty"`

	// PoolLabel names the pool of a Node that is an agent pod. The Nodes of pods
	// that will not return are removed, those of pools that are not listed too.
	PoolLabel string `json:"poolLabel"`
	Pools     []Pool `json:"pools,omitempty"`

	Migration *Migration `json:"migration,omitempty"`

	// RetiredCAs are the SHA-256, in hex, of certificates that nothing may accept any more.
	RetiredCAs []string `json:"retiredCAs,omitempty"`

	// EndpointsPort, if set, is the port that the Endpoints `kubernetes` must have.
	EndpointsPort int32 `json:"endpointsPort,omitempty"`

	// API, if set, is where the Service `kubernetes` must lead.
	API *API `json:"api,omitempty"`

	// KubeletCertificates, if set, has the kubelets' serving certificates approved.
	KubeletCertificates *KubeletCertificates `json:"kubeletCertificates,omitempty"`
}

// KubeletCertificates says what a kubelet may ask for.
type KubeletCertificates struct {
	// Reserved are the API server's names and addresses.
	Reserved []string `json:"reserved"`
}

// API is the cluster's advertised address. Host may be a name, of whose addresses
// those of the Service's family count.
type API struct {
	Host string `json:"host"`
	Port int32  `json:"port"`
	IPv6 bool   `json:"ipv6,omitempty"`
}

// A Stack is a set of objects that is applied, and pruned, by itself. One that is
// not listed is left as it is in the guest.
type Stack struct {
	Name string `json:"name"`

	// File is in BundleDir. It is a stream of JSON documents, each after a line
	// `---`, and is compressed with gzip if its name ends in .gz.
	File string `json:"file"`

	// Revision rises when the content changes. Replicas learn of a change at
	// different times, and none undoes a later revision than its own.
	Revision int32 `json:"revision"`
}

// Addons lists the objects that add-ons have in the guest, however they got there.
// Any other object of one of the Kinds is removed if its Label is a number from
// Oldest up to, but not including, Generation.
type Addons struct {
	Label      string `json:"label"`
	Oldest     int32  `json:"oldest,omitempty"`
	Generation int32  `json:"generation"`

	// Kinds are resources such as daemonsets.
	Kinds []string `json:"kinds"`

	// Objects are each Kind/name/namespace.
	Objects []string `json:"objects,omitempty"`
}

// A Pool is a set of agent pods.
type Pool struct {
	Name     string `json:"name"`
	Replicas int32  `json:"replicas"`

	// StatefulSet starts the name of each Node. It is empty for a Deployment.
	StatefulSet string `json:"statefulSet,omitempty"`
}

// A Redirect sends the connections that an agent pod and the pods in it make to
// From, to To instead. Each is host:port, and the host may be a name.
type Redirect struct {
	From string `json:"from"`
	To   string `json:"to"`
}
