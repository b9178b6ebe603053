// Package protocol holds what the function and the in-pod helper say to each
// other: orders one way and reports the other. It imports nothing of ours.
//
// A pod keeps its helper while the function is upgraded. So fields are only ever
// added, and a reader passes over those that it does not know.
package protocol

// Version rises only if a helper that passed over a new field would do harm. A
// helper refuses orders of a later version.
const Version = 1

// Where the helper finds what its pod mounts for it.
const (
	// Program is the helper in the function's image. InstalledProgram is its copy
	// on an emptyDir, for the containers of other images.
	Program          = "/helper"
	InstalledProgram = SharedDir + "/helper"

	// SharedDir is an emptyDir that all of a pod's helpers can write.
	SharedDir = "/managed-cluster"

	OrdersFile = "/etc/managed-cluster/orders/orders.json"
	StateDir   = "/etc/managed-cluster/state"  // the ConfigMap <name>-state
	KeysDir    = "/etc/managed-cluster/keys"   // the entries of the key Secret
	EtcdDir    = "/etc/managed-cluster/etcd"   // ca.crt, tls.crt and tls.key
	BundleDir  = "/etc/managed-cluster/bundle" // the bundle Secret
	AgentDir   = "/etc/managed-cluster/agent"  // the Secret that agent pods join with

	// HostDir has token, ca.crt and namespace, for the host's API server.
	HostDir = "/etc/managed-cluster/host"
)

// The environment of a helper that reports. EnvDataSource is also set for one
// that puts kine's data source into a config.
const (
	EnvPodName    = "POD_NAME"
	EnvPodUID     = "POD_UID"
	EnvDataSource = "DATA_SOURCE"
)

// EnvContainer tells `helper run-companion` which Companion it is.
const EnvContainer = "CONTAINER_NAME"

// Orders are what a pod's helpers are to do. They are part of the pod's template,
// so they never change under a running pod. Each command reads its own field.
type Orders struct {
	Version int `json:"version"`

	// ReportTo names the ConfigMap, in the pod's namespace, that takes its Report.
	ReportTo string `json:"reportTo,omitempty"`

	Prepare *Prepare `json:"prepare,omitempty"` // helper prepare
	Server  *Server  `json:"server,omitempty"`  // helper run, run-companion and watch-server
	Etcd    *Etcd    `json:"etcd,omitempty"`    // helper etcd, helper watch-etcd
	Agent   *Agent   `json:"agent,omitempty"`   // helper agent
	Backup  *Backup  `json:"backup,omitempty"`  // helper backup
	Restore *Restore `json:"restore,omitempty"` // helper restore
}

// Prepare fills a pod's emptyDirs before its program starts.
type Prepare struct {
	// Install copies the helper to InstalledProgram.
	Install bool `json:"install,omitempty"`

	// Await is a mounted file that must first have this content. A pod and its
	// ConfigMap are written in no fixed order.
	Await *Checksum `json:"await,omitempty"`

	Files  []File  `json:"files,omitempty"`
	Leaves []Leaf  `json:"leaves,omitempty"`
	Config *Config `json:"config,omitempty"`
	SQLite *SQLite `json:"sqlite,omitempty"`

	// Guards are put in place here, and lifted by watch-server.
	Guards []Guard `json:"guards,omitempty"`
}

// A Checksum gives the first hex digits of a file's SHA-256.
type Checksum struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// A File is copied, and its folders are made.
type File struct {
	From string `json:"from"`
	To   string `json:"to"`
	Mode uint32 `json:"mode"`

	// Digest writes the first 32 hex digits of the content's SHA-256 and a line
	// break, in place of the content.
	Digest bool `json:"digest,omitempty"`

	// FirstBlock keeps only the first PEM block, such as a CA without its chain.
	FirstBlock bool `json:"firstBlock,omitempty"`
}

// A Text is a file whose content is in the orders.
type Text struct {
	To      string `json:"to"`
	Content string `json:"content"`
}

// A Leaf is a certificate for a year, and its key. Path and Authority each stand
// for two files, whose names end in .crt and .key.
type Leaf struct {
	Path       string   `json:"path"`
	Authority  string   `json:"authority"`
	CommonName string   `json:"commonName"`
	Groups     []string `json:"groups,omitempty"`

	// Names, DNS names or IP addresses, make it a server's and not a client's.
	Names []string `json:"names,omitempty"`

	// Server, if set, adds a kubeconfig that ends in .conf and trusts the file ServerCA.
	Server   string `json:"server,omitempty"`
	ServerCA string `json:"serverCA,omitempty"`
}

// A Config is a YAML file that is copied, for its owner's eyes alone, with the
// values that a ConfigMap must not or cannot hold.
type Config struct {
	From string `json:"from"`
	To   string `json:"to"`

	Secrets []SecretValue `json:"secrets,omitempty"`

	// Service is a Service on the host, whose name the guest's pods cannot resolve.
	Service *ServiceAddress `json:"service,omitempty"`
}

// A SecretValue replaces each YAML value that equals Placeholder with a variable.
type SecretValue struct {
	Placeholder string `json:"placeholder"`
	Env         string `json:"env"`

	// Base64 says that the value is a key in base64: white space is dropped from
	// it, and anything else that is not base64 is an error.
	Base64 bool `json:"base64,omitempty"`
}

// A ServiceAddress puts the IP address of Host into a config. Paths have dots.
type ServiceAddress struct {
	Host string `json:"host"`

	// Replace is the path of a value that is Host or Host:port.
	Replace string `json:"replace,omitempty"`

	// Append is the path of a list, such as a certificate's names.
	Append string `json:"append,omitempty"`
}

// SQLite adopts a restored database, and stops a cluster whose database is gone.
type SQLite struct {
	// Volume is where the volume is mounted here. MountPoint is where the server
	// will have it: made beforehand, it and its parents belong to the pod's user.
	Volume     string `json:"volume"`
	MountPoint string `json:"mountPoint"`
	Ephemeral  bool   `json:"ephemeral,omitempty"`
}

// A Guard keeps k0s from applying one of its own stacks before it has written it.
// It would take the empty folder as an order to delete all that the stack held.
type Guard struct {
	Dir string `json:"dir"`

	// Files is the least number of manifests that the whole stack has.
	Files int `json:"files"`
}

// Server describes a control-plane replica.
type Server struct {
	// Kubeconfig reaches this replica as an admin, once the server has written it.
	Kubeconfig string `json:"kubeconfig"`

	// ProbePort is where `helper run` answers /readyz as the API server does.
	ProbePort int32 `json:"probePort"`

	// Components are the parts beside the API server that must be running.
	Components []Component `json:"components,omitempty"`

	// EtcdEndpoints are the URLs of the datastore, if it is an etcd. With EtcdTLS
	// the credentials are in EtcdDir. An SQL datastore is in EnvDataSource.
	EtcdEndpoints []string `json:"etcdEndpoints,omitempty"`
	EtcdTLS       bool     `json:"etcdTLS,omitempty"`

	// AwaitEtcd starts the server only once etcd takes connections.
	// AwaitSocket, if set, does the same for a Unix socket.
	AwaitEtcd   bool   `json:"awaitEtcd,omitempty"`
	AwaitSocket string `json:"awaitSocket,omitempty"`

	// Ownership is set for an outside datastore.
	Ownership *Ownership `json:"ownership,omitempty"`

	// Program names the server in reports, if it is not a whole distribution.
	Program    string      `json:"program,omitempty"`
	Companions []Companion `json:"companions,omitempty"`
}

// A Companion is a program in a container beside the server's. The helper starts it
// again when it exits, as a container that is down would take the API out of service.
type Companion struct {
	Name      string `json:"name"`
	Container string `json:"container"`

	// AfterServer starts it only while the API server is ready. StopsLast stops it
	// only after the server.
	AfterServer bool `json:"afterServer,omitempty"`
	StopsLast   bool `json:"stopsLast,omitempty"`
}

// A Component is a program in the pod, with a URL on loopback that tells its health.
type Component struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Etcd describes a member of our etcd, whose name is its pod's.
type Etcd struct {
	// Volume has the member's data in data/, and a snapshot's in restored/.
	Volume string `json:"volume"`

	// PeerDomain follows the pod's name in its URLs. ClientURL leads to ready members.
	PeerDomain string `json:"peerDomain"`
	ClientURL  string `json:"clientURL"`
	Ephemeral  bool   `json:"ephemeral,omitempty"`
}

// Agent describes how a node starts in a privileged pod.
type Agent struct {
	Files []File `json:"files,omitempty"`
	Texts []Text `json:"texts,omitempty"`

	// Kubeconfig, if that file exists, is pointed at Server: a node that has joined
	// would keep the server that it joined at.
	Kubeconfig string `json:"kubeconfig,omitempty"`
	Server     string `json:"server,omitempty"`

	Rejoin *Rejoin `json:"rejoin,omitempty"`

	// Command is what the helper becomes, with the container's args after it.
	Command []string `json:"command"`

	// Runtime, if set, is a container runtime that Command does not start by itself.
	// The helper then stays, and runs Command once RuntimeSocket takes connections.
	Runtime       []string `json:"runtime,omitempty"`
	RuntimeSocket string   `json:"runtimeSocket,omitempty"`

	// KubeletFlag, unless Command is the kubelet, passes flags on to it: once for each or, with
	// JoinKubeletArgs, once for all with spaces between. Without JoinKubeletArgs
	// they lose their leading dashes. KubeletArgs come after those for the cgroups.
	KubeletFlag     string   `json:"kubeletFlag"`
	JoinKubeletArgs bool     `json:"joinKubeletArgs,omitempty"`
	KubeletArgs     []string `json:"kubeletArgs,omitempty"`

	// Where the container sees the cgroups of the host's node, the kubelet is kept
	// to the pod's cgroup, and runs in its child KubeletCgroup. SharedCgroupsEnv,
	// as NAME=value, is then added to the environment.
	KubeletCgroup    string   `json:"kubeletCgroup"`
	SharedCgroupsEnv []string `json:"sharedCgroupsEnv,omitempty"`
}
