package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"testing"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// withoutMetricsServer is the part of a spec that spares the processors a pod that a test has no use for.
// On k0s it needs withMachines beside it.
const withoutMetricsServer = `addons: {metricsServer: {enabled: false}}`

func metricsAPIService() *unstructured.Unstructured {
	return object("apiregistration.k8s.io/v1", "APIService", "", "v1beta1.metrics.k8s.io")
}

// expectNamespaceDeleted is for a guest that has metrics-server's objects, and no node to run its pod.
func (c *cluster) expectNamespaceDeleted(t *testing.T) {
	t.Helper()
	guest, deployment := c.guest(), "managed-cluster-metrics-server"
	if c.distribution == k0s {
		deployment = "metrics-server" // k0s applies its APIService first.
	}
	eventually(t, "the guest has metrics-server", func() error { return guest.refresh(object("apps/v1", "Deployment", "kube-system", deployment)) })
	eventually(t, "the metrics API is not registered", func() error { return guest.lacks(metricsAPIService()) })

	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "short-lived-"}}
	must(t, guest.Create(ctx, namespace))
	must(t, guest.Delete(ctx, namespace))
	eventually(t, "the namespace is gone", func() error { return guest.lacks(namespace) })
}

// expectTop waits until `kubectl top` shows that a node or a pod uses memory.
func (a *application) expectTop(t *testing.T, kind, name string) {
	t.Helper()
	usage := regexp.MustCompile(`(?m)^` + name + ` +\d+m +(\d+% +)?[1-9]\d*Mi`)
	a.wait(t, "kubectl top shows "+name, func() error {
		table, err := a.kubectl("", "top", kind)
		if err == nil && !usage.MatchString(table) {
			err = errors.New(table)
		}
		return err
	})
}

// expectMetrics checks the way from the kubelets to kubectl and to an autoscaler. The machines and their pods
// have no cgroups of their own, so a kubelet reports the usage of a cgroup that they all share.
func (a *application) expectMetrics(t *testing.T) {
	t.Helper()
	for _, pod := range []corev1.Pod{a.back, a.front} {
		a.expectTop(t, "nodes", pod.Spec.NodeName)
		a.expectTop(t, "pods", pod.Name)
	}

	_, err := a.kubectl(`apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: back}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: back}
  maxReplicas: 1
  metrics: [{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}]`, "apply", "--filename=-")
	must(t, err)
	autoscaler := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: named("default", "back")}
	a.wait(t, "the autoscaler reads a value", func() error {
		if err := a.guest.refresh(autoscaler); err != nil {
			return err
		}
		for _, metric := range autoscaler.Status.CurrentMetrics {
			if metric.Resource != nil && metric.Resource.Current.AverageValue != nil && metric.Resource.Current.AverageValue.Sign() > 0 {
				return nil
			}
		}
		return fmt.Errorf("its conditions are %v", autoscaler.Status.Conditions)
	})
	must(t, a.guest.Delete(ctx, autoscaler))
}

// drainMetricsServer leaves metrics-server with no node to run on, as when a pool scales to zero.
func (a *application) drainMetricsServer(t *testing.T) {
	t.Helper()
	_, err := a.kubectl("", "cordon", "--selector="+corev1.LabelHostname)
	must(t, err)
	for _, label := range []string{"app.kubernetes.io/component", "k8s-app"} {
		_, err = a.kubectl("", "delete", "pods", "--namespace=kube-system", "--wait=false", "--selector="+label+"=metrics-server")
		must(t, err)
	}
}
