package protocol

// These files hold the config that changes while a pod runs.
const (
	GuestFile     = "guest.json"     // a Guest, in BundleDir
	RedirectsFile = "redirects.json" // a list of Redirect, in AgentDir
)

// These stacks hold the function's own objects. Any other stack holds the tenant's.
const (
	StackSystem = "system"
	StackAddons = "addons"
)

// AnnotationPrune on an object says whether it is deleted when it leaves the manifests:
// "true" or "false". Without it, an object is deleted unless it holds data.
const AnnotationPrune = "managedcluster.fn.crossplane.io/prune"

// Guest is the desired state of the guest, which the control plane's helper maintains.
type Guest struct {
	Version int `json:"version"`

	// Lineage changes when a cluster is restored. The helper discards an inventory of another
	// lineage, so that it prunes nothing that a snapshot brought back.
	Lineage string `json:"lineage,omitempty"`

	// Revision rises with every change to the bundle, so a helper can tell which of two copies of
	// one Lineage is the later.
	Revision int32 `json:"revision,omitempty"`

	Stacks []Stack `json:"stacks"`
	Addons *Addons `json:"addons,omitempty"`

	// ManifestsIncomplete is set while the function cannot read a source of the tenant's
	// manifests. Their pruning waits, because an object may have moved into that source.
	ManifestsIncomplete bool `json:"manifestsIncomplete,omitempty"`

	// PoolLabel is the label that names the pool of an agent pod's Node. The helper removes the
	// Nodes of pods that will not return, including those of pools that are not in Pools.
	PoolLabel string `json:"poolLabel"`
	Pools     []Pool `json:"pools,omitempty"`

	// CheckPods makes the helper check that nodes reach the pods of other nodes.
	CheckPods bool `json:"checkPods,omitempty"`

	Migration *Migration `json:"migration,omitempty"`

	// RetiredCAs are the SHA-256 fingerprints, in hex, of CAs that nothing may trust any more.
	RetiredCAs []string `json:"retiredCAs,omitempty"`

	// EndpointsPort, if set, is the port that the Endpoints `kubernetes` must have.
	EndpointsPort int32 `json:"endpointsPort,omitempty"`

	// API, if set, is the address that the Service `kubernetes` must point to.
	API *API `json:"api,omitempty"`

	// KubeletCertificates, if set, makes the helper approve the kubelets' serving certificates.
	KubeletCertificates *KubeletCertificates `json:"kubeletCertificates,omitempty"`

	// MetricsAPI, if set, makes the helper register metrics.k8s.io only while something serves it.
	MetricsAPI *MetricsAPI `json:"metricsAPI,omitempty"`
}

// MetricsAPI identifies the metrics-server whose APIService the helper creates and deletes.
type MetricsAPI struct {
	// Service is in kube-system.
	Service string `json:"service"`

	// Mark, if set, is a label or an annotation with the value MarkValue. The distribution
	// puts it on the APIService, which it creates too.
	Mark      string `json:"mark,omitempty"`
	MarkValue string `json:"markValue,omitempty"`

	// Off is set once that metrics-server has been turned off.
	Off bool `json:"off,omitempty"`

	// IfTaken is the warning to report while the APIService is someone else's.
	IfTaken string `json:"ifTaken,omitempty"`
}

// KubeletCertificates says what a kubelet may ask for.
type KubeletCertificates struct {
	// Reserved are the API server's names and addresses, which no kubelet's certificate may have.
	Reserved []string `json:"reserved"`
}

// API is the cluster's advertised address. If Host is a name, only its addresses of the Service's
// IP family are used.
type API struct {
	Host string `json:"host"`
	Port int32  `json:"port"`
	IPv6 bool   `json:"ipv6,omitempty"`
}

// A Stack is a set of objects that is applied and pruned by itself. The helper leaves alone the
// objects of a stack that the bundle does not list.
type Stack struct {
	Name string `json:"name"`

	// File is in BundleDir. It is a stream of JSON documents, each after a line
	// `---`, and is compressed with gzip if its name ends in .gz.
	File string `json:"file"`

	// Revision rises when the content changes. Replicas see a change at different times, and a
	// replica never overwrites a later revision than its own.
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

	// Objects have the form Kind/name/namespace.
	Objects []string `json:"objects,omitempty"`
}

// A Pool is a set of agent pods.
type Pool struct {
	Name     string `json:"name"`
	Replicas int32  `json:"replicas"`

	// StatefulSet is the prefix of each Node's name. It is empty for a Deployment.
	StatefulSet string `json:"statefulSet,omitempty"`
}

// A Redirect sends connections for From to To instead. It applies to an agent pod and to the
// guest's pods in it. Both are host:port, and the host may be a name.
type Redirect struct {
	From string `json:"from"`
	To   string `json:"to"`
}
