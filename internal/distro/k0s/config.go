package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	configAPIVersion = "k0s.k0sproject.io/v1beta1"
	configKind       = "ClusterConfig"

	// dataSourcePlaceholder stands in the ConfigMap for what only a Secret may hold.
	dataSourcePlaceholder = "placeholder://replaced-when-the-pod-starts"
)

var configField = cluster.Spec.Child("controlPlane", "config")

func clusterConfig(c *cluster.Cluster, address, listen endpoint.Address, store datastore.Connection) *tree.Config {
	config := tree.NewConfig(configField.String(), defaults(c), c.ControlPlane.Config)

	if advertisesPorts(c.Version) {
		config.Own("spec.api.externalAddress", endpoint.HostPort(address.Host, address.APIPort))
		config.Own("spec.konnectivity.externalAddress", endpoint.HostPort(address.KonnectivityName(), address.KonnectivityPort))
	} else {
		config.Own("spec.api.externalAddress", address.Host)
		config.Own("spec.konnectivity.externalAddress", nil)
	}
	config.Own("spec.api.port", listen.APIPort)
	config.Own("spec.konnectivity.agentPort", listen.KonnectivityPort)
	config.Union("spec.api.sans", endpoint.SANs(c, address)...)

	// Each replica finds its own address, and renewal counts on a year's validity.
	config.Own("spec.api.address", nil)
	config.Own("spec.api.onlyBindToAddress", nil)
	config.Own("spec.api.ca", nil)
	ownStorage(c, store, config)

	setRanges(c, config.Values)
	mirrorImages(c, config)
	return config
}

func defaults(c *cluster.Cluster) tree.Map {
	config := tree.Map{
		"apiVersion": configAPIVersion,
		"kind":       configKind,
		"metadata":   tree.Map{"name": "k0s"},
		"spec":       tree.Map{"telemetry": tree.Map{"enabled": false}},
	}
	defaultFamilies(c, config)
	if c.Addons.Monitoring != nil { // k0s has these answer on loopback alone
		tree.Set(config, "spec.controllerManager.extraArgs.bind-address", "0.0.0.0")
		tree.Set(config, "spec.scheduler.extraArgs.bind-address", "0.0.0.0")
	}

	// Between agent pods, packets cross the host's network plugin. Most drop IPIP and
	// any packet from an address that is not the pod's, but pass UDP.
	if provider(c) == "kuberouter" && c.Network.ForAgents {
		tree.Set(config, "spec.network.kuberouter.extraArgs", tree.Map{
			"overlay-type":  "full",
			"overlay-encap": "fou",
			// A replaced pod has a new address, and the default is five minutes.
			"routes-sync-period": "15s",
		})
	}
	closeRouterAdminAPI(c, config)
	return config
}

func onKine(c *cluster.Cluster) bool {
	return c.Datastore.Kind == cluster.SQLite || c.Datastore.Kind == cluster.SQL
}

// ownStorage says where the data is, and leaves kine's flags to the tenant.
func ownStorage(c *cluster.Cluster, store datastore.Connection, config *tree.Config) {
	if onKine(c) {
		source := dataSourcePlaceholder
		if c.Datastore.Kind == cluster.SQLite {
			source = "sqlite://file:" + dataDir + "/db/state.db?mode=rwc&_journal=WAL"
		}
		config.Own("spec.storage.type", "kine")
		config.Own("spec.storage.kine.dataSource", source)
		config.Own("spec.storage.etcd", nil)
		return
	}
	external := tree.Map{"endpoints": store.Endpoints, "etcdPrefix": store.Prefix}
	if store.TLSSecret != "" {
		external["caFile"] = protocol.EtcdDir + "/ca.crt"
		external["clientCertFile"] = protocol.EtcdDir + "/tls.crt"
		external["clientKeyFile"] = protocol.EtcdDir + "/tls.key"
	}
	config.Own("spec.storage.type", "etcd")
	config.Own("spec.storage.etcd", tree.Map{"externalCluster": external})
	config.Own("spec.storage.kine", nil)
}
