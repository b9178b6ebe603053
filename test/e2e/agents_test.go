package e2e

import (
	"fmt"
	"testing"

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
