// Package cluster holds the checked and defaulted Cluster from which builders
// work, and the names and labels of its objects. Of our packages it may import
// only the API types, condition and tree.
package cluster

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Cluster is a ManagedCluster with every default filled in. A feature that is
// off is nil.
type Cluster struct {
	Name      string
	Namespace string

	Distribution Distribution
	Version      Version
	Hibernate    bool
	RestartedAt  string
	Labels       map[string]string
	Annotations  map[string]string

	// DeletionProtection is as the status has it, and empty while it is off.
	DeletionProtection string

	// UserKeys names the user's own key Secret. It is empty when we make the keys.
	UserKeys string

	Access        Access
	ControlPlane  ControlPlane
	Datastore     Datastore
	Endpoint      Endpoint
	Network       Network
	Agents        []Pool
	Join          *Join
	Manifests     []v1alpha1.Object
	ManifestsFrom []string

	// EnforcedManifests are the platform's, which win over any of the tenant's.
	EnforcedManifests []v1alpha1.Object

	// EnforcedWorkloads are the paths, below spec, of the backup and the add-ons that the platform enforces.
	EnforcedWorkloads []string

	// Addons are as written. Each add-on's package checks and defaults its own.
	Addons v1alpha1.Addons

	// Platform is the Composition's Input.
	Platform v1beta1.Input

	// HelperImage holds the in-pod helper.
	HelperImage string

	// Rollout is the Input's span, or the zero Span.
	Rollout Span

	// Written is the spec as the tenant wrote it. Merged has the Input's defaults under
	// it, and what the Input enforces over it. They tell what changed and who changed it,
	// whatever this release's own defaults are. Builders use the other fields.
	Written, Merged tree.Map

	// Warnings say where the spec and the platform's word differ.
	Warnings []string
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

// Join is the token for machines outside the host.
type Join struct {
	TokenLifetime time.Duration
	Node          v1alpha1.NodeRegistration

	// Revocations counts the edits that have revoked every token.
	Revocations int32
}

// KeysSecret names the Secret that holds the cluster's keys, ours or the user's.
func (c *Cluster) KeysSecret() string {
	if c.UserKeys != "" {
		return c.UserKeys
	}
	return c.ObjectName(RoleKeys)
}
