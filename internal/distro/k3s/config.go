package k3s

import (
	"regexp"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ownedKeys are set by the function or must stay unset. advertise-address is
// among them since agents open a tunnel to each server's own address.
var ownedKeys = []string{
	"advertise-address", "advertise-port", "agent-token", "agent-token-file", "apiserver-bind-address", "apiserver-port",
	"bind-address", "cluster-init", "cluster-reset", "cluster-reset-restore-path", "config", "data-dir",
	"datastore-cafile", "datastore-certfile", "datastore-endpoint", "datastore-keyfile", "disable-agent",
	"disable-apiserver", "disable-etcd", "https-listen-port", "rootless", "server", "supervisor-port",
	"token", "token-file", "write-kubeconfig",
}

// disabledByDefault want ports on every node, which few hosted clusters are reached by.
var disabledByDefault = []string{"servicelb", "traefik"}

// imageKeys say where the guest's system images come from.
var imageKeys = []string{"system-default-registry", "pause-image", "helm-job-image"}

func serverConfig(c *cluster.Cluster, address endpoint.Address, store datastore.Connection) *tree.Config {
	config := tree.NewConfig(cluster.Spec.Child("controlPlane", "config").String(), tree.Map{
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
	config.Union("tls-san", endpoint.SANs(c, address)...)

	// The cluster has settled these from the config, the spec and the record.
	config.Values["cluster-cidr"] = c.Network.PodCIDR.String()
	config.Values["service-cidr"] = c.Network.ServiceCIDR.String()
	config.Values["cluster-domain"] = c.Network.ClusterDomain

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

// keyPattern admits a flag's full name only. k3s turns any key into an argument,
// so `t`, `token+` and `token=x` would each set the token.
var keyPattern = regexp.MustCompile(`^(v|[a-z][-a-z0-9]+)$`)

var componentArgKeys = []string{"kube-apiserver-arg", "kube-controller-arg", "kube-controller-manager-arg"}

func checkConfig(c *cluster.Cluster, k *validate.Check) {
	for key, value := range c.ControlPlane.Config {
		_, isMap := value.(tree.Map)
		switch at := cluster.ConfigField(key); {
		case key == "apiVersion" || key == "kind" || key == "spec":
			k.Forbid(at, "this is a k0s ClusterConfig's field; k3s takes the keys of its config.yaml")
		case !keyPattern.MatchString(key):
			k.Forbid(at, "must be the full name of a k3s flag, such as kube-apiserver-arg, with no dashes before it and no + after it")
		case isMap:
			k.Forbid(at, "must be a value or a list of values")
		case key == "tls-san":
			k.SANs(at, tree.Strings(value))
		case slices.Contains(componentArgKeys, key):
			for i, arg := range tree.Strings(value) {
				distro.CheckComponentFlag(k, at.Index(i), arg)
			}
		}
	}
}

func checkServerArgs(c *cluster.Cluster, k *validate.Check) {
	args, path := c.ControlPlane.Args, cluster.Spec.Child("controlPlane", "args")
	if len(args) == 0 {
		return
	}
	owned := mirroredFlags(c)
	for _, key := range slices.Concat(ownedKeys, []string{"c", "d", "o", "s", "t"}) {
		owned[key] = "the function manages it"
	}
	const inConfig = "set it in spec.controlPlane.config, when the cluster is made"
	d := c.Distribution
	owned[d.PodCIDRKey], owned[d.ServiceCIDRKey], owned[d.ClusterDomainKey] = inConfig, inConfig, inConfig
	for _, setting := range d.FixedSettings {
		owned[setting.Key] = inConfig
	}
	k.Args(path, args, owned)

	for i, arg := range args {
		name, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !attached && i+1 < len(args) {
			value = args[i+1]
		}
		if slices.Contains(componentArgKeys, name) {
			distro.CheckComponentFlag(k, path.Index(i), value)
		}
	}
}

// mirroredFlags are the flags that would get round the platform's registry.
func mirroredFlags(c *cluster.Cluster) map[string]string {
	flags := map[string]string{}
	if c.Platform.Images.Registry != "" {
		for _, key := range imageKeys {
			flags[key] = "images come from the platform's registry"
		}
	}
	return flags
}
