package k3s

import (
	"fmt"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// ownedKeys lists the keys that the function sets, or that must stay unset. advertise-address must stay
// unset, because agents need a tunnel to each server, and find the servers by the addresses that they advertise.
var ownedKeys = []string{
	"advertise-address", "advertise-port", "agent-token", "agent-token-file", "apiserver-bind-address", "apiserver-port",
	"bind-address", "cluster-init", "cluster-reset", "cluster-reset-restore-path", "config", "data-dir",
	"datastore-cafile", "datastore-certfile", "datastore-endpoint", "datastore-keyfile", "disable-agent",
	"disable-apiserver", "disable-etcd", "https-listen-port", "rootless", "server", "supervisor-port",
	"token", "token-file", "write-kubeconfig",
}

// disabledByDefault lists the packaged components that are off by default. They take ports on every node,
// and few hosted clusters are reached through their nodes.
var disabledByDefault = []string{"servicelb", "traefik"}

// imageKeys lists the keys that say where the guest's system images come from.
var imageKeys = []string{"system-default-registry", "pause-image", "helm-job-image"}

func serverConfig(c *cluster.Cluster, address cluster.Address, store cluster.Connection) *tree.Config {
	config := tree.NewConfig(distro.ConfigPath.String(), tree.Map{
		"egress-selector-mode": egressMode,
		"disable":              disabledByDefault,
	}, c.ControlPlane.Config)

	ours := tree.Map{
		"data-dir":          dataDir,
		"disable-agent":     true,
		"https-listen-port": cluster.DefaultAPIPort,
		"write-kubeconfig":  "/etc/rancher/k3s/k3s.yaml",
		"token-file":        protocol.KeysDir + "/" + keys.ServerToken,
		"agent-token-file":  protocol.KeysDir + "/" + keys.AgentToken,
	}
	if len(store.Endpoints) > 0 {
		ours["datastore-endpoint"] = strings.Join(store.Endpoints, ",")
	}
	if store.TLSSecret != "" {
		ours["datastore-cafile"] = protocol.EtcdDir + "/ca.crt"
		ours["datastore-certfile"] = protocol.EtcdDir + "/tls.crt"
		ours["datastore-keyfile"] = protocol.EtcdDir + "/tls.key"
	}
	for _, key := range ownedKeys {
		config.Own(key, ours[key])
	}
	config.Union("tls-san", c.SANs(address)...)

	// Validation has already resolved these values from the config, the spec and the record.
	config.Values["cluster-cidr"] = cluster.JoinCIDRs(c.Network.PodCIDRs())
	config.Values["service-cidr"] = cluster.JoinCIDRs(c.Network.ServiceCIDRs())
	config.Values["cluster-domain"] = c.Network.ClusterDomain
	setNodeMask(c, config.Values)
	// The controller manager's flags in args may have the key's other name, and must not lose to the config's.
	if !strings.Contains(strings.Join(c.ControlPlane.Args, " "), "kube-controller-") {
		defaultFlag(config.Values, controllerArgKey(config.Values), "kube-api-burst="+distro.ControllerBurst)
	}
	if c.Access.Identity.Issuer == "" && !strings.Contains(strings.Join(slices.Concat(tree.Strings(config.Values[apiServerArg]), c.ControlPlane.Args), " "), "service-account-issuer") {
		defaultFlag(config.Values, apiServerArg, "service-account-jwks-uri="+distro.KeySetURL(c))
	}
	// By default k3s binds these components to loopback, where no scraper can reach them.
	if c.Monitored {
		defaultFlag(config.Values, controllerArgKey(config.Values), "bind-address=0.0.0.0")
		defaultFlag(config.Values, "kube-scheduler-arg", "bind-address=0.0.0.0")
	}

	if registry := c.Platform.Images.Registry; registry != "" {
		for _, key := range imageKeys {
			if images := tree.Strings(config.Values[key]); len(images) > 0 {
				config.Values[key] = c.Mirror(images[len(images)-1])
			}
		}
		config.Own("system-default-registry", registry)
	}
	return config
}

// setNodeMask sets the size of each node's IPv6 range if the controller manager's default of /64 does not
// fit the pods' range. A size that the tenant has set is left alone.
func setNodeMask(c *cluster.Cluster, config tree.Map) {
	const flag = "node-cidr-mask-size"
	key := controllerArgKey(config)
	given := slices.Concat(tree.Strings(config[key]), c.ControlPlane.Args)
	if mask := c.Network.NodeMaskIPv6(); mask != 0 && mask != 64 && !strings.Contains(strings.Join(given, " "), flag) {
		defaultFlag(config, key, fmt.Sprintf("%s-ipv6=%d", flag, mask))
	}
}

// controllerArgKey returns the key for the controller manager's flags. That is the key's
// older name if the config uses it.
func controllerArgKey(config tree.Map) string {
	if config["kube-controller-arg"] != nil {
		return "kube-controller-arg"
	}
	return "kube-controller-manager-arg"
}

// defaultFlag puts a flag first in a component's list, so that a tenant's flag
// of the same name overrides it.
func defaultFlag(config tree.Map, key, flag string) {
	config[key] = append([]string{flag}, tree.Strings(config[key])...)
}
