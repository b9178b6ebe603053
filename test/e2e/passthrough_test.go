package e2e

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
)

// The proxy listens on the host's node, to which every name under .test leads.
const proxyPort = "18443"

// sharedProxyManifest takes the namespace, which also names the classes and is the
// only one whose routes the Gateway allows.
const sharedProxyManifest = `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: %[1]s}
spec: {controllerName: traefik.io/gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: %[1]s}
spec:
  gatewayClassName: %[1]s
  listeners:
  - {name: tls, protocol: TLS, port: ` + proxyPort + `, hostname: "*.k8s.test", tls: {mode: Passthrough}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: %[1]s}
spec: {controller: k8s.io/ingress-nginx}
`

// startTraefik serves the Gateway API, and Ingresses that are annotated for ingress-nginx, on one port.
func startTraefik(t *testing.T, ns *namespace) {
	t.Helper()
	definitions := filepath.Join(needEnv(t, "GATEWAY_API_DIR"), "config", "crd", "standard")
	_, err := kubectl("apply", "--server-side", "--filename="+definitions)
	must(t, err)
	manifest := fmt.Sprintf(sharedProxyManifest, ns.name)
	eventually(t, "the Gateway is stored", func() error { return kubectlApply(manifest) })
	t.Cleanup(func() {
		_, err := run(manifest, "kubectl", "delete", "--filename=-")
		must(t, err)
	})

	var log bytes.Buffer
	traefik := exec.CommandContext(ctx, "traefik",
		"--global.checkNewVersion=false", "--global.sendAnonymousUsage=false", "--log.level=INFO", "--log.noColor",
		"--entryPoints.tls.address=:"+proxyPort,
		"--providers.kubernetesGateway.namespaces="+ns.name,
		"--providers.kubernetesIngressNGINX.watchNamespace="+ns.name,
	)
	traefik.Stdout, traefik.Stderr = &log, &log
	must(t, traefik.Start())
	t.Cleanup(func() {
		_ = traefik.Process.Kill() // it may have ended
		if ending := traefik.Wait(); t.Failed() {
			t.Logf("traefik ended with %v, after saying:\n%s", ending, log.Bytes()[max(0, log.Len()-4000):])
		}
	})
}

// startDualStackMachine gives a machine an IPv6 address, tells its kubelet of both
// as the manual says, and runs the published command.
func (c *cluster) startDualStackMachine(t *testing.T, name, ipv6 string) (alive func() error) {
	t.Helper()
	prepare := fmt.Sprintf(`ipv4=$(hostname -I | cut -d ' ' -f 1)
ip address add %[1]s/64 dev eth0 nodad
sysctl -q -w net.ipv6.conf.all.forwarding=1
ip -6 route add default dev eth0
echo "KUBELET_EXTRA_ARGS=--node-ip=$ipv4,%[1]s" >/etc/default/kubelet
`, ipv6)
	return runUntilTheEnd(t, "kubeadm-machine", name, c.status("version"), prepare+string(c.secret("join").Data["command"]))
}

func TestShareOnePortBetweenTwoGuests(t *testing.T) {
	needMachines(t)
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	startTraefik(t, ns)
	c := ns.apply("one", `{datastore: {kine: {}}, join: {},
  network: {podCIDR: "10.52.0.0/16,fd00:52::/56", serviceCIDR: "10.53.0.0/16,fd00:53::/64"},
  endpoint: {type: Gateway, address: "one.k8s.test:`+proxyPort+`", gateway: {parentRefs: [{name: shared}]}}}`)
	other := ns.apply("two", `{datastore: {kine: {}},
  endpoint: {type: Gateway, address: "two.elsewhere.test:`+proxyPort+`", gateway: {parentRefs: [{name: shared}]}}}`)

	c.waitUp()
	guest := c.guest()
	describeOnFailure(t, guest)
	machines := map[string]func() error{
		"behind-1": c.startDualStackMachine(t, "behind-1", "fd00:200::11"),
		"behind-2": c.startDualStackMachine(t, "behind-2", "fd00:200::12"),
	}

	other.step(t, "RefusedRoute", func(t *testing.T, other *cluster) {
		if said := other.waitForComplaint("NoMatchingListenerHostname"); said.Reason != "RouteNotAccepted" || isTrue(other.get(), "Ready") == nil {
			t.Errorf("the reason is %s, and the conditions:\n%s", said.Reason, describeConditions(other.get()))
		}
	})
	other.step(t, "IngressOnTheSamePort", func(t *testing.T, other *cluster) {
		other.edit(`{endpoint: {type: Ingress, address: "two.k8s.test:` + proxyPort + `", gateway: null, ingress: {className: ` + ns.name + `}}}`)
		// Traefik serves such an Ingress, and gives it no status.
		other.waitForComplaint("awaitAddress")
		other.edit(`{endpoint: {ingress: {awaitAddress: false}}}`)
		other.waitUp()
		w := other.writeWitness()
		if err := guest.lacks(w.configMap()); err != nil {
			t.Errorf("the first guest has what was written to the second: %v", err)
		}
		other.edit(`{hibernate: true}`)
	})

	for name, alive := range machines {
		eventually(t, name+" is ready", func() error {
			must(t, alive())
			return nodeReady(guest, name)
		})
	}
	app := c.deploy(t, corev1.LabelHostname+": behind-1", corev1.LabelHostname+": behind-2", eventually)
	c.step(t, "Application", func(t *testing.T, c *cluster) {
		app.waitServing(t)
		app.expectKubectlWorks(t)
		c.waitFor("NodesReachable", "Ready")
	})
	c.step(t, "ClientCertificateByAddress", func(t *testing.T, c *cluster) {
		// This is where the Service kubernetes leads on that node. Like a pod, the client asks for no name.
		config := rest.CopyConfig(c.kubeconfig())
		config.Host, config.ServerName = "https://"+net.JoinHostPort(app.front.Status.HostIP, "6443"), "10.53.0.1"
		relayed, err := connect(config)
		must(t, err)
		must(t, relayed.refresh(&corev1.Node{ObjectMeta: named("", "behind-1")}))
	})
	c.step(t, "IPv6", func(t *testing.T, _ *cluster) { app.expectIPv6Works(t) })
	c.step(t, "BackToAService", func(t *testing.T, c *cluster) {
		c.edit(`{endpoint: {type: NodePort, address: 10.200.0.1, gateway: null}}`)
		c.waitForEndpoint("a node port", func(url string) bool { return strings.HasPrefix(url, "https://10.200.0.1:") })
		guest := c.guest()
		eventually(t, "the Service kubernetes leads to the node port", func() error {
			return says("10.200.0.1")(serviceTargets(guest))
		})
	})
}

// serviceTargets returns the addresses behind the Service kubernetes, once it has no selector.
func serviceTargets(guest *kube) (string, error) {
	service, slice := &corev1.Service{ObjectMeta: named("default", "kubernetes")}, object("discovery.k8s.io/v1", "EndpointSlice", "default", "kubernetes")
	if err := guest.refresh(service); err != nil {
		return "", err
	}
	if len(service.Spec.Selector) > 0 || *service.Spec.InternalTrafficPolicy != corev1.ServiceInternalTrafficPolicyCluster {
		return "", fmt.Errorf("its spec is %+v", service.Spec)
	}
	err := guest.refresh(slice)
	return fmt.Sprint(slice.Object["endpoints"]), err
}

// expectIPv6Works has the front end reach the back end, on the other node, by its
// pod's IPv6 address and by the name of a Service that has no other.
func (a *application) expectIPv6Works(t *testing.T) {
	t.Helper()
	addresses := a.back.Status.PodIPs
	if len(addresses) != 2 || !netip.MustParsePrefix("fd00:52::/56").Contains(netip.MustParseAddr(addresses[1].IP)) {
		t.Fatalf("the pod has the addresses %v", addresses)
	}
	_, err := a.kubectl(`{apiVersion: v1, kind: Service, metadata: {name: back6}, spec: {ipFamilies: [IPv6], selector: {app: back}, ports: [{port: 80, targetPort: 8080}]}}`, "apply", "--filename=-")
	must(t, err)
	for _, address := range []string{net.JoinHostPort(addresses[1].IP, "8080"), "back6.default.svc.cluster.local"} {
		a.wait(t, "the back end answers at "+address, func() error { return says(a.back.Name)(a.curl("--ipv6 --max-time 5 http://" + address)) })
	}
}
