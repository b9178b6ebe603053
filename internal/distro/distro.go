// Package distro is the interface behind which distributions differ. Each is one
// package below it, which no package but components imports. These may import
// datastore, endpoint and what all builders share.
package distro

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ConfigDir is where a control-plane pod mounts the ConfigMap <name>-config.
const ConfigDir = "/etc/managed-cluster/config"

// A Distribution runs Kubernetes in pods.
type Distribution interface {
	// Traits are what is always true of it.
	Traits() cluster.Distribution

	// Image is the image of a version, for servers and agents alike.
	Image(version cluster.Version) string

	// Server checks the control plane's config and args, and describes a replica.
	// The address may be unknown; the result then serves only as a check.
	Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, store cluster.Connection) Server

	// Agent checks a pool's args and describes one of its nodes. The node must
	// register with PoolLabels, by which its pool counts as ready.
	Agent(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) Agent

	// AgentSecret returns the files that agent pods join with, and the bootstrap
	// tokens that the guest must accept for them.
	AgentSecret(c *cluster.Cluster, held *keys.Keys) (map[string][]byte, []keys.BootstrapToken)

	// Join returns a machine's token, and a command that joins with it.
	Join(c *cluster.Cluster, held *keys.Keys, address cluster.Address, token keys.BootstrapToken) (encoded, command string)

	// GuestImages lists the images that the distribution runs in the guest. If the
	// list may be incomplete, rest says where to find the others.
	GuestImages(c *cluster.Cluster) (images []string, rest string)
}

// A Server is a distribution's part of a control-plane pod.
type Server struct {
	// ConfigFile is the key of Config in the ConfigMap.
	ConfigFile, Config string
	Warnings           []string

	// Containers have their images, commands, ports and liveness probes. One is named
	// Main: it serves the API, and is run by the helper, which answers for its
	// readiness. All get DataDir and Scratch, and may mount the volumes `config` and `keys`.
	// Main gets default requests, and each a security context, unless it has its own.
	Containers []corev1.Container

	// Program names what Main runs, if that is one of Kubernetes's own programs.
	Program string

	// Companions are the other Containers that the helper runs.
	Companions []protocol.Companion

	// Prepare fills DataDir before they start.
	Prepare protocol.Prepare

	Security     *corev1.PodSecurityContext
	Capabilities []corev1.Capability

	// DataDir lasts as long as the pod. Scratch names the other folders, by
	// volume, that must be writable.
	DataDir string
	Scratch []corev1.VolumeMount

	// SQLiteDir is where the container SQLiteIn, or else Main, mounts the database.
	SQLiteDir, SQLiteIn string

	// Kubeconfig, in DataDir, reaches this replica as an admin.
	Kubeconfig string

	// Components must be running beside the API server, and can die without it.
	Components []protocol.Component

	// AwaitEtcd holds Main back until our own etcd takes connections.
	// AwaitSocket, if set, does so until that socket does.
	AwaitEtcd   bool
	AwaitSocket string

	// Drains says that Main goes on serving for a while after it is told to stop.
	Drains bool

	// API is where the guest's Service `kubernetes` must lead, if the helper is to see to that.
	API *protocol.API

	// KubeletCertificates is set if the helper is to approve the kubelets' serving certificates.
	KubeletCertificates *protocol.KubeletCertificates

	// Guest, if set, returns the objects that the distribution needs in the guest.
	Guest func(*keys.Keys) []manifest.Object

	// EndpointsPort is the port that the guest's `kubernetes` Endpoints must have,
	// if the distribution cannot be relied on to change it.
	EndpointsPort int32
}

// ProbePort is the helper's, in a control-plane pod.
const ProbePort = 10280

// An Agent is a distribution's part of an agent pod.
type Agent struct {
	Start protocol.Agent
	Args  []string
	Env   []corev1.EnvVar

	// ExpandedArgs come before Args, and may refer to Env as $(NAME).
	ExpandedArgs []string

	// Inputs are what goes into Start from elsewhere than the pool's own fields.
	Inputs []string

	DataDir, KubeletDir string

	// HealthPort is set if the kubelet answers on the pod's address. Otherwise it is
	// asked on loopback, with the image's wget.
	HealthPort int32

	// RenewsOnStart is set if only a restart renews the node's certificates.
	RenewsOnStart bool

	// DialsEndpoint is set if the guest's system pods dial the advertised address.
	DialsEndpoint bool
}
