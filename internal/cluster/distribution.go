package cluster

import "github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"

// A Distribution is what is always true of a Kubernetes distribution. Code outside
// the distribution's own package goes by these traits, and never by its name.
type Distribution struct {
	Name v1alpha1.Distribution

	// BuildPrefix and a number make the suffix of a version, as in k0s.0 or k3s1. FirstBuild is the
	// number of a version that is written without a suffix. If BuildPrefix is empty, versions have
	// no suffix.
	BuildPrefix string
	FirstBuild  int

	// Konnectivity says that the API server reaches nodes through a port of its own.
	Konnectivity bool

	// SeparateClientCA says that clients and servers have different CAs.
	SeparateClientCA bool

	// SharesEtcd says that all of a cluster's etcd keys can be kept under one prefix, so that
	// several clusters can share an etcd.
	SharesEtcd bool

	// RunsAsRoot says that the control plane's pods cannot meet Pod Security `restricted`.
	RunsAsRoot bool

	// StartsAlone says that replicas would race to initialize a new datastore, so one must start
	// first.
	StartsAlone bool

	// BootstrapGroup is the group that a bootstrap token needs, if any.
	BootstrapGroup string

	// SignsDiscovery says that a joining machine uses its bootstrap token to verify the cluster's
	// CA.
	SignsDiscovery bool

	// Kubeadm says that machines join with kubeadm, for which Cluster API writes the user data.
	Kubeadm bool

	// KubeletKey is the config key with the settings that a machine's kubelet reads as it joins, if there is one.
	KubeletKey string

	// TunnelPerServer is set if nodes open their tunnels to the endpoints of the guest's Service `kubernetes`.
	TunnelPerServer *TunnelPerServer

	// NoJoinByName says why machines cannot join through an Ingress or a Gateway. It is empty if they can.
	NoJoinByName string

	// PluginKey is the config key that chooses the network plugin. NoPluginConfig has the config
	// values that turn the plugin off.
	PluginKey      string
	NoPluginConfig map[string]any

	// These config keys duplicate the fields of spec.network.
	PodCIDRKey, ServiceCIDRKey, ClusterDomainKey string

	// FixedSettings are the other config keys that cannot change. A change would cut the guest's
	// pods off from each other, or stop a new replica from starting beside the old ones.
	FixedSettings []FixedSetting

	// SignedKubeletsKey, if set, is a config key whose value false leaves the kubelets with
	// self-signed serving certificates.
	SignedKubeletsKey string

	// MetricsServer is set if the distribution runs a metrics-server of its own.
	MetricsServer *PackagedMetricsServer
}

// A PackagedMetricsServer is the metrics-server that comes with a distribution.
type PackagedMetricsServer struct {
	// Service is its Service in the guest's kube-system. Mark is a label or an annotation that
	// the distribution puts on its APIService, and MarkValue is that one's value.
	Service, Mark, MarkValue string

	// Disabled reports whether spec.controlPlane turns it off. ToDisable tells a tenant how to do that.
	Disabled  func(*Cluster) bool
	ToDisable string
}

// A FixedSetting is a key of a distribution's config that cannot change.
type FixedSetting struct {
	Key string

	// Initial, if set, is what a new cluster gets when its config lacks the key.
	Initial any

	// Effective returns the effective value of the setting in a canonical form, so that equivalent
	// values compare equal. For nil it returns the distribution's default.
	Effective func(c *Cluster, value any) string
}

// NetworkKeys maps each field of spec.network to the config key that duplicates it.
func (d Distribution) NetworkKeys() map[string]string {
	return map[string]string{"podCIDR": d.PodCIDRKey, "serviceCIDR": d.ServiceCIDRKey, "clusterDomain": d.ClusterDomainKey}
}
