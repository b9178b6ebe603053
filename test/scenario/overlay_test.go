package scenario

import (
	"strings"
	"testing"
)

// overlay sums up what kube-router is told, on either distribution.
func (s *scenario) overlay() string {
	s.t.Helper()
	var told string
	if s.flagsOf("konnectivity") != nil {
		told = asYAML(s.t, s.inSystemStack("DaemonSet", "kube-router")) + s.inSystemStack("ConfigMap", "kube-router").Text("data", "10-kuberouter.conflist")
	} else {
		told = asYAML(s.t, s.config().Map("spec.network.kuberouter"))
	}
	told = strings.NewReplacer(`"`, "", ": ", "=", "autoMTU", "auto-mtu").Replace(told)
	var found []string
	for _, setting := range []string{"overlay-type=full", "overlay-encap=fou", "auto-mtu=false", "mtu=1380", "mtu=8900"} {
		if strings.Contains(told, setting) {
			found = append(found, setting)
		}
	}
	return strings.Join(found, " ")
}

const (
	tunnelled   = "overlay-type=full overlay-encap=fou"
	inUDP       = tunnelled + " auto-mtu=false mtu=1380"
	crossSubnet = `network: {overlay: CrossSubnet}`
)

func TestOnlyItsTenantChangesTheOverlayOfARunningCluster(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{onUpstream, `distribution: k0s`} {
		s := runningScenario(t, distribution)
		wantSame(t, "a new cluster's overlay", inUDP, s.overlay())
		for _, input := range []string{`defaults: {` + crossSubnet + `}`, `enforced: {` + crossSubnet + `}`} {
			wantSame(t, "the overlay of a new cluster under "+input, "", newScenario(t, distribution).input(input).becomesReady().overlay())
			running := runningScenario(t, distribution)
			wantSame(t, "the pods that restart under "+input, "", strings.Join(running.input(input).settle().started, " "))
			wantSame(t, "the overlay of a running cluster under "+input, inUDP, running.becomesReady().overlay())
		}
		wantSame(t, "the overlay with an MTU", tunnelled+" auto-mtu=false mtu=8900", s.edit(`network: {mtu: 8900}`).becomesReady().overlay())
		wantSame(t, "the overlay that is asked for", "", s.edit(`network: {mtu: null}`, crossSubnet).becomesReady().overlay())
		wantSame(t, "the overlay once the field is gone", "", s.edit(`network: {overlay: null}`).becomesReady().overlay())
	}
}

func TestAClusterThatIsOlderThanTheOverlayKeepsItsNetworkUntilItAsks(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{onUpstream, `distribution: k0s`} {
		for allowed, want := range map[string]string{"false": "", "true": tunnelled} {
			s := newScenario(t, distribution).input(`policy: {allowAgents: ` + allowed + `}`).becomesReady()
			s.host.Put(s.get(stateKey).With("data.networkOverlay", ""))
			wantSame(t, "its overlay", want, s.edit(`restartedAt: now`).becomesReady().overlay())
			wantSame(t, "the overlay that it asks for", inUDP, s.edit(`network: {overlay: UDP}`).becomesReady().overlay())
		}
	}
}

func TestAnOverlayThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	newScenario(t, onUpstream, withNodePool, crossSubnet).isRefused("spec.agents", "spec.network.overlay to UDP")
	newScenario(t, crossSubnet, `network: {mtu: 1400}`).isRefused("spec.network.mtu", "overlay: UDP")
	newScenario(t, `network: {mtu: 100}`).isRefused("spec.network.mtu", "1280")
	newScenario(t, `network: {overlay: VXLAN}`).isRefused("spec.network.overlay", "CrossSubnet")
	for _, other := range []string{onK3s, `{distribution: kubernetes, network: {plugin: None}}`, `controlPlane: {config: {spec: {network: {provider: calico}}}}`} {
		newScenario(t, other, crossSubnet).isRefused("spec.network.overlay", "kube-router")
		newScenario(t, other).input(`defaults: {network: {overlay: UDP, mtu: 1400}}`).becomesReady()
	}
}

func TestTheTunnelsHaveThePodsMTU(t *testing.T) {
	t.Parallel()
	const k0s, ofK0s = `distribution: k0s`, "/k0sproject/kube-router:v2.6."
	for name, tc := range map[string]struct {
		spec       []string
		image, mtu string
	}{
		"upstream":              {[]string{onUpstream}, "/cloudnativelabs/kube-router:", "1380"},
		"upstream with an MTU":  {[]string{onUpstream, `network: {mtu: 8900}`}, "/cloudnativelabs/kube-router:", "8900"},
		"upstream, untunnelled": {spec: []string{onUpstream, crossSubnet}},
		"k0s":                   {[]string{k0s}, ofK0s, "1380"},
		"k0s of a new release":  {[]string{k0s, `version: v1.34.99`}, ofK0s, "1380"},
		"k0s with its own MTU":  {[]string{k0s, `controlPlane: {config: {spec: {network: {kuberouter: {mtu: 1400}}}}}`}, ofK0s, "1400"},
		"k0s with Calico":       {spec: []string{k0s, `controlPlane: {config: {spec: {network: {provider: calico}}}}`}},
		"k0s, untunnelled":      {spec: []string{k0s, crossSubnet}},
	} {
		t.Run(name, func(t *testing.T) {
			sizer := newScenario(t, tc.spec...).becomesReady().guestObject("DaemonSet", "kube-router-mtu")
			if (sizer != nil) != (tc.mtu != "") {
				t.Fatalf("the guest has %v", sizer)
			}
			if sizer != nil {
				wantIn(t, "the DaemonSet", asYAML(t, sizer), tc.image, `- "`+tc.mtu+`"`)
			}
		})
	}
}
