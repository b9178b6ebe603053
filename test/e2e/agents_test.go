package e2e

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestRunK0sAgentPools(t *testing.T) {
	needK0s(t)
	needEmulation(t)
	addEmulatedNode(t, k0s)
	ns := newK0sNamespace(t)
	ns.createSecret("mirror", map[string]string{"mirror.toml": `
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
endpoint = ["http://10.200.0.1:5000"]`})
	// Container metrics and the system's images are turned off, because an emulated processor is too slow for them.
	const pool = `args: [--kubelet-extra-args=--housekeeping-interval=10m], podTemplate: {spec: {
  containers: [{name: main, volumeMounts: [
    {name: mirror, mountPath: /etc/k0s/containerd.d/mirror.toml, subPath: mirror.toml},
    {name: images, mountPath: /var/lib/k0s/containerd}]}],
  volumes: [{name: mirror, secret: {secretName: mirror}}, {name: images, hostPath: {path: /images/%d}}]}}`
	runAgentPools(t, ns, "controlPlane: {"+ns.withMachines()+"}\n", fmt.Sprintf(pool, 1), fmt.Sprintf(pool, 2))
}

func TestRunUpstreamAgentPools(t *testing.T) {
	needEmulation(t)
	addEmulatedNode(t, upstream)
	const pool = `image: example.com/e2e/node, args: [--housekeeping-interval=10m], podTemplate: {spec: {
  containers: [{name: main, volumeMounts: [{name: images, mountPath: /var/lib/node/containerd}]}],
  volumes: [{name: images, hostPath: {path: /images/%d}}]}}`
	runAgentPools(t, newNamespaceFor(t, upstream), withoutMetricsServer+"\n", fmt.Sprintf(pool, 1), fmt.Sprintf(pool, 2))
}

// runAgentPools adds its arguments to the specs of the cluster and of its two pools.
func runAgentPools(t *testing.T, ns *namespace, toCluster, toStable, toBurst string) {
	ns.allowAgents()
	pools := func(replicas int) string {
		return fmt.Sprintf(`agents:
- {name: stable, replicas: %[1]d, storage: {size: 2Gi}, nodeLabels: {pool: stable}, %[2]s}
- {name: burst, replicas: %[1]d, kind: Deployment, nodeLabels: {pool: burst}, %[3]s}`, replicas, toStable, toBurst)
	}
	c := ns.apply("demo", toCluster+pools(1))
	c.waitFor("ControlPlaneReady")
	guest := c.guest()
	describeOnFailure(t, guest)

	var stable corev1.Node
	c.step(t, "Join", func(t *testing.T, c *cluster) {
		stable = waitForOnlyNode(t, guest, "stable")
		waitForOnlyNode(t, guest, "burst")
		slowly(t, "the cluster is ready", func() error { return isTrue(c.get(), "AgentsReady", "Ready") })
	})

	app := c.deploy(t, "pool: stable", "pool: burst", slowly)
	app.agentsIn = ns.name
	expectApplication := func(t *testing.T, _ *cluster) { app.expectWorking(t) }
	c.step(t, "Application", expectApplication)

	c.step(t, "ReplaceAStatefulSetsPod", func(t *testing.T, _ *cluster) {
		must(t, host.Delete(ctx, &corev1.Pod{ObjectMeta: named(ns.name, stable.Name)}))
		slowly(t, "the Node has its new pod's address", func() error {
			pod, node := &corev1.Pod{ObjectMeta: named(ns.name, stable.Name)}, &corev1.Node{ObjectMeta: named("", stable.Name)}
			if err := errors.Join(host.refresh(pod), guest.refresh(node)); err != nil {
				return err
			}
			if now := internalIP(*node); now == internalIP(stable) || now != pod.Status.PodIP {
				return fmt.Errorf("it had %s and has %s, and the pod has %q", internalIP(stable), now, pod.Status.PodIP)
			}
			return nil
		})
		if waitForOnlyNode(t, guest, "stable").UID != stable.UID {
			t.Error("the pod came back as another Node")
		}
	})
	c.step(t, "ApplicationAtTheNewAddress", expectApplication)

	c.step(t, "BehindALoadBalancerThatRefusesThem", func(t *testing.T, c *cluster) {
		needPrivateHost(t, "lets a test assign a load balancer's address")
		const address = "10.200.1.11"
		c.edit(`{endpoint: {type: LoadBalancer, loadBalancerSourceRanges: [10.200.0.1/32]}}`)
		c.setLoadBalancerAddress(address)
		c.waitForLoadBalancerEndpoint(address)
		slowly(t, "the guest's pods dial the load balancer", func() error { return tunnelsDial(guest, address) })
		expectApplication(t, c)
	})

	c.step(t, "ScaleDown", func(t *testing.T, c *cluster) {
		c.edit(pools(0))
		slowly(t, "no Node is left", func() error {
			_, stableErr := poolNodes(guest, "stable", 0)
			_, burstErr := poolNodes(guest, "burst", 0)
			return errors.Join(stableErr, burstErr)
		})
	})
}

// tunnelsDial returns nil if the guest's own Service and both of konnectivity's agents, which are ready, have the address.
func tunnelsDial(guest *kube, address string) error {
	var tunnels corev1.PodList
	var found discoveryv1.EndpointSliceList
	if err := errors.Join(
		guest.List(ctx, &found, client.InNamespace("default"), client.MatchingLabels{discoveryv1.LabelServiceName: "kubernetes"}),
		guest.List(ctx, &tunnels, client.MatchingLabels{"k8s-app": "konnectivity-agent"}),
	); err != nil {
		return err
	}
	if len(found.Items) != 1 {
		return fmt.Errorf("the Service has %d EndpointSlices", len(found.Items))
	}
	api := found.Items[0]
	if len(api.Endpoints) != 1 || api.Endpoints[0].Addresses[0] != address || len(tunnels.Items) != 2 {
		return fmt.Errorf("there are %d tunnels, and the Service leads to %v", len(tunnels.Items), api.Endpoints)
	}
	for _, pod := range tunnels.Items {
		if args := pod.Spec.Containers[0].Args; !podReady(pod) || !slices.Contains(args, "--proxy-server-host="+address) {
			return fmt.Errorf("%s is ready: %t, with %q", pod.Name, podReady(pod), args)
		}
	}
	return nil
}

func internalIP(node corev1.Node) string {
	for _, address := range node.Status.Addresses {
		if address.Type == corev1.NodeInternalIP {
			return address.Address
		}
	}
	return ""
}

// The pool has no pod, and so needs no kubelet. The Nodes are as their pods would have left them.
func TestRemoveTheNodesOfPodsThatAreGone(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.useInput(`policy: {allowAgents: true}`)
	c := ns.apply("demo", `{datastore: {kine: {}}, agents: [{name: empty, replicas: 0, image: example.com/node}]}`)
	c.waitUp()
	guest := c.guest()
	leave := func(name, pool string) *corev1.Node {
		node := &corev1.Node{ObjectMeta: named("", name)}
		if pool != "" {
			node.Labels = map[string]string{"managedcluster.fn.crossplane.io/pool": pool}
		}
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionUnknown}}
		must(t, guest.Create(ctx, node))
		return node
	}
	machine := leave("machine", "")
	scaledDown, removed := leave(c.statefulSet("agent").Name+"-0", "empty"), leave("removed-0", "removed")
	eventually(t, "the pools' Nodes are removed", func() error { return errors.Join(guest.lacks(scaledDown), guest.lacks(removed)) })
	must(t, guest.refresh(machine))
	c.step(t, "DrainAPoolThatIsRemoved", drainAPoolThatIsRemoved)

	if c.distribution != k0s {
		return
	}
	// Agents' pods can't resolve the host's names, so they are sent to the Service's address.
	service := &corev1.Service{ObjectMeta: c.publicName("api")}
	tunnel := &appsv1.DaemonSet{ObjectMeta: named("kube-system", "konnectivity-agent")}
	must(t, errors.Join(host.refresh(service), guest.refresh(tunnel)))
	if args := tunnel.Spec.Template.Spec.Containers[0].Args; !slices.Contains(args, "--proxy-server-host="+service.Spec.ClusterIP) {
		t.Errorf("konnectivity's agents have the arguments %q; want the address %s", args, service.Spec.ClusterIP)
	}
}

func poolNodes(guest *kube, pool string, want int) ([]corev1.Node, error) {
	var nodes corev1.NodeList
	if err := guest.List(ctx, &nodes, client.MatchingLabels{"pool": pool}); err != nil {
		return nil, err
	}
	if len(nodes.Items) != want {
		return nil, fmt.Errorf("pool %s has %d Nodes; want %d", pool, len(nodes.Items), want)
	}
	return nodes.Items, nil
}

func waitForOnlyNode(t *testing.T, guest *kube, pool string) (node corev1.Node) {
	t.Helper()
	slowly(t, "pool "+pool+" has one ready Node", func() error {
		nodes, err := poolNodes(guest, pool, 1)
		if err != nil {
			return err
		}
		node = nodes[0]
		return nodeReady(guest, nodes[0].Name)
	})
	return node
}
