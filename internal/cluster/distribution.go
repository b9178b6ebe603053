package cluster

import "github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"

// A Distribution is what is always true of a Kubernetes distribution. Code outside
// the distribution's own package goes by these traits, and never by its name.
type Distribution struct {
	Name v1alpha1.Distribution

	// BuildPrefix and a number make the suffix of a version, as in k0s.0 or k3s1.
	// FirstBuild is the number of a version that is written without a suffix.
	// With no BuildPrefix, versions have none.
	BuildPrefix string
	FirstBuild  int

	// Konnectivity says that the API server reaches nodes through a port of its own.
	Konnectivity bool

	// SeparateClientCA says that clients and servers have different CAs.
	SeparateClientCA bool

	// SharesEtcd says that all of a cluster's keys can be kept under one prefix.
	SharesEtcd bool

	// RunsAsRoot says that its servers cannot meet Pod Security `restricted`.
	RunsAsRoot bool

	// StartsAlone says that replicas race when the datastore is new.
	StartsAlone bool

	// BootstrapGroup is the group that a bootstrap token needs, if any.
	BootstrapGroup string

	// SignsDiscovery says that a joining machine checks the cluster's CA by its token.
	SignsDiscovery bool

	// JoinNeeds says what a machine needs besides a way to the endpoint, if anything.
	JoinNeeds string

	// NoJoinByName says why machines cannot join through an Ingress or a Gateway. It is empty if they can.
	NoJoinByName string

	// PluginKey is the key of its config that chooses the network plugin, and
	// NoPluginConfig is what that and other keys are set to for there to be none.
	PluginKey      string
	NoPluginConfig map[string]any

	// These are the keys of its config that say the same as spec.network.
	PodCIDRKey, ServiceCIDRKey, ClusterDomainKey string

	// FixedSettings are the other keys of its config that cannot change: a change
	// would cut the guest's pods off from each other, or stop a new replica from
	// starting beside the old ones.
	FixedSettings []FixedSetting
}

// A FixedSetting is a key of a distribution's config that cannot change.
type FixedSetting struct {
	Key string

	// Initial, if set, is what a new cluster gets when its config lacks the key.
	Initial any

	// InForce returns what the distribution makes of a value, in one spelling for
	// each meaning. For nil it returns the default.
	InForce func(c *Cluster, value any) string
}

// NetworkKeys has, by field of spec.network, the key of the config that says the same.
func (d Distribution) NetworkKeys() map[string]string {
	return map[string]string{"podCIDR": d.PodCIDRKey, "serviceCIDR": d.ServiceCIDRKey, "clusterDomain": d.ClusterDomainKey}
}
