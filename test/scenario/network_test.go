package scenario

import (
	"slices"
	"strings"
	"testing"
)

const (
	noPlugin  = `network: {plugin: None}`
	dualStack = `network: {podCIDR: "10.52.0.0/16,fd00:52::/56", serviceCIDR: "10.53.0.0/16,fd00:53::/112"}`
	ipv6First = `network: {podCIDR: "fd00:52::/56,10.52.0.0/16", serviceCIDR: "fd00:53::/112,10.53.0.0/16"}`
)

func TestTheNetworkPluginCanBeLeftOut(t *testing.T) {
	t.Parallel()
	for distribution, c := range map[string]struct{ want, none, other string }{
		"k0s": {`{spec.network.provider: custom, spec.network.kuberouter: null}`, `{spec: {network: {provider: custom}}}`, `{spec: {network: {provider: calico}}}`},
		"k3s": {`{flannel-backend: none, disable-network-policy: true}`, `{flannel-backend: none}`, `{flannel-backend: host-gw}`},
	} {
		on, none, other := "distribution: "+distribution, "controlPlane: {config: "+c.none+"}", "controlPlane: {config: "+c.other+"}"
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, on, noPlugin)
			wantFields(t, s.config(), c.want)
			s.edit(none).staysUndisturbed()
			s.edit(`{network: null, controlPlane: null}`).staysUndisturbed()
			s.edit(`network: {plugin: Default}`).isRefused("- spec.network.plugin: ", "cannot change from None")

			runningScenario(t, on).edit(noPlugin).isRefused("- spec.network.plugin: ", "cannot change from Default")
			runningScenario(t, on).edit(`network: {plugin: Default}`).staysUndisturbed()
			runningScenario(t, on, none).edit(noPlugin).staysUndisturbed()
			newScenario(t, on, noPlugin, other).isRefused("contradicts spec.network.plugin")
		})
		t.Run(distribution+", against the platform's default", func(t *testing.T) {
			wantFields(t, newScenario(t, on, noPlugin).input("defaults: {"+other+"}").becomesReady().config(), c.want)
			s := newScenario(t, on, other).input("defaults: {" + noPlugin + "}").becomesReady()
			wantSame(t, "the config", runningScenario(t, on, other).config(), s.config())
		})
	}
}

func TestBothFamiliesReachTheConfig(t *testing.T) {
	t.Parallel()
	const k0sRanges = `spec.network.podCIDR: 10.52.0.0/16, spec.network.serviceCIDR: 10.53.0.0/16,
 spec.network.dualStack: {enabled: true, IPv6podCIDR: "fd00:52::/56", IPv6serviceCIDR: "fd00:53::/112"}, spec.controllerManager.extraArgs: {kube-api-burst: "200", node-cidr-mask-size-ipv6: "64"}`
	for name, c := range map[string]struct {
		patches []string
		want    string
	}{
		"k0s":             {[]string{dualStack}, `{` + k0sRanges + `, spec.network.primaryAddressFamily: IPv4}`},
		"k0s, IPv6 first": {[]string{ipv6First, `version: 1.36.1`}, `{` + k0sRanges + `, spec.network.primaryAddressFamily: IPv6}`},
		"an older k0s":    {[]string{dualStack, `version: 1.33.7`}, `{` + k0sRanges + `, spec.network.primaryAddressFamily: null}`},
		"k0s, IPv6 alone": {[]string{`network: {podCIDR: "fd00:52::/56", serviceCIDR: "fd00:53::/112"}`}, `{spec.network.dualStack: null, spec.controllerManager.extraArgs: {kube-api-burst: "200", node-cidr-mask-size: "64"}}`},
		"k3s":             {[]string{onK3s, dualStack}, `{cluster-cidr: "10.52.0.0/16,fd00:52::/56", service-cidr: "10.53.0.0/16,fd00:53::/112", kube-controller-manager-arg: [kube-api-burst=200]}`},
		"k3s, IPv6 first": {[]string{onK3s, ipv6First}, `{cluster-cidr: "fd00:52::/56,10.52.0.0/16", service-cidr: "fd00:53::/112,10.53.0.0/16"}`},
		"k3s's own spelling": {
			[]string{onK3s, `controlPlane: {config: {cluster-cidr: [10.60.0.1/16, "FD00:60::/108"], service-cidr: "10.61.0.0/16, fd00:61::/112"}}`},
			`{cluster-cidr: "10.60.0.0/16,fd00:60::/108", service-cidr: "10.61.0.0/16,fd00:61::/112", kube-controller-manager-arg: [kube-api-burst=200, node-cidr-mask-size-ipv6=116]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, c.patches...)
			wantFields(t, s.config(), c.want)
			wantSame(t, "whether k0s is told of IPv6 alone", name == "k0s, IPv6 alone", slices.Contains(argsOf(s.get(serversKey).Map(mainContainer)), "--feature-gates=IPv6SingleStack=true"))
			s.edit(`{network: null, controlPlane: null}`).staysUndisturbed()
		})
	}
}

func TestTwoFamiliesAreFixedInAnySpelling(t *testing.T) {
	t.Parallel()
	runningScenario(t, dualStack).edit(`network: {podCIDR: "10.52.0.0/16, FD00:0052::/56"}`,
		`controlPlane: {config: {spec: {network: {podCIDR: 10.52.0.0/16, dualStack: {enabled: true, IPv6podCIDR: "fd00:52::/56", IPv6serviceCIDR: "fd00:53::/112"}}}}}`).staysUndisturbed()
	runningScenario(t, onK3s, dualStack).edit(`controlPlane: {config: {cluster-dns: "10.53.0.10,fd00:53::a"}}`).staysUndisturbed()
	runningScenario(t).edit(dualStack).isRefused("- spec.network.podCIDR: ", "cannot change from 10.52.0.0/16;")
	runningScenario(t, dualStack).edit(ipv6First).isRefused("- spec.network.podCIDR: ", "cannot change")
}

func TestKubernetes134TakesLargeServiceRanges(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `network: {podCIDR: "10.52.0.0/16,fd00:52::/56", serviceCIDR: "10.128.0.0/9,fd00:53::/64"}`)
	wantIn(t, "the API server's flags", strings.Join(s.flagsOf("main"), " "), "--service-cluster-ip-range=10.128.0.0/9,fd00:53::/64")
}

func TestRangesThatCannotWorkTogetherAreRefused(t *testing.T) {
	t.Parallel()
	for patch, want := range map[string]string{
		`network: {podCIDR: "10.52.0.0/16,10.54.0.0/16"}`:              "one of each family",
		`network: {podCIDR: "10.52.0.0/16,fd00:52::/56,fd00:54::/56"}`: "one of each family",
		`network: {podCIDR: "10.52.0.0/16,"}`:                          "one of each family",
		`network: {serviceCIDR: null}`:                                 "both families, in the same order",
		`network: {serviceCIDR: "fd00:53::/112,10.53.0.0/16"}`:         "both families, in the same order",
		`network: {serviceCIDR: "10.53.0.0/16,fd00:52::/112"}`:         "must not overlap",
		`network: {serviceCIDR: "10.53.0.0/16,fd00:53::/56"}`:          "up to /64",

		`{version: 1.33.7, network: {serviceCIDR: "10.53.0.0/16,fd00:53::/64"}}`: "from Kubernetes 1.34",
		`version: 1.30.14`:                                                         "k0s 1.31 or later",
		`{version: 1.33.7, ` + ipv6First + `}`:                                     "k0s 1.34 or later",
		`controlPlane: {config: {spec: {network: {provider: calico}}}}`:            "mode bird",
		`controlPlane: {config: {spec: {network: {dualStack: {enabled: false}}}}}`: "contradicts",
		`controlPlane: {config: {spec: {network: {primaryAddressFamily: IPv6}}}}`:  "contradicts",
	} {
		t.Run(patch, func(t *testing.T) { newScenario(t, dualStack, patch).isRefused(want) })
	}
}
