package network

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// resolvePlugin reports whether the tenant installs the network plugin. Either spec.network.plugin or
// the distribution's own config can say so. For a new cluster it changes the config to match, and
// keepFixedConfig then records the result.
func resolvePlugin(v *validate.Validator, c *cluster.Cluster, inSpec v1alpha1.NetworkPlugin, s *section) bool {
	const none = v1alpha1.NetworkPluginNone
	d, path := c.Distribution, cluster.Spec.Child("network", "plugin")
	configPath, inConfig := cluster.ConfigField(d.PluginKey), pluginOf(d, c.ControlPlane.Config)

	wanted := validate.OneOf(v, path, cmp.Or(inSpec, inConfig), v1alpha1.NetworkPluginDefault, none)
	if inConfig != "" && inConfig != wanted && v.Written(configPath) {
		if v.Written(path) {
			v.Invalid(configPath, tree.Get(c.ControlPlane.Config, d.PluginKey), "contradicts %s, %s; remove one of them", path, inSpec)
		}
		wanted, inSpec = inConfig, "" // The tenant's config wins over a default of the Input.
	}

	if isNew := s.PodCIDR == ""; !isNew {
		return v.Immutable(path, s.plugin(d), string(cmp.Or(inSpec, wanted))) == string(none)
	}
	config := tree.Merge(nil, c.ControlPlane.Config)
	if inConfig != "" && inConfig != wanted {
		tree.Set(config, d.PluginKey, nil)
	}
	if inSpec == none {
		s.Plugin = string(none)
		for key, value := range d.NoPluginConfig {
			if tree.Get(config, key) == nil {
				tree.Set(config, key, value)
			}
		}
	}
	c.ControlPlane.Config = config
	return wanted == none
}

// pluginOf returns the plugin that a distribution's config selects, or "" if the config does not set
// one.
func pluginOf(d cluster.Distribution, config tree.Map) v1alpha1.NetworkPlugin {
	values := tree.Strings(tree.Get(config, d.PluginKey))
	switch {
	case d.PluginKey == "" || len(values) == 0:
		return ""
	case values[len(values)-1] == d.NoPluginConfig[d.PluginKey]:
		return v1alpha1.NetworkPluginNone
	}
	return v1alpha1.NetworkPluginDefault
}
