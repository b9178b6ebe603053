package scenario

import (
	"fmt"
	"net/url"
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// advertises requires that the status, the kubeconfig, the join Secret and the SANs all have this server's address.
func (s *scenario) advertises(server string) {
	s.t.Helper()
	wantSame(s.t, "status.endpoint", server, s.Status.Text("endpoint"))
	secret := s.get(kubeconfigKey).Data()
	wantSame(s.t, "the Secret's server", server, secret["server"])
	wantSame(s.t, "the kubeconfig's server", server, loadKubeconfig(s.t, secret["value"]).Host)
	if join := s.Resource(joinKey); join != nil {
		wantSame(s.t, "the join Secret's server", server, join.Data()["server"])
	}

	address, err := url.Parse(server)
	config := s.config()
	if sans := append(tree.Strings(config.Get("spec.api.sans")), tree.Strings(config["tls-san"])...); err != nil || !slices.Contains(sans, address.Hostname()) {
		s.t.Errorf("the SANs %v do not cover %s", sans, server)
	}
}

func (s *scenario) nodePort(name string) int {
	return s.get(apiKey).Int("spec.ports", name, "nodePort")
}

func TestTheAddressFollowsTheEndpoint(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		endpoint string
		ingress  []string
		want     string
	}{
		"ClusterIP":               {`{}`, nil, "https://demo-api.team-a.svc:6443"},
		"ClusterIP on a port":     {`{apiPort: 443}`, nil, "https://demo-api.team-a.svc:443"},
		"a declared host":         {`{address: API.example.com}`, nil, "https://api.example.com:6443"},
		"a declared port":         {`{address: "api.example.com:443"}`, nil, "https://api.example.com:443"},
		"a bare IPv6 address":     {`{address: "2001:db8::7"}`, nil, "https://[2001:db8::7]:6443"},
		"IPv6 in brackets":        {`{address: "[2001:db8::7]"}`, nil, "https://[2001:db8::7]:6443"},
		"IPv6 with a port":        {`{address: "[2001:db8::7]:443"}`, nil, "https://[2001:db8::7]:443"},
		"a chosen node port":      {`{type: NodePort, apiPort: 30443}`, nil, "https://192.0.2.1:30443"},
		"a declared node":         {`{type: NodePort, apiPort: 30443, address: nodes.example.com}`, nil, "https://nodes.example.com:30443"},
		"a balancer's IP":         {`{type: LoadBalancer}`, []string{"203.0.113.7", "203.0.113.8"}, "https://203.0.113.7:6443"},
		"a balancer's IPv6":       {`{type: LoadBalancer, apiPort: 443}`, []string{"2001:db8::7"}, "https://[2001:db8::7]:443"},
		"a balancer's name":       {`{type: LoadBalancer}`, []string{"LB.example.com"}, "https://lb.example.com:6443"},
		"a balancer's empty item": {`{type: LoadBalancer}`, []string{"", "203.0.113.7"}, "https://203.0.113.7:6443"},
		"a declared balancer":     {`{type: LoadBalancer, address: api.example.com}`, nil, "https://api.example.com:6443"},
	} {
		for _, distribution := range []string{"k0s", "k3s"} {
			t.Run(distribution+" with "+name, func(t *testing.T) {
				s := newScenario(t, "distribution: "+distribution, "join: {}", "endpoint: "+c.endpoint)
				s.host.Ingress = c.ingress
				s.becomesReady().advertises(c.want)

				internal := fmt.Sprintf("https://demo-api.team-a.svc:%d", s.get(apiKey).Int("spec.ports.api.port"))
				wantSame(t, "the internal server", internal, loadKubeconfig(t, s.get(kubeconfigKey).Data()["internal"]).Host)
			})
		}
	}
}

func TestANodePortClusterPicksTheBestNode(t *testing.T) {
	t.Parallel()
	internal := func(name string, ready bool, ip string) simhost.Object {
		return simhost.Node(name, ready, "InternalIP", ip)
	}
	for name, c := range map[string]struct {
		node        simhost.Object
		input, want string
	}{
		"an external address first": {simhost.Node("z", true, "InternalIP", "192.0.2.9", "ExternalIP", "203.0.113.9"), "", "203.0.113.9"},
		"an external name next":     {simhost.Node("z", true, "ExternalDNS", "z.example.com"), "", "z.example.com"},
		"never an unready node":     {simhost.Node("a", false, "ExternalIP", "203.0.113.9"), "", "192.0.2.1"},
		"a cordoned node last":      {internal("a", true, "192.0.2.9").With("spec.unschedulable", true), "", "192.0.2.1"},
		"an IPv6 node":              {internal("z", true, "2001:db8::9"), `defaults: {` + ipv6First + `}`, "[2001:db8::9]"},
		"the guest's IP family":     {internal("a", true, "2001:db8::9"), "", "192.0.2.1"},
		"the platform's choice":     {internal("z", true, "192.0.2.9").With("metadata.labels.edge", "yes"), `addressNodeSelector: {edge: "yes"}`, "192.0.2.9"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, `endpoint: {type: NodePort}`).input(c.input)
			s.host.Put(c.node)
			s.becomesReady().advertises(fmt.Sprintf("https://%s:%d", c.want, s.nodePort("api")))
			wantFields(t, s.config(), fmt.Sprintf(`spec.konnectivity.externalAddress: "%s:%d"`, c.want, s.nodePort("konnectivity")))
		})
	}
}

func TestANodePortAddressIsKeptAndNodesAreNoLongerListed(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `endpoint: {type: NodePort}`)
	server := s.Status.Text("endpoint")
	s.host.Put(simhost.Node("a", true, "ExternalIP", "203.0.113.9"))
	s.host.Delete(s.get(apiKey))

	s.staysUndisturbed()
	s.advertises(server)
	wantSame(t, "the address of the new Service", server, fmt.Sprintf("https://192.0.2.1:%d", s.nodePort("api")))
	for _, selector := range s.step().Response.GetRequirements().GetResources() {
		if selector.GetKind() == "Node" {
			wantSame(t, "the only Node that is fetched", "node-1", selector.GetMatchName())
		}
	}
}

func TestWhileAnAddressIsAwaitedAllElseIsCreated(t *testing.T) {
	t.Parallel()
	for endpoint, text := range map[string]string{"LoadBalancer": "load balancer", "NodePort": "no ready host node"} {
		t.Run(endpoint, func(t *testing.T) {
			s := newScenario(t, `join: {}`, `endpoint: {type: `+endpoint+`}`)
			s.host.Put(simhost.Node("node-1", false, "InternalIP", "192.0.2.1"))
			s.settle()
			s.awaits(controlPlaneReady, "WaitingForAddress", text, "spec.endpoint.address")
			wantSame(t, datastoreReady, true, s.Conditions[datastoreReady].True)
			wantFields(t, s.Status, `{endpoint: null, kubeconfigSecretName: null, joinSecretName: null}`)
			for key, want := range map[string]bool{keysKey: true, apiKey: true, etcdKey: true, serversKey: false, kubeconfigKey: false, configKey: false} {
				wantSame(t, "whether "+key+" exists", want, s.Resource(key) != nil)
			}

			s.edit(`endpoint: {address: api.example.com}`).becomesReady()
			wantFields(t, s.Status, `{kubeconfigSecretName: demo-kubeconfig, joinSecretName: demo-join}`)
		})
	}
}

func TestALoadBalancersAddressMayVanishAndChange(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withPool, `join: {}`, `endpoint: {type: LoadBalancer}`).withPrerequisites().becomesReady()
	credentials := s.get(kubeconfigKey).Data()["tls.crt"]

	s.host.Ingress = nil
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "WaitingForAddress")
	s.advertises("https://203.0.113.7:6443")

	s.host.Ingress = []string{"203.0.113.8", "203.0.113.7"}
	s.staysUndisturbed()
	s.advertises("https://203.0.113.7:6443")

	s.host.Ingress = []string{"203.0.113.8"}
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.settle().started)
	s.advertises("https://203.0.113.8:6443")
	wantSame(t, "the admin's certificate", credentials, s.get(kubeconfigKey).Data()["tls.crt"])
}

func TestTheEndpointsTypeCanChangeInAnyDirection(t *testing.T) {
	t.Parallel()
	s := newScenario(t).withPrerequisites().becomesReady()
	for _, next := range []string{"NodePort", "LoadBalancer", "ClusterIP", "LoadBalancer", "NodePort", "ClusterIP"} {
		wantSame(t, "the deleted resources", nil, s.edit("endpoint: {type: "+next+"}").settle().deleted)
		s.isReady()
		s.advertises(map[string]string{
			"ClusterIP":    "https://demo-api.team-a.svc:6443",
			"NodePort":     fmt.Sprintf("https://192.0.2.1:%d", s.nodePort("api")),
			"LoadBalancer": "https://203.0.113.7:6443",
		}[next])
	}
}

func TestALoadBalancerGetsItsSettingsAndKeepsItsClass(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `endpoint: {type: LoadBalancer, annotations: {scheme: internal}, loadBalancerSourceRanges: [10.0.0.0/8]}`)
	s.input(`defaults: {endpoint: {loadBalancerClass: example.com/a}}`).withPrerequisites().becomesReady()
	const want = `{metadata.annotations.scheme: internal, spec.loadBalancerClass: example.com/a, spec.loadBalancerSourceRanges: [10.0.0.0/8]}`
	wantFields(t, s.get(apiKey), want)

	s.input(`defaults: {endpoint: {loadBalancerClass: example.com/b}}`).staysUndisturbed()
	wantFields(t, s.get(apiKey), want)
	s.edit(`endpoint: {loadBalancerClass: example.com/b}`).isRefused("spec.endpoint.loadBalancerClass", "ClusterIP first")
}

func TestAnOlderK0sListensOnThePortsThatItAdvertises(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{version: 1.34.1, endpoint: {type: NodePort, apiPort: 30443, konnectivityPort: 30132}}`)
	wantFields(t, s.config(), `{spec.api.externalAddress: 192.0.2.1, spec.api.port: 30443, spec.konnectivity: {agentPort: 30132}}`)
	wantFields(t, s.get(serversKey).Map(mainContainer), `{ports.api.containerPort: 30443, ports.konnectivity.containerPort: 30132}`)

	newScenario(t, `{version: 1.34.1, endpoint: {apiPort: 443}}`).isRefused("spec.endpoint", "1.34.3 or later")
}

func TestK0sRestartsWhenItsServiceComesBackWithAnotherIP(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.host.Delete(s.get(apiKey))
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.settle().started)
}
