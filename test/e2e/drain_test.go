package e2e

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// drainAPoolThatIsRemoved plays the kubelet of a pool's one pod, which a gate keeps from ever starting.
// The cluster must have just one pool, named empty.
func drainAPoolThatIsRemoved(t *testing.T, c *cluster) {
	const pool = `agents: [{name: empty, replicas: 1, image: example.com/node, podTemplate: {spec: {schedulingGates: [{name: example.com/never}]}}}]`
	_, err := kubectl("label", "--overwrite", "namespace", c.namespace.name, podSecurityLabel+"=privileged")
	must(t, err)
	guest, agents := c.guest(), &appsv1.StatefulSet{ObjectMeta: named(c.namespace.name, c.statefulSet("agent").Name)}
	hasItsPod := func() error {
		if err := host.refresh(agents); err != nil || agents.Status.Replicas != 1 {
			return errors.Join(fmt.Errorf("the pool has %d pods", agents.Status.Replicas), err)
		}
		return nil
	}
	c.edit(pool)
	eventually(t, "the pool has its pod", hasItsPod)

	node := keepNodeReady(t, guest, agents.Name+"-0", "empty")
	web := &corev1.Pod{ObjectMeta: named("default", "web"), Spec: corev1.PodSpec{
		NodeName: node.Name, TerminationGracePeriodSeconds: new(int64(0)), Containers: []corev1.Container{{Name: "main", Image: "example.com/web"}},
	}}
	web.Labels = map[string]string{"app": "web"}
	pdb := &policyv1.PodDisruptionBudget{ObjectMeta: named("default", "web"), Spec: policyv1.PodDisruptionBudgetSpec{
		MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: web.Labels},
	}}
	must(t, errors.Join(guest.Create(ctx, web), guest.Create(ctx, pdb)))
	must(t, guest.Status().Patch(ctx, web, client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}`))))
	isCordoned := func(want bool) error {
		now := &corev1.Node{ObjectMeta: named("", node.Name)}
		if err := guest.refresh(now); err != nil || now.Spec.Unschedulable != want {
			return errors.Join(fmt.Errorf("the Node is unschedulable: %t", now.Spec.Unschedulable), err)
		}
		return nil
	}

	c.edit(`agents: null`)
	c.waitForComplaint("The disruption budget web needs 1 healthy pods")
	must(t, errors.Join(isCordoned(true), hasItsPod(), guest.refresh(web)))

	c.edit(pool)
	eventually(t, "the Node is uncordoned", func() error { return isCordoned(false) })
	must(t, guest.refresh(web))

	must(t, guest.Delete(ctx, pdb))
	c.edit(`agents: null`)
	eventually(t, "the pool is removed", func() error { return host.lacks(agents) })
	must(t, errors.Join(guest.lacks(web), isCordoned(true)))
}

// keepNodeReady registers a Node of a pool, and sends its heartbeats until the test ends.
func keepNodeReady(t *testing.T, guest *kube, name, pool string) *corev1.Node {
	node := &corev1.Node{ObjectMeta: named("", name)}
	node.Labels = map[string]string{"managedcluster.fn.crossplane.io/pool": pool}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	must(t, guest.Create(ctx, node))
	var beating sync.WaitGroup
	t.Cleanup(beating.Wait)
	beating.Go(func() {
		wait.UntilWithContext(t.Context(), func(ctx context.Context) {
			beat := fmt.Appendf(nil, `{"status":{"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":%q}]}}`, time.Now().Format(time.RFC3339))
			if err := guest.Status().Patch(ctx, node.DeepCopy(), client.RawPatch(types.MergePatchType, beat)); err != nil {
				t.Log("a heartbeat was lost:", err)
			}
		}, 5*time.Second)
	})
	return node
}
