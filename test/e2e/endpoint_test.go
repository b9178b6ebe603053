package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// setLoadBalancerAddress does a load balancer controller's job; kube-proxy then routes the address. "" takes it away.
func (c *cluster) setLoadBalancerAddress(ip string) {
	c.t.Helper()
	service := &corev1.Service{ObjectMeta: c.publicName("api")}
	eventually(c.t, "the load balancer's address is set", func() error {
		if err := host.refresh(service); err != nil {
			return err
		}
		if service.Spec.Type != corev1.ServiceTypeLoadBalancer {
			return fmt.Errorf("the Service is of type %s", service.Spec.Type)
		}
		service.Status.LoadBalancer.Ingress = nil
		if ip != "" {
			service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: ip}}
		}
		return host.Status().Update(ctx, service)
	})
}

func (c *cluster) waitForLoadBalancerEndpoint(ip string) string {
	c.t.Helper()
	return c.waitForEndpoint(ip, func(url string) bool { return url == "https://"+ip+":6443" })
}

func (c *cluster) waitForNodePortEndpoint() string {
	c.t.Helper()
	return c.waitForEndpoint("a node port", func(url string) bool {
		service := &corev1.Service{ObjectMeta: c.publicName("api")}
		must(c.t, host.refresh(service))
		return slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
			return strings.HasSuffix(url, fmt.Sprintf(":%d", p.NodePort))
		})
	})
}

func exposeOneClusterInEachWay(t *testing.T, c *cluster) {
	needPrivateHost(t, "lets a test assign a load balancer's address")
	w, first := c.writeWitness(), c.kubeconfig()
	expectFirstKubeconfigWorksAt := func(server string) {
		t.Helper()
		c.waitUp()
		first.Host = server
		var err error
		w.guest, err = connect(first)
		must(t, err)
		w.expectKept()
	}

	c.edit(`{endpoint: {type: NodePort}}`)
	expectFirstKubeconfigWorksAt(c.waitForNodePortEndpoint())

	c.edit(`{endpoint: {type: LoadBalancer}}`)
	c.setLoadBalancerAddress("10.200.1.1")
	expectFirstKubeconfigWorksAt(c.waitForLoadBalancerEndpoint("10.200.1.1"))
}

func TestRunTwoNodePortClustersInOneNamespace(t *testing.T) {
	soak(t)
	t.Parallel()
	ns := newNamespace(t)
	const spec = `{datastore: {kine: {}}, endpoint: {type: NodePort}}`
	one, two := ns.apply("one", spec), ns.apply("two", spec)
	if first, second := one.waitForNodePortEndpoint(), two.waitForNodePortEndpoint(); first == second {
		t.Fatalf("both clusters are at %s", first)
	}
	one.waitUp()
	two.waitUp()
	one.expectOneCleanStart()

	w := one.writeWitness()
	two.writeWitness().expectKept()
	w.expectKept()
	w.cluster = two
	w.reconnect()
	w.expect(false)
}

func TestLoseTheLoadBalancersAddress(t *testing.T) {
	soak(t)
	needPrivateHost(t, "lets a test assign a load balancer's address")
	t.Parallel()
	ns := newNamespace(t)
	c := ns.apply("demo", `{endpoint: {type: LoadBalancer}}`)
	c.waitFor("DatastoreReady") // it needs no address
	c.waitForComplaint("address")
	c.setLoadBalancerAddress("10.200.1.2")
	c.waitForLoadBalancerEndpoint("10.200.1.2")
	c.waitUp()
	w, ca := c.writeWitness(), c.ca()
	ns.waitQuiet()
	objects, pods := ns.inventory(uid), c.podRuns()

	c.setLoadBalancerAddress("")
	consistently(t, 15*time.Second, "nothing is deleted or restarted", func() error {
		return errors.Join(ns.inventory(uid).same(objects), c.podRuns().same(pods))
	})

	c.setLoadBalancerAddress("10.200.1.3")
	c.waitForLoadBalancerEndpoint("10.200.1.3")
	c.waitUp()
	c.expectCA(ca)
	w.reconnect()
	w.expectKept()
	must(t, ns.inventory(uid).same(objects))
}

func TestChangeOnlyThePort(t *testing.T) {
	soak(t)
	t.Parallel()
	c := newNamespace(t).apply("demo", onSQLite)
	expectGuestPodsAreSentTo := func(port int32) {
		t.Helper()
		c.waitForEndpoint(fmt.Sprint("port ", port), func(url string) bool { return strings.HasSuffix(url, fmt.Sprint(":", port)) })
		c.waitUp()
		guest := c.guest()
		eventually(t, "the guest's own Service has the port", func() error {
			slice := &discoveryv1.EndpointSlice{}
			var found discoveryv1.EndpointSliceList
			if err := guest.List(ctx, &found, client.MatchingLabels{discoveryv1.LabelServiceName: "kubernetes"}); err != nil {
				return err
			}
			if len(found.Items) == 1 {
				slice = &found.Items[0]
			}
			if len(slice.Ports) != 1 || *slice.Ports[0].Port != port {
				return fmt.Errorf("it has %v", found.Items)
			}
			return nil
		})
	}
	expectGuestPodsAreSentTo(6443)
	c.edit(`{endpoint: {apiPort: 443}}`)
	expectGuestPodsAreSentTo(443)
}
