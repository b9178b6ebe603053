// Package cluster holds the checked and defaulted Cluster from which components build their objects,
// and the names and labels of those objects.
package cluster

import (
	"cmp"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Cluster is a ManagedCluster with every default filled in. Each component resolves its own
// part, and nothing changes it afterwards. A feature that is off is nil.
type Cluster struct {
	Name      string
	Namespace string

	Hibernate   bool
	RestartedAt string
	Labels      map[string]string
	Annotations map[string]string

	Maintenance Maintenance
	Sleep       Sleep

	Distribution Distribution
	Version      Version

	// FollowsMinor is set if Version moves to the patches that the Input lists.
	FollowsMinor bool

	// AgentVersion is the last version that every replica has run, and so the newest that a kubelet
	// or kube-proxy may have. StartedVersion is the last version that at least one replica has run,
	// or empty.
	AgentVersion   Version
	StartedVersion string

	// UserKeys names the user's own key Secret. It is empty when the function makes the keys.
	UserKeys string

	Access       Access
	ControlPlane ControlPlane
	Datastore    Datastore
	Backup       *Backup
	Restore      Restore
	Endpoint     Endpoint
	Network      Network
	Agents       []Pool
	Join         *Join
	MachinePools []MachinePool
	Tunnel       Tunnel

	// ClusterAPI is set while the cluster has Cluster API's objects, which outlast its last pool until the machines have gone.
	ClusterAPI bool

	// Monitored is set if the control plane's programs must serve their metrics on the pod's address.
	Monitored bool

	// Platform is the Composition's Input.
	Platform v1beta1.Input

	// EnforcedWorkloads are the paths, below spec, of the workloads that only serve enforced
	// features.
	EnforcedWorkloads []string

	// HelperImage is the image of the helper, which runs in the pods.
	HelperImage string

	// Rollout is the period over which the Input spreads restarts, or the zero Span.
	Rollout Span

	// Written is the spec as the tenant wrote it. Merged is that spec with the Input's defaults and
	// enforced settings. Neither has the function's built-in defaults, so they show what has changed
	// and who changed it, even across an upgrade. Objects are built from the other fields.
	Written, Merged tree.Map

	// Cost is how much of CallBudget the spec takes.
	Cost int
}

// CallBudget is what a call may spend on one spec and its manifests, in estimated microseconds of
// processor time. The cost is computed from their content and not measured, so every call reaches
// the same result.
const CallBudget = 850_000

// PlatformValue returns what the Input enforces at a dotted path below spec, or else its default.
func (c *Cluster) PlatformValue(path string) any {
	if value := tree.Get(c.Platform.Enforced, path); value != nil {
		return value
	}
	return tree.Get(c.Platform.Defaults, path)
}

// A Span is a period of time.
type Span struct {
	From time.Time
	Over time.Duration
}

// ControlPlane is the API server and its controllers.
type ControlPlane struct {
	Replicas  int32
	Config    v1alpha1.Object
	Args      []string
	Overrides Overrides
}

// A Pool is a set of nodes that run as pods on the host.
type Pool struct {
	Name      string
	Replicas  int32
	Kind      v1alpha1.AgentKind
	Volume    Volume
	Spread    v1alpha1.Spread
	Args      []string
	Node      v1alpha1.NodeRegistration
	Overrides Overrides
}

// Role is the role of the pool's objects.
func (p Pool) Role() string { return ComponentAgent + "-" + p.Name }

// A MachinePool is a set of machines that Cluster API creates.
type MachinePool struct {
	Name  string
	Class v1beta1.MachineClass

	// Min and Max are equal unless the pool is Autoscaled.
	Min, Max   int32
	Autoscaled bool

	// StartupTimeout and SilenceTimeout are the class's, or the defaults.
	StartupTimeout, SilenceTimeout time.Duration

	Node v1alpha1.NodeRegistration
}

// HasMachines reports whether machines outside the host may join, by hand or from a pool.
func (c *Cluster) HasMachines() bool { return c.Join != nil || len(c.MachinePools) > 0 }

// Join is the token for machines outside the host.
type Join struct {
	TokenLifetime time.Duration
	Node          v1alpha1.NodeRegistration

	// Revocations counts the edits that have revoked every token.
	Revocations int32
}

// KeysSecret names the Secret that holds the cluster's keys, ours or the user's.
func (c *Cluster) KeysSecret() string { return cmp.Or(c.UserKeys, c.ObjectName(RoleKeys)) }
