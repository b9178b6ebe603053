package k0s

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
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
		config.Own("spec.konnectivity.externalAddress", endpoint.HostPort(address.Host, address.KonnectivityPort))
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
	config.Own("spec.storage", storage(c, store))

	// The cluster has settled these from the config, the spec and the record.
	tree.Set(config.Values, "spec.network.podCIDR", c.Network.PodCIDR.String())
	tree.Set(config.Values, "spec.network.serviceCIDR", c.Network.ServiceCIDR.String())
	tree.Set(config.Values, "spec.network.clusterDomain", c.Network.ClusterDomain)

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
	// k0s would take the family from the advertised address, and IPv4 for a name.
	if c.Network.ServiceCIDR.Addr().Is6() {
		tree.Set(config, "spec.network.primaryAddressFamily", "IPv6")
	}

	// Between agent pods, packets cross the host's network plugin. Most drop IPIP and
	// any packet from an address that is not the pod's, but pass UDP.
	provider := tree.Get(c.ControlPlane.Config, "spec.network.provider")
	if (provider == nil || provider == "kuberouter") && c.Network.ForAgents {
		tree.Set(config, "spec.network.kuberouter.extraArgs", tree.Map{
			"overlay-type":  "full",
			"overlay-encap": "fou",
			// A replaced pod has a new address, and the default is five minutes.
			"routes-sync-period": "15s",
		})
	}
	return config
}

func storage(c *cluster.Cluster, store datastore.Connection) tree.Map {
	switch c.Datastore.Kind {
	case cluster.SQLite:
		return tree.Map{"type": "kine", "kine": tree.Map{"dataSource": "sqlite://file:" + dataDir + "/db/state.db?mode=rwc&_journal=WAL"}}
	case cluster.SQL:
		return tree.Map{"type": "kine", "kine": tree.Map{"dataSource": dataSourcePlaceholder}}
	}
	external := tree.Map{"endpoints": store.Endpoints, "etcdPrefix": store.Prefix}
	if store.TLSSecret != "" {
		external["caFile"] = protocol.EtcdDir + "/ca.crt"
		external["clientCertFile"] = protocol.EtcdDir + "/tls.crt"
		external["clientKeyFile"] = protocol.EtcdDir + "/tls.key"
	}
	return tree.Map{"type": "etcd", "etcd": tree.Map{"externalCluster": external}}
}

// checkConfig refuses what k0s would refuse only once its pod has started.
func checkConfig(c *cluster.Cluster, k *validate.Check) {
	config := tree.Map(c.ControlPlane.Config)
	for key, value := range config {
		_, isMap := value.(tree.Map)
		switch at := cluster.ConfigField(key); {
		case key == "apiVersion" && value != configAPIVersion:
			k.Invalid(at, value, "must be %s, or left out", configAPIVersion)
		case key == "kind" && value != configKind:
			k.Invalid(at, value, "must be %s, or left out", configKind)
		case (key == "spec" || key == "metadata") && !isMap:
			k.Forbid(at, "must be an object")
		case !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec"}, key):
			k.Forbid(at, "unknown field; a ClusterConfig has its settings under spec")
		}
	}
	if len(config) > 0 && strings.Contains(tree.JSON(config), dataSourcePlaceholder) {
		k.Forbid(configField, "must not hold the data source's placeholder")
	}
	k.SANs(cluster.ConfigField("spec.api.sans"), tree.Strings(tree.Get(config, "spec.api.sans")))
	for _, key := range []string{"spec.network.nodeLocalLoadBalancing.enabled", "spec.network.controlPlaneLoadBalancing.enabled"} {
		if tree.Get(config, key) == true {
			k.Invalid(cluster.ConfigField(key), true, "the API Service already balances the replicas; remove this")
		}
	}
	for _, component := range []string{"spec.api", "spec.controllerManager", "spec.scheduler"} {
		checkComponentArgs(k, config, component)
	}
}

func checkComponentArgs(k *validate.Check, config tree.Map, component string) {
	extra, _ := tree.Get(config, component+".extraArgs").(tree.Map)
	for name, value := range extra {
		at := cluster.ConfigField(component + ".extraArgs").Key(name)
		switch value.(type) {
		case bool, int64, float64:
			k.Invalid(at, value, `must be a string; write "%v" in quotes`, value)
		case tree.Map, []any:
			k.Forbid(at, "must be a string")
		}
		distro.CheckComponentFlag(k, at, name)
	}
	for i, arg := range tree.Strings(tree.Get(config, component+".rawArgs")) {
		distro.CheckComponentFlag(k, cluster.ConfigField(component+".rawArgs").Index(i), arg)
	}
}

var specKeys = []string{
	"api", "controllerManager", "extensions", "featureGates", "images", "installConfig",
	"konnectivity", "network", "scheduler", "storage", "telemetry", "workerProfiles",
}

// configWarnings does not refuse an unknown key, which a later k0s may have.
func configWarnings(c *cluster.Cluster) []string {
	var warnings []string
	spec, _ := c.ControlPlane.Config["spec"].(tree.Map)
	for _, key := range slices.Sorted(maps.Keys(spec)) {
		if !slices.Contains(specKeys, key) && (key != "metricsServer" || c.Version.Minor < 36) {
			warnings = append(warnings, fmt.Sprintf("%s is not known, and k0s does not start with a key that it does not know", cluster.ConfigField("spec."+key)))
		}
	}
	if c.Platform.Images.Registry != "" && tree.Get(spec, "extensions.helm.charts") != nil {
		warnings = append(warnings, fmt.Sprintf("%s: the images of Helm charts are not moved to %s; set them in each chart's values", cluster.ConfigField("spec.extensions.helm"), c.Platform.Images.Registry))
	}
	return warnings
}
