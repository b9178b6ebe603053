package e2e

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const k3s = "distribution: k3s\nversion: v1.34.3+k3s1\n"

func TestBootK3sAndDeleteEveryPod(t *testing.T) {
	needGivenCluster(t, "k3s")
	t.Parallel()
	for name, spec := range map[string]string{
		"SQLite":        `datastore: {kine: {}}`,
		"ThreeReplicas": `controlPlane: {replicas: 3}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newNamespace(t).apply("demo", k3s+spec+`
manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: delivered, namespace: default}}]`)
			c.waitUp()
			w := c.writeWitness()
			eventually(t, "the manifest arrives", func() error {
				return w.guest.refresh(&corev1.ConfigMap{ObjectMeta: named("default", "delivered")})
			})
			c.deletePods("")
			w.expectKept()
		})
	}
}

func TestRunAgentPools(t *testing.T) {
	needGivenCluster(t, "a kubelet in a pod")
	t.Parallel()
	for name, distribution := range map[string]string{"k0s": "", "k3s": k3s} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := newNamespace(t)
			_, err := kubectl("label", "--overwrite", "namespace", ns.name, podSecurityLabel+"=privileged")
			must(t, err)
			ns.useInput(`policy: {allowAgents: true}`)
			const stable = `{name: stable, storage: {size: 2Gi}, nodeLabels: {pool: stable}}`
			c := ns.apply("demo", distribution+`agents: [`+stable+`, {name: burst, kind: Deployment, nodeLabels: {pool: burst}}]`)
			c.waitFor("AgentsReady", "Ready")
			guest := c.guest()
			node := waitForOnlyNode(t, guest, "stable")
			waitForOnlyNode(t, guest, "burst")

			c.deletePods("agent")
			if waitForOnlyNode(t, guest, "stable") != node {
				t.Error("the StatefulSet's pod came back as another Node")
			}
			waitForOnlyNode(t, guest, "burst") // the Node of the deleted pod is removed

			c.edit(`agents: [` + stable + `]`)
			eventually(t, "the removed pool's Node is gone", func() error {
				_, err := poolNodes(guest, "burst", 0)
				return err
			})
		})
	}
}

// The pool has no pod, and so needs no kubelet. The Nodes are as their pods would have left them.
func TestRemoveTheNodesOfPodsThatAreGone(t *testing.T) {
	needK0s(t)
	t.Parallel()
	ns := newNamespace(t)
	ns.useInput(`policy: {allowAgents: true}`)
	c := ns.apply("demo", `{datastore: {kine: {}}, agents: [{name: empty, replicas: 0}]}`)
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

func waitForOnlyNode(t *testing.T, guest *kube, pool string) (node types.UID) {
	t.Helper()
	eventually(t, "pool "+pool+" has one ready Node", func() error {
		nodes, err := poolNodes(guest, pool, 1)
		if err != nil {
			return err
		}
		node = nodes[0].UID
		return nodeReady(guest, nodes[0].Name)
	})
	return node
}
