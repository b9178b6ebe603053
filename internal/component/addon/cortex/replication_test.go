package cortex

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func withIngesters(n int) string {
	return fmt.Sprintf(`%s, components: {ingester: {replicas: %d}}`, onS3, n)
}

// settle gives the workloads the status that they have when all is well.
func settle(r result) result {
	for _, set := range every[*appsv1.StatefulSet](r.All()) {
		n := *set.Spec.Replicas
		set.Status = appsv1.StatefulSetStatus{Replicas: n, ReadyReplicas: n, UpdatedReplicas: n}
	}
	for _, deployment := range every[*appsv1.Deployment](r.All()) {
		n := *deployment.Spec.Replicas
		deployment.Status = appsv1.DeploymentStatus{Replicas: n, ReadyReplicas: n, UpdatedReplicas: n}
	}
	return r
}

// next builds the add-on for a number of ingesters while r is observed, and checks the result.
func (r result) next(why string, ingesters, wantPods, wantFactor int) result {
	r.t.Helper()
	got := scene{cortex: withIngesters(ingesters), observed: r.All()}.build(r.t)
	pods, factor := *got.ingesters().Spec.Replicas, tree.Get(got.config(), replicationKey)
	if int(pods) != wantPods || !tree.Equal(factor, wantFactor) {
		r.t.Fatalf("%s: got %d ingesters and factor %v; want %d and %d", why, pods, factor, wantPods, wantFactor)
	}
	return settle(got)
}

func (r result) ingesters() *appsv1.StatefulSet { return find[*appsv1.StatefulSet](r, ingester.role) }

func running(t *testing.T, ingesters int) result {
	t.Helper()
	return settle(scene{cortex: withIngesters(ingesters)}.build(t))
}

func TestANewClusterStartsWithItsFactor(t *testing.T) {
	for ingesters, want := range map[int]struct{ factor, quorum int32 }{1: {1, 1}, 2: {1, 2}, 3: {3, 2}, 10: {3, 9}} {
		r := running(t, ingesters)
		r.expectConfig(tree.Map{replicationKey: want.factor})
		if w := r.workload(ingester.role); int(w.Members) != ingesters || w.Quorum != want.quorum || !w.KeepClaims {
			t.Errorf("%d ingesters: %d members, quorum %d, claims kept: %t", ingesters, w.Members, w.Quorum, w.KeepClaims)
		}
	}
	chosen := scene{cortex: withIngesters(6) + `, config: {ingester: {lifecycler: {ring: {replication_factor: 5}}}}`}.build(t)
	chosen.expectConfig(tree.Map{replicationKey: 5})
	if len(chosen.Warnings) > 0 {
		t.Errorf("a factor that is honoured was reported: %q", chosen.Warnings)
	}
}

func TestTheFactorRisesAfterTheIngestersAreReady(t *testing.T) {
	r := running(t, 1).next("the pods come first", 3, 3, 1)
	r.ingesters().Status.ReadyReplicas = 2
	r = r.next("one is not ready", 3, 3, 1).next("all are ready", 3, 3, 3)
	r.ingesters().Status.ReadyReplicas = 0
	r.next("an outage lowers nothing", 3, 3, 3)
}

func TestTheFactorFallsBeforeTheIngestersGo(t *testing.T) {
	r := running(t, 3).next("the factor comes first", 1, 3, 1)
	find[*appsv1.Deployment](r, distributor.role).Status.UpdatedReplicas = 1
	r = r.next("a distributor still has the old factor", 1, 3, 1)
	find[*appsv1.Deployment](r, querier.role).Generation = 2
	r.next("the queriers' status is stale", 1, 3, 1).next("all have the new factor", 1, 1, 1)

	running(t, 5).next("the factor stays", 3, 3, 3)
}

func TestAScaleUpThatNeverCameCanBeUndone(t *testing.T) {
	r := running(t, 1).next("scaled up", 3, 3, 1)
	r.ingesters().Status.ReadyReplicas = 1
	r.next("scaled back", 1, 1, 1)
}

func TestAWakingClusterTakesItsFactorAtOnce(t *testing.T) {
	r := running(t, 1)
	r.ingesters().Spec.Replicas, r.ingesters().Status = new(int32(0)), appsv1.StatefulSetStatus{}
	r.next("woken with more ingesters", 3, 3, 3)
}

func TestTheFactorOutlivesItsConfigMap(t *testing.T) {
	r := running(t, 1)
	r.Objects = []manifest.Object{find[*corev1.Service](r, roleGossip)}
	r.next("the pods have it too", 3, 3, 1)
}
