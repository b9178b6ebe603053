// Package protocol defines the config that the function gives to the helper in a pod, and the
// reports that the helper sends back.
//
// A pod keeps its helper while the function is upgraded. So fields are only ever added, and a
// reader ignores those that it does not know.
package protocol

// Version rises only if a helper that ignored a new field would do harm. A helper refuses a config
// of a later version.
const Version = 1

// These are the paths at which a pod mounts the helper's files.
const (
	// Program is the helper in the function's image. InstalledProgram is its copy
	// on an emptyDir, for the containers of other images.
	Program          = "/helper"
	InstalledProgram = SharedDir + "/helper"

	// Runner is the small program that stays beside each of the control plane's, and InstalledRunner is its copy.
	Runner          = "/runner"
	InstalledRunner = SharedDir + "/runner"

	// SharedDir is an emptyDir that all of a pod's helpers can write.
	SharedDir = "/managed-cluster"

	PodConfigFile = "/etc/managed-cluster/orders/orders.json"
	StateDir      = "/etc/managed-cluster/state"  // the ConfigMap <name>-state
	KeysDir       = "/etc/managed-cluster/keys"   // the entries of the key Secret
	EtcdDir       = "/etc/managed-cluster/etcd"   // ca.crt, tls.crt and tls.key
	BundleDir     = "/etc/managed-cluster/bundle" // the bundle Secret
	AgentDir      = "/etc/managed-cluster/agent"  // the Secret that agent pods join with
	KineTLSDir    = "/etc/managed-cluster/kine"   // ca.crt, tls.crt and tls.key, while there is a continuous backup

	// HostDir has token, ca.crt and namespace, for the host's API server.
	HostDir = "/etc/managed-cluster/host"
)

// These variables are set for a helper that reports. EnvDataSource is also set for a helper that
// puts kine's data source into a config file.
const (
	EnvPodName    = "POD_NAME"
	EnvPodUID     = "POD_UID"
	EnvDataSource = "DATA_SOURCE"
)

// EnvContainer tells `runner run-companion` which Sibling it is.
const EnvContainer = "CONTAINER_NAME"

// PodConfig is the config of a pod's helpers. It is part of the pod's template, so it never changes in
// a running pod. Each command reads its own field.
type PodConfig struct {
	Version int `json:"version"`

	// ReportTo names the ConfigMap, in the pod's namespace, that takes its Report.
	ReportTo string `json:"reportTo,omitempty"`

	Prepare *Prepare `json:"prepare,omitempty"` // helper prepare
	Server  *Server  `json:"server,omitempty"`  // runner run and run-companion, and helper watch-server
	Etcd    *Etcd    `json:"etcd,omitempty"`    // helper etcd, helper watch-etcd
	Agent   *Agent   `json:"agent,omitempty"`   // helper agent
	Backup  *Backup  `json:"backup,omitempty"`  // helper backup
	Restore *Restore `json:"restore,omitempty"` // helper restore, helper kine
	Upload  *Upload  `json:"upload,omitempty"`  // helper upload
	Trial   *Trial   `json:"trial,omitempty"`   // helper try and judge, which also read Server
}

// Prepare fills a pod's emptyDirs before its program starts.
type Prepare struct {
	// Install copies the helper and the runner to SharedDir.
	Install bool `json:"install,omitempty"`

	// Await is a mounted file that must have this checksum before the pod goes on, because a pod
	// and its ConfigMap are written in no fixed order.
	Await *Checksum `json:"await,omitempty"`

	Files  []File  `json:"files,omitempty"`
	Leaves []Leaf  `json:"leaves,omitempty"`
	Config *Config `json:"config,omitempty"`
	SQLite *SQLite `json:"sqlite,omitempty"`

	// Guards are created by `helper prepare`, and removed by `helper watch-server`.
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

// A Text is a file whose content is given inline.
type Text struct {
	To      string `json:"to"`
	Content string `json:"content"`
}

// A Leaf is a certificate that is valid for a year, and its key. Path and Authority each stand for
// two files, whose names end in .crt and .key.
type Leaf struct {
	Path       string   `json:"path"`
	Authority  string   `json:"authority"`
	CommonName string   `json:"commonName"`
	Groups     []string `json:"groups,omitempty"`

	// Names are DNS names or IP addresses. A Leaf with Names is a server certificate, and one
	// without is a client certificate.
	Names []string `json:"names,omitempty"`

	// Server, if set, adds a kubeconfig that ends in .conf and trusts the file ServerCA.
	Server   string `json:"server,omitempty"`
	ServerCA string `json:"serverCA,omitempty"`
}

// A Config is a YAML file that is copied with mode 0600, and given the values that a ConfigMap must
// not or cannot hold.
type Config struct {
	From string `json:"from"`
	To   string `json:"to"`

	Secrets []SecretValue `json:"secrets,omitempty"`

	// Service is a Service on the host, whose name the guest's pods cannot resolve.
	Service *ServiceAddress `json:"service,omitempty"`
}

// A SecretValue replaces each YAML value that equals Placeholder with the environment variable Env.
type SecretValue struct {
	Placeholder string `json:"placeholder"`
	Env         string `json:"env"`

	// Base64 says that the value is a key in base64: white space is dropped from
	// it, and anything else that is not base64 is an error.
	Base64 bool `json:"base64,omitempty"`
}

// A ServiceAddress puts the IP address of Host into a config. Its paths are separated by dots.
type ServiceAddress struct {
	Host string `json:"host"`

	// Replace is the path of a value that is Host or Host:port.
	Replace string `json:"replace,omitempty"`

	// Append is the path of a list, such as a certificate's names.
	Append string `json:"append,omitempty"`
}

// SQLite adopts a restored database, and stops a cluster whose database is gone.
type SQLite struct {
	// Volume is where the init container mounts the volume. MountPoint is where the server will
	// mount it. The helper creates MountPoint first, so that it and its parents belong to the pod's
	// user.
	Volume     string `json:"volume"`
	MountPoint string `json:"mountPoint"`
	Ephemeral  bool   `json:"ephemeral,omitempty"`
}

// A Guard keeps k0s from applying one of its own stacks before it has written the stack's files.
// k0s would see an empty folder, and delete every object of the stack.
type Guard struct {
	Dir string `json:"dir"`

	// Files is the least number of manifests that the whole stack has.
	Files int `json:"files"`

	// Steady, if set, keeps the guard in place for good. k0s then applies a copy of the stack.
	Steady *SteadyCopy `json:"steady,omitempty"`
}

// A SteadyCopy is a copy of one of k0s's stacks whose pods stay the same from one start of k0s to the next.
type SteadyCopy struct {
	// Dir is a folder beside the stack's own.
	Dir string `json:"dir"`

	// AgentCountsLeases says that the stack's konnectivity agent has the flag --count-server-leases.
	AgentCountsLeases bool `json:"agentCountsLeases,omitempty"`
}

// Server describes a control-plane replica.
type Server struct {
	// Kubeconfig reaches this replica as an admin, once the server has written it.
	Kubeconfig string `json:"kubeconfig"`

	// Bundle names the Secret that is mounted at BundleDir. The helper watches it, because the
	// kubelet takes up to 90 seconds to update a volume.
	Bundle string `json:"bundle,omitempty"`

	// ProbePort is where `helper watch-server` answers /readyz as the API server does.
	ProbePort int32 `json:"probePort"`

	// Components are the programs beside the API server that must be running.
	Components []Component `json:"components,omitempty"`

	// EtcdEndpoints are the URLs of the datastore, if it is an etcd. With EtcdTLS
	// the credentials are in EtcdDir. An SQL datastore is in EnvDataSource.
	EtcdEndpoints []string `json:"etcdEndpoints,omitempty"`
	EtcdTLS       bool     `json:"etcdTLS,omitempty"`

	// AwaitEtcd starts the server only once etcd takes connections.
	// AwaitSocket, if set, does the same for a Unix socket.
	AwaitEtcd   bool   `json:"awaitEtcd,omitempty"`
	AwaitSocket string `json:"awaitSocket,omitempty"`

	// Service is the URL of the API's Service, if the datastore allows several replicas. While
	// that Service leads to none, the later replicas give the first a head start.
	Service string `json:"service,omitempty"`

	// KineSocket, if set, is offered to the backups at KinePort, with the certificates in KineTLSDir.
	KineSocket string `json:"kineSocket,omitempty"`
	KinePort   int32  `json:"kinePort,omitempty"`

	// Ownership is set for an external datastore.
	Ownership *Ownership `json:"ownership,omitempty"`

	// Program names the server in reports, if it is not a whole distribution.
	Program string `json:"program,omitempty"`

	// Siblings has another name in JSON, because running pods use that.
	Siblings []Sibling `json:"companions,omitempty"`
}

// A Sibling is a program in a container beside the server's. The helper starts it
// again when it exits, as a container that is down would take the API out of service.
type Sibling struct {
	Name      string `json:"name"`
	Container string `json:"container"`

	// AfterServer starts it only once the API server answers. StopsLast stops it
	// only after the server.
	AfterServer bool `json:"afterServer,omitempty"`
	StopsLast   bool `json:"stopsLast,omitempty"`

	Gate *Gate `json:"gate,omitempty"`
}

// A Gate makes the API server's calls to the guest wait until a node has connected to the tunnel. Nodes find
// a replica only once it serves, so its first calls to webhooks would fail otherwise. The API server keeps
// dialling a socket that is missing, so the helper makes Link to the tunnel's Socket only once ReadyURL answers.
type Gate struct {
	Socket   string `json:"socket"`
	Link     string `json:"link"`
	ReadyURL string `json:"readyURL"`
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

	// Kubeconfig, if that file exists, is pointed at Server. A node that has joined would otherwise
	// keep the address at which it joined.
	Kubeconfig string `json:"kubeconfig,omitempty"`
	Server     string `json:"server,omitempty"`

	Rejoin *Rejoin `json:"rejoin,omitempty"`

	// Command is the program that the helper execs, followed by the container's args.
	Command []string `json:"command"`

	// Runtime, if set, is a container runtime that Command does not start by itself. The helper
	// then keeps running as the parent of both, and starts Command once RuntimeSocket accepts
	// connections.
	Runtime       []string `json:"runtime,omitempty"`
	RuntimeSocket string   `json:"runtimeSocket,omitempty"`

	// KubeletFlag is the flag by which Command passes flags on to the kubelet, and is empty if
	// Command is the kubelet. It is repeated for each flag, which loses its leading dashes. With
	// JoinKubeletArgs it is given once, with all flags separated by spaces. KubeletArgs come after
	// the cgroup flags.
	KubeletFlag     string   `json:"kubeletFlag"`
	JoinKubeletArgs bool     `json:"joinKubeletArgs,omitempty"`
	KubeletArgs     []string `json:"kubeletArgs,omitempty"`

	// Where the container sees the cgroups of the host's node, the kubelet is kept
	// to the pod's cgroup, and runs in its child KubeletCgroup. SharedCgroupsEnv,
	// as NAME=value, is then added to the environment.
	KubeletCgroup    string   `json:"kubeletCgroup"`
	SharedCgroupsEnv []string `json:"sharedCgroupsEnv,omitempty"`
}
