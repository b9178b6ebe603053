package network

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k0s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// resolveK0s returns a summary of the resolved network, or the refusal, and the next record.
func resolveK0s(t *testing.T, spec, defaults string, record state.Record) (string, state.Record) {
	t.Helper()
	in, next, findings := componenttest.Call{Spec: componenttest.Parse(t, spec), Input: tree.Map{"defaults": componenttest.Parse(t, defaults)}, Record: record}.Resolve(t)
	in.Cluster.Distribution = k0s.K0s{}.Traits()
	resolved := resolve(in)
	if err := findings.With(resolved.Findings).Refusal(); err != nil {
		return err.Error(), nil
	}
	n := resolved.Cluster.Network
	return fmt.Sprintf("%v %v %s noPlugin=%t", n.PodCIDRs(), n.ServiceCIDRs(), n.ClusterDomain, n.NoPlugin), next.With(resolved.State)
}

func TestTheNetworkOfANewCluster(t *testing.T) {
	const inConfig = `controlPlane: {config: {spec: {network: {podCIDR: 10.9.1.0/16}}}}`
	for name, tc := range map[string]struct{ spec, want string }{
		"the defaults":               {`{}`, "[10.52.0.0/16] [10.53.0.0/16] cluster.local noPlugin=false"},
		"dual stack":                 {`network: {podCIDR: "10.1.0.0/16,FD00:1::/56", serviceCIDR: "10.2.0.0/16,fd00:2::/112"}`, "[10.1.0.0/16 fd00:1::/56] [10.2.0.0/16 fd00:2::/112]"},
		"a range in the config":      {inConfig, "[10.9.0.0/16] [10.53.0.0/16]"},
		"a range in both places":     {`{network: {podCIDR: 10.8.0.0/16}, ` + inConfig + `}`, "contradicts spec.network.podCIDR, 10.8.0.0/16"},
		"no plugin":                  {`network: {plugin: None}`, "noPlugin=true"},
		"no plugin in the config":    {`controlPlane: {config: {spec: {network: {provider: custom}}}}`, "noPlugin=true"},
		"a plugin and none":          {`{network: {plugin: None}, controlPlane: {config: {spec: {network: {provider: calico}}}}}`, "contradicts spec.network.plugin, None"},
		"host bits":                  {`network: {podCIDR: 10.1.2.3/16}`, "has host bits set; write 10.1.0.0/16"},
		"two ranges of one family":   {`network: {podCIDR: "10.1.0.0/16,10.2.0.0/16"}`, "must be one CIDR"},
		"different families":         {`network: {serviceCIDR: "fd00:2::/112"}`, "must be of the same IP family"},
		"overlapping ranges":         {`network: {serviceCIDR: 10.52.128.0/20}`, "must not overlap spec.network.podCIDR, 10.52.0.0/16"},
		"no room for a node":         {`network: {podCIDR: 10.1.0.0/25}`, "must be between /8 and /24"},
		"no room for DNS":            {`network: {serviceCIDR: 10.2.0.0/29}`, "must be /12 to /28"},
		"a large range before 1.34":  {`{version: 1.33.5, network: {serviceCIDR: 11.0.0.0/8}}`, "must be /12 to /28"},
		"a large range from 1.34 on": {`network: {serviceCIDR: 11.0.0.0/8}`, "[10.52.0.0/16] [11.0.0.0/8]"},
		"a malformed domain":         {`network: {clusterDomain: a_b}`, "must be a DNS name"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := resolveK0s(t, tc.spec, `{}`, nil); !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestAClusterKeepsItsNetwork(t *testing.T) {
	const unchanged = "[10.52.0.0/16] [10.53.0.0/16] cluster.local noPlugin=false"
	_, record := resolveK0s(t, `{}`, `{}`, nil)
	for name, tc := range map[string]struct{ spec, defaults, want string }{
		"the defaults change":             {`{}`, `network: {podCIDR: 10.1.0.0/16, clusterDomain: example.org, plugin: None}`, unchanged},
		"the tenant writes the same":      {`network: {podCIDR: 10.52.0.0/16}`, `{}`, unchanged},
		"the tenant changes a range":      {`network: {podCIDR: 10.1.0.0/16}`, `{}`, "cannot change from 10.52.0.0/16"},
		"the tenant changes the domain":   {`network: {clusterDomain: example.org}`, `{}`, "cannot change from cluster.local"},
		"the tenant removes the plugin":   {`network: {plugin: None}`, `{}`, "cannot change from Default"},
		"the tenant changes the provider": {`controlPlane: {config: {spec: {network: {provider: calico}}}}`, `{}`, "cannot change from kuberouter"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := resolveK0s(t, tc.spec, tc.defaults, record); !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
