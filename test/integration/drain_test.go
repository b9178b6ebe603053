package integration

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/nodes"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// No controller or kubelet runs, so the test writes the statuses, and an evicted pod stays Terminating.
func TestTheHelperDrainsNodesThroughTheEvictionAPI(t *testing.T) {
	guest, ctx := rig.StartHost(t), t.Context()
	helper := guest.HelperClient(t)
	for _, name := range []string{"pool-0", "pool-1", "pool-2"} {
		rig.Must(t, guest.Create(ctx, &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"pool": "p"}},
			Spec:       corev1.NodeSpec{Unschedulable: name == "pool-2"}, // by the guest's admin
			Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
		}))
	}
	run := func(namespace, name, node string, phase corev1.PodPhase, owners ...metav1.OwnerReference) {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{"app": name}, OwnerReferences: owners},
			Spec:       corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "main", Image: "image"}}},
		}
		rig.Must(t, guest.Create(ctx, pod))
		pod.Status = corev1.PodStatus{Phase: phase, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		rig.Must(t, guest.Status().Update(ctx, pod))
	}
	protect := func(namespace, app string) *policyv1.PodDisruptionBudget {
		pdb := &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: app},
			Spec:       policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}},
		}
		rig.Must(t, guest.Create(ctx, pdb))
		pdb.Status = policyv1.PodDisruptionBudgetStatus{ObservedGeneration: pdb.Generation, CurrentHealthy: 1, DesiredHealthy: 1, ExpectedPods: 1}
		rig.Must(t, guest.Status().Update(ctx, pdb))
		return pdb
	}
	run("kube-system", "dns", "pool-0", corev1.PodRunning)
	run("default", "web", "pool-1", corev1.PodRunning)
	run("default", "done", "pool-1", corev1.PodSucceeded)
	run("default", "daemon", "pool-1", corev1.PodRunning, metav1.OwnerReference{APIVersion: "apps/v1", Kind: "DaemonSet", Name: "d", UID: "1", Controller: new(true)})
	run("default", "worker", "pool-2", corev1.PodRunning)
	protect("kube-system", "dns")
	web := protect("default", "web")

	order := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: protocol.DrainNamespace, Name: protocol.DrainConfigMap}}
	rig.Must(t, guest.Create(ctx, order))
	var pools []protocol.Pool
	scaleTo := func(replicas int32, noAgentsLeft bool) {
		pools = []protocol.Pool{{Name: "p", StatefulSet: "pool", Replicas: replicas}}
		down := protocol.ScaleDown{Name: "pool", StatefulSet: true, Replicas: replicas}
		order.Data = map[string]string{protocol.DrainKey: tree.JSON(protocol.Drain{ID: "id", ScaleDowns: []protocol.ScaleDown{down}, NoAgentsLeft: noAgentsLeft})}
		rig.Must(t, guest.Update(ctx, order))
	}
	type state struct {
		Blocker           string
		Cordoned, Evicted []string
	}
	now := time.Now()
	step := func(what string, want state) {
		t.Helper()
		list, err := nodes.List(ctx, helper, "pool")
		rig.Must(t, err)
		report, err := nodes.Drain(ctx, helper, list, pools, now)
		rig.Must(t, err)
		got := state{Blocker: report.Blocker}
		var allNodes corev1.NodeList
		var allPods corev1.PodList
		rig.Must(t, guest.List(ctx, &allNodes))
		rig.Must(t, guest.List(ctx, &allPods))
		for _, node := range allNodes.Items {
			if node.Spec.Unschedulable {
				got.Cordoned = append(got.Cordoned, node.Name)
			}
		}
		for _, pod := range allPods.Items {
			if pod.DeletionTimestamp != nil {
				got.Evicted = append(got.Evicted, pod.Name)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || report.ID != "id" {
			t.Fatalf("%s, of the drain %q: -want +got:\n%s", what, report.ID, diff)
		}
	}
	last, two, all := []string{"pool-2"}, []string{"pool-1", "pool-2"}, []string{"pool-0", "pool-1", "pool-2"}
	worker := []string{"worker"}

	scaleTo(1, false)
	step("the first step", state{"Node pool-1 is being cordoned", two, nil})
	step("a PDB refuses", state{"pod default/web on Node pool-1 cannot be evicted: The disruption budget web needs 1 healthy pods and has 1 currently", two, worker})

	scaleTo(3, false)
	step("the pool has grown again", state{"", last, worker})

	scaleTo(1, false)
	rig.Must(t, guest.Delete(ctx, web))
	step("the pool shrinks again", state{"Node pool-1 is being cordoned", two, worker})
	step("the PDB is gone", state{"pod default/web on Node pool-1 is stopping", two, []string{"web", "worker"}})
	rig.Must(t, guest.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"}}, client.GracePeriodSeconds(0)))
	step("one pod has stopped", state{"pod default/worker on Node pool-2 is stopping", two, worker})
	now = time.Now().Add(2 * time.Minute)
	step("the other is stuck", state{"", two, worker})

	scaleTo(0, false)
	step("the pool is renamed", state{"Node pool-0 is being cordoned", all, worker})
	step("the new pool has no Node yet", state{"pod kube-system/dns on Node pool-0 cannot be evicted: The disruption budget dns needs 1 healthy pods and has 1 currently", all, worker})
	scaleTo(0, true)
	step("no node is to stay", state{"", all, worker})
}
