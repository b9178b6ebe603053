package rig

import (
	"fmt"
	"testing"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// makeHealthy writes the status that live's controller would write if all went well.
func (h *Host) makeHealthy(tb testing.TB, live *unstructured.Unstructured) {
	tb.Helper()
	if live.GetKind() == "Object" {
		h.putStatus(tb, "provider", live, h.deliveredStatus(tb, live))
	} else if status := healthyStatus(tb, live); status != nil {
		h.putStatus(tb, "kube-controller-manager", live, status)
	}
}

func healthyStatus(tb testing.TB, live *unstructured.Unstructured) any {
	tb.Helper()
	generation, created := live.GetGeneration(), live.GetCreationTimestamp()
	switch live.GetKind() {
	case "StatefulSet":
		n := *As[appsv1.StatefulSet](tb, live).Spec.Replicas
		revision := fmt.Sprintf("%s-%d", live.GetName(), generation)
		return &appsv1.StatefulSetStatus{
			ObservedGeneration: generation, CurrentRevision: revision, UpdateRevision: revision, CollisionCount: new(int32(0)),
			Replicas: n, ReadyReplicas: n, AvailableReplicas: n, CurrentReplicas: n, UpdatedReplicas: n,
		}
	case "Deployment":
		n := *As[appsv1.Deployment](tb, live).Spec.Replicas
		return &appsv1.DeploymentStatus{
			ObservedGeneration: generation, Replicas: n, ReadyReplicas: n, AvailableReplicas: n, UpdatedReplicas: n,
			Conditions: []appsv1.DeploymentCondition{
				{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue, Reason: "MinimumReplicasAvailable", LastUpdateTime: created, LastTransitionTime: created},
				{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: "NewReplicaSetAvailable", LastUpdateTime: created, LastTransitionTime: created},
			},
		}
	case "DaemonSet":
		const nodes = 2
		return &appsv1.DaemonSetStatus{
			ObservedGeneration: generation, DesiredNumberScheduled: nodes, CurrentNumberScheduled: nodes,
			UpdatedNumberScheduled: nodes, NumberReady: nodes, NumberAvailable: nodes,
		}
	case "PodDisruptionBudget":
		return &policyv1.PodDisruptionBudgetStatus{ObservedGeneration: generation, DisruptionsAllowed: 1, CurrentHealthy: 3, DesiredHealthy: 2, ExpectedPods: 3}
	case "PersistentVolumeClaim":
		spec := As[corev1.PersistentVolumeClaim](tb, live).Spec
		return &corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound, AccessModes: spec.AccessModes, Capacity: spec.Resources.Requests}
	case "Service":
		if As[corev1.Service](tb, live).Spec.Type == corev1.ServiceTypeLoadBalancer {
			return &corev1.ServiceStatus{LoadBalancer: corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{IP: "203.0.113.7"}}}}
		}
	}
	return nil
}

type objectStatus struct {
	AtProvider struct {
		Manifest map[string]any `json:"manifest"`
	} `json:"atProvider"`
	Conditions []xpv2.Condition `json:"conditions"`
}

// deliveredStatus mirrors the guest's live object, as provider-kubernetes does.
func (h *Host) deliveredStatus(tb testing.TB, object *unstructured.Unstructured) objectStatus {
	tb.Helper()
	guest := h.Rehearse(tb, Delivered(tb, object))
	// A dry run makes these anew each time, where a guest would keep them.
	created := object.GetCreationTimestamp()
	guest.SetUID(object.GetUID())
	guest.SetCreationTimestamp(created)
	managed := guest.GetManagedFields()
	for i := range managed {
		managed[i].Time = &created
	}
	guest.SetManagedFields(managed)
	if status := healthyStatus(tb, guest); status != nil {
		guest.Object["status"] = unstructuredOf(tb, status)
	}

	var status objectStatus
	status.AtProvider.Manifest = guest.Object
	for _, c := range []xpv2.Condition{xpv2.Available(), xpv2.ReconcileSuccess()} {
		c.LastTransitionTime, c.ObservedGeneration = created, object.GetGeneration()
		status.Conditions = append(status.Conditions, c)
	}
	return status
}

// Rehearse returns u as the API server would store it, and stores nothing but
// its namespace. The one server can so stand in for every guest.
func (h *Host) Rehearse(tb testing.TB, u *unstructured.Unstructured) *unstructured.Unstructured {
	tb.Helper()
	if u.GetNamespace() != "" {
		h.Namespace(tb, u.GetNamespace(), nil)
	}
	live, err := h.Put(tb, "rehearsal", u, client.DryRunAll)
	if err != nil {
		tb.Fatalf("%s %s: %v", u.GetKind(), u.GetName(), err)
	}
	return live
}

// Delivered returns the manifest of a provider-kubernetes Object.
func Delivered(tb testing.TB, object *unstructured.Unstructured) *unstructured.Unstructured {
	tb.Helper()
	manifest, _, err := unstructured.NestedMap(object.Object, "spec", "forProvider", "manifest")
	Must(tb, err)
	return &unstructured.Unstructured{Object: manifest}
}

// As converts u to its Go type.
func As[T any](tb testing.TB, u *unstructured.Unstructured) *T {
	tb.Helper()
	typed := new(T)
	Must(tb, runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, typed))
	return typed
}

func unstructuredOf(tb testing.TB, typed any) map[string]any {
	tb.Helper()
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	Must(tb, err)
	return fields
}
