package e2e

import (
	"errors"
	"fmt"
	"net"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

func TestRunAnApplicationOnTwoK0sMachines(t *testing.T) {
	needMachines(t)
	t.Parallel()
	ns := newK0sNamespace(t)
	ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`) // an emulated node serves no node port
	c := ns.apply("demo", `{endpoint: {type: NodePort}, join: {}}`)
	c.waitUp()
	c.step(t, "NoNodeYet", func(t *testing.T, c *cluster) { c.expectNamespaceDeleted(t) })
	c.startMachines(t, "machine-1", "machine-2")
	app := c.deploy(t, corev1.LabelHostname+": machine-1", corev1.LabelHostname+": machine-2", eventually)

	c.step(t, "OneReplica", func(t *testing.T, _ *cluster) {
		app.waitServing(t)
		app.expectOnTwoNodes(t)
		app.expectKubectlWorks(t)
	})
	c.step(t, "IssuerDiscovery", func(t *testing.T, _ *cluster) { app.expectIssuerDiscoveryWorks(t) })
	c.step(t, "Metrics", func(t *testing.T, _ *cluster) { app.expectMetrics(t) })
	c.step(t, "Aperture", func(t *testing.T, c *cluster) { runAperture(t, c, app) })
	c.step(t, "Restart", func(t *testing.T, c *cluster) {
		app.expectUndisturbedByNewLeader(t, func() {
			c.deletePods("")
			c.waitUp()
		})
	})
	c.step(t, "Hibernate", func(t *testing.T, c *cluster) {
		app.expectUndisturbedByNewLeader(t, func() {
			c.edit(`{hibernate: true}`)
			c.waitStopped()
			// The outage is longer than DNS answers are cached, and longer than a Node may be silent before it counts as lost.
			time.Sleep(70 * time.Second)
			c.edit(`{hibernate: false}`)
			c.waitUp()
		})
	})
	everyReplicaWorks := func(t *testing.T, c *cluster) {
		eventually(t, "each replica reaches the nodes", func() error { return app.readLogThroughEach(c, 3) })
		c.waitUp()
	}
	c.step(t, "ThreeReplicas", func(t *testing.T, c *cluster) {
		app.expectUndisturbedBy(t, func() {
			c.edit(`{controlPlane: {replicas: 3}}`)
			everyReplicaWorks(t, c)
		})
		app.expectTop(t, "nodes", "machine-1")
	})
	c.step(t, "AnotherLeader", func(t *testing.T, c *cluster) {
		app.expectUndisturbedByNewLeader(t, func() {
			first := c.pods("control-plane")[0] // It has led since the wake.
			must(t, host.Delete(ctx, &first))
			eventually(t, first.Name+" is replaced", func() error {
				next := first.DeepCopy()
				if err := host.refresh(next); err != nil || next.UID != first.UID {
					return err
				}
				return errors.New("the old pod is still there")
			})
			everyReplicaWorks(t, c)
		})
	})
	c.step(t, "NoNodeLeft", func(t *testing.T, c *cluster) {
		app.drainMetricsServer(t)
		c.expectNamespaceDeleted(t)
	})
}

// expectServingThrough fails the test if, between the start of the event and kubectl's working again after it,
// a request fails or one of the application's pods restarts.
func (a *application) expectServingThrough(t *testing.T, event func()) {
	t.Helper()
	stop := keepRequesting(t, a.request)
	event()
	a.expectKubectlWorks(t)
	stop()
	for _, before := range []corev1.Pod{a.back, a.front} {
		after := corev1.Pod{ObjectMeta: named(before.Namespace, before.Name)}
		must(t, a.guest.refresh(&after))
		if !podReady(after) || restarts(after) != restarts(before) {
			t.Errorf("%s is ready: %t, after %d restarts", after.Name, podReady(after), restarts(after))
		}
	}
}

// readLogThroughEach goes around the Service, which might choose the same replica every time.
func (a *application) readLogThroughEach(c *cluster, replicas int) error {
	pods := c.pods("control-plane")
	if len(pods) != replicas {
		return fmt.Errorf("there are %d replicas", len(pods))
	}
	var errs []error
	for _, pod := range pods {
		if !podReady(pod) {
			return fmt.Errorf("%s is not ready", pod.Name)
		}
		errs = append(errs, says("serving as")(a.kubectl("", "logs", a.back.Name,
			"--server=https://"+net.JoinHostPort(pod.Status.PodIP, "6443"), "--tls-server-name=kubernetes")))
	}
	return errors.Join(errs...)
}
