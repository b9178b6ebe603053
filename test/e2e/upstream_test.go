package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// One guest and its two machines go through all of these steps, and its application never restarts.
func TestLiveTheWholeLifeOfAnUpstreamGuest(t *testing.T) {
	needMachines(t)
	largeAndParallel(t)
	ns := newNamespaceFor(t, upstream)
	ns.createSnapshotClaim()
	ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`) // an emulated node serves no node port
	const lasting = `controlPlane: {replicas: 3, config: {kubelet: {maxPods: 77}}}, endpoint: {type: NodePort}`
	c := ns.apply("demo", `{version: `+firstUpstream()+`, join: {}, datastore: {etcd: {members: 1}, `+snapshotsByHand()+`}, `+lasting+`}`)
	c.waitUp()
	c.step(t, "NoNodeYet", func(t *testing.T, c *cluster) { c.expectNamespaceDeleted(t) })
	c.startMachines(t, "machine-1")
	// The second machine has labels and taints, which change the join command.
	c.edit(`{join: {nodeLabels: {rack: a1}, nodeTaints: ["example.com/new=true:PreferNoSchedule"]}}`)
	eventually(t, "the command has the label", func() error { return says("rack=a1")(string(c.secret("join").Data["command"]), nil) })
	c.startMachines(t, "machine-2")
	app := c.deploy(t, corev1.LabelHostname+": machine-1", "rack: a1", eventually)

	c.step(t, "Application", func(t *testing.T, c *cluster) {
		app.waitServing(t)
		app.expectOnTwoNodes(t)
		app.expectKubectlWorks(t)
		eventually(t, "each replica reaches the nodes", func() error { return app.readLogThroughEach(c, 3) })
		c.waitFor("NodesReachable", "Ready")

		node := &corev1.Node{ObjectMeta: named("", "machine-2")}
		must(t, app.guest.refresh(node))
		taint := corev1.Taint{Key: "example.com/new", Value: "true", Effect: corev1.TaintEffectPreferNoSchedule}
		if !slices.Contains(node.Spec.Taints, taint) || node.Status.Capacity.Pods().Value() != 77 {
			t.Errorf("the Node has the taints %v and room for %s pods", node.Spec.Taints, node.Status.Capacity.Pods())
		}
	})
	c.step(t, "IssuerDiscovery", func(t *testing.T, _ *cluster) { app.expectIssuerDiscoveryWorks(t) })
	c.step(t, "Webhook", func(t *testing.T, c *cluster) {
		app.expectWebhookWorks(t)
		c.expectWebhookWorksOnANewReplica(t, app)
	})
	c.step(t, "NetworkPolicy", func(t *testing.T, _ *cluster) { app.expectNetworkPolicyWorks(t) })
	c.step(t, "Metrics", func(t *testing.T, _ *cluster) { app.expectMetrics(t) })

	c.step(t, "Upgrade", func(t *testing.T, c *cluster) {
		needUpgrade(t)
		app.expectServingThrough(t, func() {
			stop := keepWriting(t, app.guest)
			c.edit(`{version: ` + upstream.version + `}`)
			for _, replica := range []string{"-2", "-1", "-0"} {
				eventually(t, "replica "+replica[1:]+" is upgraded", func() error {
					_ = c.proxyFollows(app.guest, upstream.version) // It fails the test if kube-proxy is ahead.
					if !slices.ContainsFunc(c.pods("control-plane"), func(p corev1.Pod) bool { return strings.HasSuffix(p.Name, replica) && runs(p, upstream.version) }) {
						return errors.New(describeConditions(c.get()))
					}
					return nil
				})
			}
			eventually(t, "kube-proxy follows the last replica", func() error { return c.proxyFollows(app.guest, upstream.version) })
			c.waitUp()
			stop()
		})
		if version, err := app.guest.clientset.Discovery().ServerVersion(); err != nil || version.GitVersion != upstream.version {
			t.Errorf("the guest is %v (%v)", version, err)
		}
	})

	c.step(t, "Hibernate", func(t *testing.T, c *cluster) {
		app.expectServingThrough(t, func() {
			c.edit(`{hibernate: true, controlPlane: {replicas: 1}}`)
			c.waitStopped()
			c.edit(`{hibernate: false}`)
			c.waitUp()
		})
	})

	c.step(t, "Restore", func(t *testing.T, c *cluster) {
		w, endpoint := c.writeWitness(), c.status("endpoint")
		c.backUpNow("whole")
		app.expectServingThrough(t, func() {
			c.delete(metav1.DeletePropagationBackground)
			c.waitEmpty("PersistentVolumeClaim/snapshots")
			c.apply("demo", `{endpoint: {type: NodePort}, datastore: {restore: {claimName: snapshots}}}`)
			c.waitFor("NodesReachable", "Ready")
		})
		if got := c.status("endpoint"); got != endpoint {
			t.Errorf("the endpoint moved from %s to %s", endpoint, got)
		}
		w.expectKept()
		app.expectNewPodsOnEveryNode(t)
		app.expectTop(t, "nodes", "machine-1")
	})

	c.step(t, "NoNodeLeft", func(t *testing.T, c *cluster) {
		app.drainMetricsServer(t)
		c.expectNamespaceDeleted(t)
	})
}

func runs(replica corev1.Pod, version string) bool {
	return slices.ContainsFunc(replica.Spec.Containers, func(c corev1.Container) bool { return c.Name == "main" && strings.HasSuffix(c.Image, version) })
}

// proxyFollows returns nil once kube-proxy runs the version, and fails the test if
// it is told to while an API server is older.
func (c *cluster) proxyFollows(guest *kube, version string) error {
	proxy := &appsv1.DaemonSet{ObjectMeta: named("kube-system", "kube-proxy")}
	if err := guest.refresh(proxy); err != nil {
		return err
	}
	if image := proxy.Spec.Template.Spec.Containers[0].Image; !strings.HasSuffix(image, version) {
		return errors.New("it has " + image)
	}
	for _, pod := range c.pods("control-plane") {
		if !runs(pod, version) {
			c.t.Fatalf("kube-proxy is of %s while %s is older", version, pod.Name)
		}
	}
	if s := proxy.Status; s.ObservedGeneration != proxy.Generation || s.UpdatedNumberScheduled != s.DesiredNumberScheduled || s.NumberUnavailable > 0 {
		return fmt.Errorf("its status is %+v", s)
	}
	return nil
}

// keepWriting creates ConfigMaps, and retries nothing. The function that it returns stops it,
// reports the longest time without an acknowledged write, and fails the test if one of those is lost.
func keepWriting(t *testing.T, guest *kube) (stop func()) {
	labels := client.MatchingLabels{"written": "meanwhile"}
	var (
		acknowledged []string
		refused      int
		longest      time.Duration
		last         = time.Now()
	)
	stopWrites := keepRequesting(t, func() error {
		written := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "written-", Labels: labels}}
		if guest.Create(ctx, written) == nil {
			acknowledged, longest, last = append(acknowledged, written.Name), max(longest, time.Since(last)), time.Now()
		} else {
			refused++
		}
		return nil
	})
	return func() {
		t.Helper()
		stopWrites()
		t.Logf("%d writes were acknowledged and %d failed; the longest gap was %s", len(acknowledged), refused, max(longest, time.Since(last)).Round(time.Millisecond))
		var stored corev1.ConfigMapList
		must(t, guest.List(ctx, &stored, labels))
		lost := slices.DeleteFunc(slices.Clone(acknowledged), func(name string) bool {
			return slices.ContainsFunc(stored.Items, func(c corev1.ConfigMap) bool { return c.Name == name })
		})
		if len(acknowledged) == 0 || len(lost) > 0 {
			t.Errorf("of %d acknowledged writes, these are lost: %q", len(acknowledged), lost)
		}
	}
}
