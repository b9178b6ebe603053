// Package distro defines the interface that hides the differences between Kubernetes distributions, and
// has the code that they share. Each distribution is a package below this one, which only package
// reconcile imports.
package distro

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ConfigDir is where a control-plane pod mounts the ConfigMap <name>-config.
const ConfigDir = "/etc/managed-cluster/config"

// These are the fields of the spec that configure a distribution's server.
var (
	ConfigPath = cluster.Spec.Child("controlPlane", "config")
	ArgsPath   = cluster.Spec.Child("controlPlane", "args")
)

// A Distribution runs Kubernetes in pods.
type Distribution interface {
	// Traits returns the facts about the distribution that are the same for every cluster.
	Traits() cluster.Distribution

	// Image returns the image of a version, for servers and agents alike.
	Image(version cluster.Version) string

	// Server checks the control plane's config and args, and describes a replica.
	// While the address is unknown, only the checks count and no pod is made from the result.
	Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, store cluster.Connection) Server

	// Agent checks a pool's args and describes one of its nodes. The node must
	// register with PoolLabels, because the pool's readiness counts the Nodes that have them.
	Agent(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) Agent

	// AgentSecret returns the files that agent pods join with, and the bootstrap
	// tokens that the guest must accept for them.
	AgentSecret(c *cluster.Cluster, clusterKeys *keys.Keys) (map[string][]byte, []keys.BootstrapToken)

	// Join returns a machine's token, and a command that joins with it.
	Join(clusterKeys *keys.Keys, address cluster.Address, token keys.BootstrapToken, machine Machine) (encoded, command string)

	// GuestImages lists the images that the distribution runs in the guest. If the
	// list may be incomplete, rest says where to find the others.
	GuestImages(c *cluster.Cluster) (images []string, rest string)
}

// A Server is a distribution's part of a control-plane pod.
type Server struct {
	// ConfigFile is the key of Config in the ConfigMap.
	ConfigFile, Config string

	// Warnings name the keys of the tenant's config that were overridden.
	Warnings []string

	// Containers need only their images, commands, ports and liveness probes. The one named
	// podspec.Main serves the API. The helper runs that container, and answers its readiness probe.
	// Every container gets DataDir and Scratch, and may mount the volumes `config` and `keys`.
	// A container without a security context gets a default one, and Main also gets default requests.
	Containers []corev1.Container

	// Program names what Main runs, if that is one of Kubernetes's own programs.
	Program string

	// Siblings are the other Containers that the helper runs.
	Siblings []protocol.Sibling

	// Prepare fills DataDir before the containers start.
	Prepare protocol.Prepare

	Security     *corev1.PodSecurityContext
	Capabilities []corev1.Capability

	// DataDir is a writable folder that lasts as long as the pod. Scratch lists the other folders that
	// must be writable, each of which gets an emptyDir.
	DataDir string
	Scratch []corev1.VolumeMount

	// SQLiteDir is where the container SQLiteIn, or else Main, mounts the database.
	SQLiteDir, SQLiteIn string

	// KineSocket is where kine listens, if the datastore is behind one.
	KineSocket string

	// Kubeconfig is the path, within DataDir, of an admin's kubeconfig for this replica.
	Kubeconfig string

	// Components are the programs that the helper must check, because they can fail while the
	// API server stays healthy.
	Components []protocol.Component

	// AwaitEtcd delays the start of Main until our own etcd accepts connections.
	// AwaitSocket, if set, delays it until that socket accepts connections.
	AwaitEtcd   bool
	AwaitSocket string

	// Drains says that Main goes on serving for a while after it is told to stop.
	Drains bool

	// API is set if the helper is to maintain the endpoints of the guest's Service `kubernetes`.
	API *protocol.API

	// KubeletCertificates is set if the helper is to approve the kubelets' serving certificates.
	KubeletCertificates *protocol.KubeletCertificates

	// Guest, if set, returns the objects that the distribution needs in the guest.
	Guest func(*keys.Keys) []manifest.Object

	// EndpointsPort is the port that the guest's `kubernetes` Endpoints must have,
	// if the distribution cannot be relied on to change it.
	EndpointsPort int32
}

// ProbePort is the port on which the helper answers a control-plane pod's probes.
const ProbePort = 10280

// KinePort is the port on which the helper offers kine to a continuous backup.
const KinePort = 10281

// A Machine is what a join command says about the machine that runs it.
type Machine struct {
	Version cluster.Version
	Node    v1alpha1.NodeRegistration

	// Name, if set, replaces the host name as the name of the Node.
	Name string

	// KubeletArgs are more flags for the kubelet, by their names without dashes.
	KubeletArgs map[string]string
}

// KubeletFlags returns the KubeletArgs and the Name as flags.
func (m Machine) KubeletFlags() []string {
	var flags []string
	for _, pair := range Pairs(m.KubeletArgs) {
		flags = append(flags, "--"+pair)
	}
	if m.Name != "" {
		flags = append(flags, "--hostname-override="+m.Name)
	}
	return flags
}

// An Agent is a distribution's part of an agent pod.
type Agent struct {
	Start protocol.Agent
	Args  []string
	Env   []corev1.EnvVar

	// ExpandedArgs come before Args, and may refer to Env as $(NAME).
	ExpandedArgs []string

	// Inputs are the values in Start that do not come from the pool's own fields. A change to one
	// restarts the pods.
	Inputs []string

	DataDir, KubeletDir string

	// HealthPort is set if the kubelet answers on the pod's address. Otherwise the
	// probes run the image's wget against loopback.
	HealthPort int32

	// RenewsOnStart is set if only a restart renews the node's certificates.
	RenewsOnStart bool

	// DialsEndpoint is set if the node or the guest's system pods may dial the advertised address.
	DialsEndpoint bool
}
