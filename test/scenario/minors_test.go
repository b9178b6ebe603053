package scenario

import (
	"fmt"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func onMinor(minor int) string { return fmt.Sprintf(`version: 1.%d.1`, minor) }

func TestAMinorVersionNewerThanTheFunctionRunsWithAWarning(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"kubernetes", "k0s", "k3s"} {
		t.Run(distribution, func(t *testing.T) {
			t.Parallel()
			s := runningScenario(t, `distribution: `+distribution, onMinor(cluster.NewestMinor))
			wantNotIn(t, "the warnings", s.warnings(), "spec.version")
			for _, minor := range []int{cluster.NewestMinor + 1, cluster.NewestMinor + 2} {
				s.edit(onMinor(minor)).becomesReady()
				wantIn(t, "status.version", s.Status.Text("version"), fmt.Sprintf("v1.%d.1", minor))
				wantIn(t, "the warnings", s.warnings(), fmt.Sprintf("spec.version: Kubernetes 1.%d is newer than", minor))
			}
		})
	}
}

// kubeadm: cmd/kubeadm/app/constants/constants.go:368 at v1.37.2.
func TestALaterMinorVersionKeepsTheLastCoreDNS(t *testing.T) {
	t.Parallel()
	for _, minor := range []int{37, 99} {
		s := runningScenario(t, onUpstream, onMinor(minor))
		wantIn(t, "CoreDNS", fmt.Sprint(s.inSystemStack("Deployment", "coredns")), "registry.k8s.io/coredns/coredns:v1.14.6")
	}
}

func TestOnlyALaterMinorVersionMayHaveWhatTheFunctionDoesNotKnow(t *testing.T) {
	t.Parallel()
	withRule := func(expression string) string {
		return `authentication: {jwt: [{issuer: {url: "https://id.example.com", audiences: [a]}, claimMappings: {username: {claim: sub, prefix: "id:"}},
			claimValidationRules: [{expression: "` + expression + `"}]}]}`
	}
	for name, patch := range map[string]string{
		"kubelet.notYetInvented":   inConfig(`{kubelet: {notYetInvented: true}}`),
		"kubeProxy.notYetInvented": inConfig(`{kubeProxy: {notYetInvented: true}}`),
		"claimValidationRules[0]":  withRule(`claims.groups.notYetInvented(1)`),
	} {
		newScenario(t, onUpstream, onMinor(cluster.NewestMinor), patch).isRefused(name)
		wantIn(t, "the warnings", runningScenario(t, onUpstream, onMinor(cluster.NewestMinor+1), patch).warnings(), name, "passed on")
	}
	newScenario(t, onUpstream, onMinor(cluster.NewestMinor+1), withRule(`claims.a ==`)).isRefused("claimValidationRules[0]")

	// k8s.io/apiserver: pkg/cel/environment/base.go:183 at v0.37.2.
	newScenario(t, onUpstream, onMinor(36), withRule(`claims.groups.includes(1)`)).isRefused("Kubernetes 1.36 cannot compile this")
	newScenario(t, onUpstream, onMinor(37), withRule(`claims.groups.includes(1)`)).step()
}

func TestTheNewestMinorVersionHasItsFlagsAndGatesChecked(t *testing.T) {
	t.Parallel()
	const sysctls = `defaultPodSysctls: {net.ipv4.ip_local_port_range: 1024 65000}`
	misspelt := inArgs(`--event-tll=1h`)
	newScenario(t, onUpstream, onMinor(cluster.NewestMinor), misspelt).isRefused(`did you mean "event-ttl"`)
	newScenario(t, onUpstream, onMinor(cluster.NewestMinor+1), misspelt).step()

	newScenario(t, onUpstream, onMinor(37), inConfig(`{kubelet: {`+sysctls+`}}`)).isRefused("DefaultPodSysctls: true")
	newScenario(t, onUpstream, onMinor(37), inConfig(`{kubelet: {featureGates: {DefaultPodSysctls: true}, `+sysctls+`}}`)).step()
	newScenario(t, onUpstream, onMinor(34), inArgs(`--feature-gates=DefaultPodSysctls=true`)).isRefused("between Kubernetes 1.35 and 1.37")
}
