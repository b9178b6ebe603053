package network

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// publishFixed publishes the recorded settings, except for those in which the tenant has no say.
func publishFixed(in component.Input) component.Result {
	c, v, s := in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	if s.PodCIDR == "" || c.Restore.Active {
		return component.Result{}
	}
	unlessEnforced := func(name, value string) string {
		configKey := c.Distribution.NetworkKeys()[name]
		if v.Enforced(cluster.Spec.Child("network", name)) || (configKey != "" && v.Enforced(cluster.ConfigField(configKey))) {
			return ""
		}
		return value
	}
	return component.Result{Status: v1alpha1.Status{Fixed: v1alpha1.Fixed{
		PodCIDR:       unlessEnforced("podCIDR", s.PodCIDR),
		ServiceCIDR:   unlessEnforced("serviceCIDR", s.ServiceCIDR),
		ClusterDomain: unlessEnforced("clusterDomain", s.ClusterDomain),
		Plugin:        unlessEnforced("plugin", s.plugin(c.Distribution)),
	}}}
}

// plugin returns the network plugin of a cluster that is not new.
func (s section) plugin(d cluster.Distribution) string {
	return cmp.Or(s.Plugin, string(pluginOf(d, s.fixedConfig())), string(v1alpha1.NetworkPluginDefault))
}
