package k0s

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"strings"
)

const (
	configAPIVersion = "k0s.k0sproject.io/v1beta1"
	configKind       = "ClusterConfig"

	// dataSourcePlaceholder takes the place of the data source in the ConfigMap, since that may hold a
	// password. The helper fills in the real one when the pod starts.
	dataSourcePlaceholder = "placeholder://replaced-when-the-pod-starts"
)

func clusterConfig(c *cluster.Cluster, address, listen cluster.Address, store cluster.Connection) *tree.Config {
	config := tree.NewConfig(distro.ConfigPath.String(), defaults(c), c.ControlPlane.Config)

	if advertisesPorts(c.Version) {
		config.Own("spec.api.externalAddress", cluster.HostPort(address.Host, address.APIPort))
		config.Own("spec.konnectivity.externalAddress", cluster.HostPort(address.KonnectivityName(), address.KonnectivityPort))
	} else {
		config.Own("spec.api.externalAddress", address.Host)
		config.Own("spec.konnectivity.externalAddress", nil)
	}
	config.Own("spec.api.port", listen.APIPort)
	config.Own("spec.konnectivity.agentPort", listen.KonnectivityPort)
	config.Union("spec.api.sans", c.SANs(address)...)

	// These keys stay unset: each replica must detect its own address, and our renewal relies on k0s's
	// default of certificates that last a year.
	config.Own("spec.api.address", nil)
	config.Own("spec.api.onlyBindToAddress", nil)
	config.Own("spec.api.ca", nil)
	configureStorage(c, store, config)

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
	tree.Set(config, "spec.controllerManager.extraArgs.kube-api-burst", distro.ControllerBurst)
	// By default k0s binds these components to loopback, where no scraper can reach them.
	if c.Monitored {
		tree.Set(config, "spec.controllerManager.extraArgs.bind-address", "0.0.0.0")
		tree.Set(config, "spec.scheduler.extraArgs.bind-address", "0.0.0.0")
	}
	// On SQLite no second replica can exist, so an election would only cost writes and time.
	if c.Datastore.InControlPlane() && !strings.Contains(tree.JSON(c.ControlPlane.Config), "leader-elect") {
		tree.Set(config, "spec.controllerManager.extraArgs.leader-elect", "false")
		tree.Set(config, "spec.scheduler.extraArgs.leader-elect", "false")
	}
	defaultOverlay(c, config)
	closeRouterAdminAPI(c, config)
	return config
}

// configureStorage points k0s at the cluster's datastore. The tenant may still set kine's flags.
func configureStorage(c *cluster.Cluster, store cluster.Connection, config *tree.Config) {
	if c.Datastore.ThroughKine {
		source := dataSourcePlaceholder
		if c.Datastore.InControlPlane() {
			// The last two options make a write wait for its turn, where it would fail with "database is locked".
			source = "sqlite://file:" + dataDir + "/db/state.db?mode=rwc&_journal=WAL&_busy_timeout=30000&_txlock=immediate"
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
