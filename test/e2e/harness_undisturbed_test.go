package e2e

import (
	"errors"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// expectUndisturbedBy fails the test if, between the start of the event and kubectl's working again after it,
// a single request fails, or any pod of the guest restarts, is replaced or is about to be.
func (a *application) expectUndisturbedBy(t *testing.T, event func()) {
	t.Helper()
	var before inventory
	a.wait(t, "the guest's pods have settled", func() (err error) {
		before, err = settledPods(a.guest)
		return err
	})
	stop := keepRequestingWithoutRetry(t, a.request)
	event()
	a.expectKubectlWorks(t)
	var after inventory
	a.wait(t, "the guest's pods have settled", func() (err error) {
		after, err = settledPods(a.guest)
		return err
	})
	stop()
	if err := after.same(before); err != nil {
		t.Errorf("the guest's pods were disturbed: %v", err)
	}
}

// expectUndisturbedByNewLeader is expectUndisturbedBy for an event after which another k0s process leads. That
// process applies its own manifests, which may be well after the cluster is ready, so the check waits for it.
func (a *application) expectUndisturbedByNewLeader(t *testing.T, event func()) {
	t.Helper()
	const checksum, stale = "k0s.k0sproject.io/stack-checksum", "stale"
	var sets appsv1.DaemonSetList
	a.expectUndisturbedBy(t, func() {
		// k0s corrects this annotation when it next applies a DaemonSet, and the annotation restarts no pod.
		must(t, a.guest.List(ctx, &sets, client.InNamespace("kube-system")))
		if len(sets.Items) != 3 {
			t.Fatalf("the guest has %d DaemonSets; want kube-proxy, kube-router and konnectivity-agent", len(sets.Items))
		}
		patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, checksum, stale))
		for _, set := range sets.Items {
			must(t, a.guest.Patch(ctx, &set, patch))
		}
		event()
		for _, set := range sets.Items {
			a.wait(t, "k0s has applied "+set.Name, func() error {
				if err := a.guest.refresh(&set); err != nil || set.Annotations[checksum] != stale {
					return err
				}
				return errors.New("it still has the stale checksum")
			})
		}
	})
}

// settledPods lists the guest's pods and the generations of its DaemonSets. It returns an error
// while a pod is not ready, or a workload has yet to replace one.
func settledPods(guest *kube) (inventory, error) {
	var (
		sets        appsv1.DaemonSetList
		deployments appsv1.DeploymentList
		pods        corev1.PodList
	)
	errs := []error{guest.List(ctx, &sets), guest.List(ctx, &deployments), guest.List(ctx, &pods)}
	found := inventory{}
	for _, set := range sets.Items {
		found["DaemonSet/"+set.Name] = fmt.Sprint("generation ", set.Generation)
		if s := set.Status; s.ObservedGeneration != set.Generation || s.UpdatedNumberScheduled != s.DesiredNumberScheduled {
			errs = append(errs, fmt.Errorf("%s is rolling", set.Name))
		}
	}
	for _, deployment := range deployments.Items {
		want := *deployment.Spec.Replicas
		if s := deployment.Status; s.ObservedGeneration != deployment.Generation || s.UpdatedReplicas != want || s.Replicas != want {
			errs = append(errs, fmt.Errorf("%s is rolling", deployment.Name))
		}
	}
	for _, pod := range pods.Items {
		found["Pod/"+pod.Name] = fmt.Sprintf("%s, %d restarts", pod.UID, restarts(pod))
		if !podReady(pod) || pod.DeletionTimestamp != nil {
			errs = append(errs, fmt.Errorf("%s is not ready", pod.Name))
		}
	}
	return found, errors.Join(errs...)
}
