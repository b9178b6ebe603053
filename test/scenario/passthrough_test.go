package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	byIngress = `endpoint: {type: Ingress, address: Demo.k8s.example.com}`
	byGateway = `endpoint: {type: Gateway, address: "demo.k8s.example.com:8443", gateway: {parentRefs: [{name: shared, namespace: edge}]}}`

	ingressKey = "api-ingress"
	routeKey   = "api-tlsroute"
)

func (s *scenario) withTLSRoutes(versions string) *scenario {
	s.host.Put(parseObject(s.t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tlsroutes.gateway.networking.k8s.io},
  spec: {versions: `+versions+`}, status: {conditions: [{type: Established, status: "True"}]}}`))
	return s
}

// answerRoutes sets the status of every route of a kind, as the controller of an Ingress or a Gateway does.
func (s *scenario) answerRoutes(kind, status string) *scenario {
	s.settle()
	for _, key := range s.keys(kind) {
		s.host.Put(s.get(key).With("status", map[string]any(parseObject(s.t, status))))
	}
	return s
}

func (s *scenario) acceptIngress() *scenario {
	return s.answerRoutes("-ingress", `loadBalancer: {ingress: [{ip: 203.0.113.7}]}`)
}

func (s *scenario) guestObject(kind, prefix string) simhost.Object {
	for _, object := range s.stack("system.yaml") {
		if object.Kind() == kind && strings.HasPrefix(object.Name(), prefix) {
			return object
		}
	}
	return nil
}

func TestAnIngressPassesEachNameThrough(t *testing.T) {
	t.Parallel()
	for distribution, want := range map[string]string{
		"kubernetes": "demo.k8s.example.com 6443, demo-konnectivity.k8s.example.com 8132, demo-pods.k8s.example.com 8134",
		"k0s":        "demo.k8s.example.com 6443, demo-konnectivity.k8s.example.com 8132",
		"k3s":        "demo.k8s.example.com 6443",
	} {
		t.Run(distribution, func(t *testing.T) {
			s := newScenario(t, "distribution: "+distribution, byIngress, `endpoint: {ingress: {className: nginx, annotations: {haproxy.org/ssl-passthrough: "no"}}}`)
			s.settle()
			s.awaits(controlPlaneReady, "RouteNotAccepted", "Ingress demo-api", "className")
			s.edit(`endpoint: {ingress: {awaitAddress: false}}`).becomesReady().edit(`endpoint: {ingress: {awaitAddress: null}}`)
			s.acceptIngress().becomesReady().staysUndisturbed()

			ingress, rules := s.get(ingressKey), []string{}
			for _, item := range ingress.Get("spec.rules").([]any) {
				rule := simhost.Object(item.(map[string]any))
				wantFields(t, rule, `{http.paths.0.path: /, http.paths.0.backend.service.name: demo-api}`)
				port := asYAML(t, rule.Get("http.paths.0.backend.service.port.number"))
				wantIn(t, "the Service's ports", asYAML(t, s.get(apiKey).Get("spec.ports")), " port: "+port)
				rules = append(rules, rule.Text("host")+" "+strings.TrimSpace(port))
			}
			wantSame(t, "the rules", want, strings.Join(rules, ", "))
			wantIn(t, "the Ingress", asYAML(t, ingress), `nginx.ingress.kubernetes.io/ssl-passthrough: "true"`, `haproxy.org/ssl-passthrough: "no"`, "ingressClassName: nginx")
			wantFields(t, s.get(apiKey), `spec.type: ClusterIP`)
			wantFields(t, s.Status, `endpoint: "https://demo.k8s.example.com:443"`)

			s.edit(`endpoint: {ingress: {className: openshift-default}}`).staysUndisturbed()
			wantFields(t, s.get(ingressKey), `{spec.rules.0.http.paths.0.path: null, spec.rules.0.http.paths.0.pathType: ImplementationSpecific}`)
			s.edit(`endpoint: null`).becomesReady()
			wantSame(t, "the Ingresses", nil, s.keys("-ingress"))
		})
	}
}

func TestAConditionSaysWhatTheGatewayMakesOfARoute(t *testing.T) {
	t.Parallel()
	answer := func(ref, conditions string) string {
		return `parents: [{parentRef: ` + ref + `, conditions: [` + conditions + `]}]`
	}
	const ours, accepted = `{name: shared, namespace: edge}`, `{type: Accepted, status: "True"}`

	s := newScenario(t, onUpstream, byGateway)
	s.settle()
	s.awaits(controlPlaneReady, "RouteNotAccepted", "install the Gateway API")
	wantFields(t, s.get(serversKey), `status.readyReplicas: 1`)

	s.withTLSRoutes(`[{name: v1, served: false}, {name: v1alpha2, served: true}]`).settle()
	wantFields(t, s.get(routeKey), `apiVersion: gateway.networking.k8s.io/v1alpha2`)
	s.withTLSRoutes(`[{name: v1alpha2, served: true}, {name: v1, served: true}]`).settle()
	wantSame(t, "the routes", []string{"api-konnectivity-tlsroute", "api-pods-tlsroute", routeKey}, s.keys("-tlsroute"))
	wantFields(t, s.get("api-konnectivity-tlsroute"), `{apiVersion: gateway.networking.k8s.io/v1,
  spec: {parentRefs: [`+ours+`], hostnames: [demo-konnectivity.k8s.example.com], rules: [{backendRefs: [{name: demo-api, port: 8132}]}]}}`)

	for status, want := range map[string]string{
		`parents: []`:                      "Gateway edge/shared has not answered",
		answer(`{name: shared}`, accepted): "has not answered",
		answer(ours, `{type: Accepted, status: "True", observedGeneration: 1}`):                        "has not answered",
		answer(ours, `{type: Accepted, status: "False", reason: NotAllowedByListeners, message: no!}`): "NotAllowedByListeners (no!)",
		answer(ours, accepted+`, {type: ResolvedRefs, status: "False", reason: BackendNotFound}`):      "BackendNotFound",
	} {
		s.edit(`endpoint: {address: `+strings.ToLower(strings.Fields(want)[0])+`.example.com}`).answerRoutes("-tlsroute", status).settle()
		s.awaits(controlPlaneReady, "RouteNotAccepted", want)
	}
	s.answerRoutes("-tlsroute", answer(ours, accepted)).becomesReady()
}

func TestNodesDialEachNameAtTheSharedPort(t *testing.T) {
	t.Parallel()
	const named = `endpoint: {address: "demo.k8s.example.com:8443", konnectivityHost: Tunnel.example.com}`
	s := newScenario(t, byIngress, named, withPool).acceptIngress().becomesReady()
	wantFields(t, s.config(), `{spec.api.externalAddress: "demo.k8s.example.com:8443", spec.konnectivity.externalAddress: "tunnel.example.com:8443", spec.api.port: 6443}`)
	wantIn(t, "the SANs", asYAML(t, s.config().Get("spec.api.sans")), "- demo.k8s.example.com", "- tunnel.example.com")
	// The names share an address and a port, so only the proxy can tell them apart.
	wantSame(t, "the redirects", `[{"from":"10.53.0.1:443","to":"demo-api.team-a.svc:6443"}]`, s.get("agents-secret").Data()["redirects.json"])

	s = newScenario(t, onUpstream, byIngress, named, `join: {}`).acceptIngress().becomesReady()
	wantIn(t, "the command", s.get(joinKey).Data()["command"], "demo.k8s.example.com:8443")
	wantIn(t, "konnectivity's agent", asYAML(t, s.guestObject("DaemonSet", "konnectivity")), "--proxy-server-host=tunnel.example.com", "--proxy-server-port=8443")
	relays := s.guestObject("DaemonSet", "api-relay")
	wantFields(t, relays, `spec.template.spec.containers.relay.args: [wrap, ":6443", "demo.k8s.example.com:8443", demo-pods.k8s.example.com]`)
	wantFields(t, s.guestObject("Service", "kubernetes"), `spec: {selector: {k8s-app: api-relay}, internalTrafficPolicy: Local}`)
	wantFields(t, s.get(serversKey), `spec.template.spec.containers.relay.ports.pods.containerPort: 8134`)

	// Until the load balancer has an address, nodes keep dialling the old names.
	s.host.Ingress = nil
	s.edit(`endpoint: {type: LoadBalancer, address: null, konnectivityHost: null}`).settle()
	wantIn(t, "konnectivity's agent", asYAML(t, s.guestObject("DaemonSet", "konnectivity")), "--proxy-server-host=tunnel.example.com")
}

func TestAnEndpointThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	for patch, want := range map[string][]string{
		`endpoint: {address: null}`:                                               {"spec.endpoint.address", "Required"},
		`endpoint: {address: 203.0.113.7}`:                                        {"spec.endpoint.address", "DNS name"},
		`endpoint: {address: ` + strings.Repeat("a", 55) + `.example.com}`:        {"spec.endpoint.address", "too long"},
		`endpoint: {konnectivityHost: demo.k8s.example.com}`:                      {"spec.endpoint.konnectivityHost", "of its own"},
		`endpoint: {type: Gateway}`:                                               {"spec.endpoint.gateway.parentRefs", "Passthrough"},
		`endpoint: {gateway: {parentRefs: [{name: a}]}}`:                          {"spec.endpoint.gateway", "no effect"},
		`endpoint: {externalTrafficPolicy: Local}`:                                {"spec.endpoint.externalTrafficPolicy", "no effect"},
		`endpoint: {type: NodePort, address: null, externalTrafficPolicy: Local}`: {"spec.endpoint.externalTrafficPolicy", "set address"},
		`{distribution: kubernetes, endpoint: {apiPort: 8134}}`:                   {"spec.endpoint.apiPort", "pods"},
		`{distribution: k3s, endpoint: {konnectivityHost: a.example.com}}`:        {"spec.endpoint.konnectivityHost", "k3s has no"},
		`{distribution: k3s, join: {}}`:                                           {"spec.join", "k3s machines", "LoadBalancer"},
		`join: {}`:                                                                {"spec.join", "k0s machines", "LoadBalancer"},
		`version: 1.34.2`:                                                         {"spec.endpoint.type", "1.34.3"},
	} {
		t.Run(patch, func(t *testing.T) {
			message := newScenario(t, byIngress, patch).isRefused(slices.Concat([]string{"- " + want[0] + ": "}, want[1:])...)
			wantSame(t, "the number of problems in "+message, 1, strings.Count(message, "\n- "))
		})
	}
}

func TestTheServiceTakesLabelsAndATrafficPolicy(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{labels: {tier: a}, endpoint: {type: LoadBalancer, address: api.example.com}}`)
	s.edit(`endpoint: {labels: {tier: b, app.kubernetes.io/instance: other}, externalTrafficPolicy: Local}`).staysUndisturbed()
	wantFields(t, s.get(apiKey), `{metadata.labels.tier: b, spec.externalTrafficPolicy: Local}`)
	wantSame(t, "our own label", "demo", s.get(apiKey).Text("metadata.labels", "app.kubernetes.io/instance"))
	wantFields(t, s.get(serversKey), `metadata.labels.tier: a`)

	s = newScenario(t).input(`defaults: {endpoint: {externalTrafficPolicy: Local, ingress: {className: nginx}}}`).becomesReady()
	wantFields(t, s.get(apiKey), `spec.externalTrafficPolicy: null`)
}
