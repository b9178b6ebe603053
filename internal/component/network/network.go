// Package network resolves the guest's address ranges, its cluster domain and its network plugin, all
// of which are immutable. Each can also be set in the distribution's own config, so this package
// resolves spec.controlPlane.config too.
package network

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Component resolves spec.network.
var Component = component.Component{
	Name:      "network",
	DependsOn: []string{"version"},
	Rules: spec.Rules{
		Immutable: []string{"network.plugin", "network.overlay", "network.podCIDR", "network.serviceCIDR", "network.clusterDomain"},
		Exempt:    refuseOtherRanges,
		Overrule: func(e *spec.Editor) {
			for name, key := range e.Distribution.NetworkKeys() {
				if same := []string{"network." + name, "controlPlane.config." + key}; slices.ContainsFunc(same, e.Enforces) {
					e.DropUnlessEnforced(same...)
				}
			}
		},
	},
	Inherit: func(snapshot state.Record) state.Record { return state.Of(state.Read[section](snapshot)) },
	Resolve: resolve,
	Build:   publishFixed,
}

type section struct {
	PodCIDR       string `json:"podCIDR"`
	ServiceCIDR   string `json:"serviceCIDR"`
	ClusterDomain string `json:"clusterDomain"`

	// Plugin is "None" if the tenant brings the network plugin.
	Plugin string `json:"networkPlugin"`

	// Overlay is empty for a cluster that is older than that field.
	Overlay string `json:"networkOverlay"`

	// FixedConfig has the immutable settings of the distribution's config, as JSON.
	FixedConfig string `json:"fixedConfig"`
}

func resolve(in component.Input) component.Resolved {
	c, v, s := *in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	c.ControlPlane.Config = v.Config(cluster.Spec.Child("controlPlane", "config"), in.Spec.ControlPlane.Config)
	isNew := s.PodCIDR == "" // A restored cluster is not, since its nodes may still run.
	resolveRanges(v, &c, in.Spec.Network, &s)
	resolveOverlay(v, &c, in.Spec.Network, &s, isNew)
	keepFixedConfig(v, &c, &s)
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

// refuseOtherRanges refuses a new cluster whose range differs from an enforced one. Overriding the
// range would give the tenant another network than the one it has planned for, and for ever.
func refuseOtherRanges(e *spec.Editor) {
	for name, key := range e.Distribution.NetworkKeys() {
		enforced := cmp.Or(tree.Text(e.Enforced, "network."+name), strings.Join(tree.Strings(tree.Get(e.Enforced, "controlPlane.config."+key)), ","))
		if given := tree.Text(e.Spec, "network."+name); e.Record.IsNew() && enforced != "" && given != "" && cluster.CanonicalCIDR(given) != cluster.CanonicalCIDR(enforced) {
			e.Validator.Invalid(cluster.Spec.Child("network", name), given, "the platform enforces %s; remove this", enforced)
		}
	}
}
