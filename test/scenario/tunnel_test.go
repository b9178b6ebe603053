package scenario

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheIssuersKeysAreAtANameOfTheGuest(t *testing.T) {
	t.Parallel()
	const domain, flag = `network: {clusterDomain: example.org}`, "service-account-jwks-uri=https://kubernetes.default.svc.example.org/openid/v1/jwks"
	wantIn(t, "the API server's flags", strings.Join(runningScenario(t, onUpstream, domain).flagsOf("main"), " "), flag)
	wantIn(t, "k3s's config", asYAML(t, runningScenario(t, onK3s, domain).config()), flag)

	// Whoever checks the tokens of another issuer may be outside the guest.
	own := runningScenario(t, onUpstream, `controlPlane: {args: [--service-account-issuer=https://id.example.com]}`)
	wantNotIn(t, "the API server's flags", strings.Join(own.flagsOf("main"), " "), "jwks")
	own = runningScenario(t, onK3s, `controlPlane: {config: {kube-apiserver-arg: [service-account-issuer=https://id.example.com]}}`)
	wantNotIn(t, "k3s's config", asYAML(t, own.config()), "jwks")
}

func TestOnlyANodeThatReachesServicesCarriesCallsToWebhooks(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream)
	wantIn(t, "the server's flags", strings.Join(s.flagsOf("konnectivity"), " "), "--proxy-strategies=destHost,defaultRoute,default", "--keepalive-time=35s")
	forNodes, forServices := asYAML(t, s.inSystemStack("DaemonSet", "konnectivity-agent")), asYAML(t, s.inSystemStack("DaemonSet", "konnectivity-services"))
	wantIn(t, "the agents for nodes", forNodes, "tolerations", "KUBERNETES_SERVICE_HOST", "--keepalive-time=35s")
	wantNotIn(t, "the agents for nodes", forNodes, "default-route")
	wantIn(t, "the agents for Services", forServices, "default-route=true", "--count-server-leases", "--keepalive-time=35s")
	wantNotIn(t, "the agents for Services", forServices, "tolerations", "KUBERNETES_SERVICE_HOST")
}

func TestAReplicaOutlastsALoadBalancersHealthChecks(t *testing.T) {
	t.Parallel()
	for endpoint, want := range map[string]struct{ delay, grace string }{"ClusterIP": {"5", "null"}, "LoadBalancer": {"30", "55"}} {
		patch := fmt.Sprintf(`endpoint: {type: %s, address: api.example.com}`, endpoint)
		upstream, k0s := runningScenario(t, onUpstream, patch), runningScenario(t, patch)
		wantIn(t, "the API server's flags", strings.Join(upstream.flagsOf("main"), " "), "--shutdown-delay-duration="+want.delay+"s")
		wantFields(t, k0s.get(serversKey), `spec.template.spec.containers.main.lifecycle.preStop.exec.command: [sleep, "`+want.delay+`"]`)
		for _, s := range []*scenario{upstream, k0s} {
			wantFields(t, s.get(serversKey), `spec.template.spec.terminationGracePeriodSeconds: `+want.grace)
		}
	}
}
