package k3s

import (
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// warnOfConfig warns of settings that k3s accepts, but that are unlikely to do what the tenant means.
func warnOfConfig(c *cluster.Cluster, v *validate.Validator) {
	for key := range c.ControlPlane.Config {
		switch at := cluster.ConfigField(key); {
		case key == "node-ip", key == "node-external-ip", key == "flannel-iface":
			v.Warnf("%s changes the address at which agents and the guest's pods look for each server; leave it out unless that is meant", at)
		// An unknown key is only a warning, because a later k3s may know it.
		case !slices.Contains(serverKeys, key) && !slices.Contains(ownedKeys, key):
			v.Warnf("%s is not known to be a k3s server flag, and k3s ignores any that is not", at)
		}
	}
	if installed := slices.DeleteFunc(slices.Clone(disabledByDefault), func(name string) bool { return disables(c, name) }); len(installed) > 0 {
		v.Warnf("%s replaces the default list, so k3s installs %s; add to the list whatever is not wanted",
			cluster.ConfigField("disable"), strings.Join(installed, " and "))
	}
}

// warnOfNodes warns of k3s's known problems with agent pools.
func warnOfNodes(c *cluster.Cluster, v *validate.Validator) {
	if len(c.Agents) > 0 && !c.Version.Since(map[int]int{31: 14, 32: 10, 33: 6, 34: 2}) && !isOn(c, "disable-network-policy") {
		v.Warnf("spec.version: in k3s %s an agent can crash when its Node comes back with a new address; use the latest patch release", c.Version)
	}
	if len(c.Agents) > 0 && c.Network.NodeMaskIPv6() != 0 {
		v.Warnf("spec.agents: a k3s agent does not start unless its pod has an address of each of the guest's families, so the host's pods need IPv6")
	}
	for _, pool := range c.Agents {
		if pool.Kind == v1alpha1.AgentKindStatefulSet && !isOn(c, "disable-cloud-controller") {
			v.Warnf("%s: k3s's cloud controller leaves the old address on the Node of a replaced pod, whose agent then crashes; delete that Node, or use kind Deployment", pool.Overrides.Field)
		}
		if pool.Volume.Ephemeral && !disables(c, "local-storage") {
			v.Warnf("%s: the guest's local-path volumes are lost with the pod of their node; give the pool storage, or add local-storage to %s", pool.Overrides.Field, cluster.ConfigField("disable"))
		}
	}
}

// disables reports whether one of k3s's packaged components is off. A component can be named in the
// config's disable, in disable+, or by --disable in the args.
func disables(c *cluster.Cluster, component string) bool {
	config, names := c.ControlPlane.Config, disabledByDefault
	if config["disable"] != nil {
		names = splitValues(config["disable"])
	}
	names = slices.Concat(names, splitValues(config["disable+"]))
	for _, flag := range cmdline.ParseFlags(c.ControlPlane.Args) {
		if flag.Name == "disable" {
			names = append(names, splitValues(flag.Value)...)
		}
	}
	return slices.Contains(names, component)
}
