package addon

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// DaemonSet builds a DaemonSet for the role in meta's labels. It replaces one pod at a time.
func DaemonSet(c *cluster.Cluster, meta, podMeta metav1.ObjectMeta, pod corev1.PodSpec) *appsv1.DaemonSet {
	return &appsv1.DaemonSet{
		ObjectMeta: meta,
		Spec: appsv1.DaemonSetSpec{
			Selector: podspec.Select(c.Selector(cluster.RoleOf(&meta))),
			UpdateStrategy: appsv1.DaemonSetUpdateStrategy{
				Type:          appsv1.RollingUpdateDaemonSetStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDaemonSet{MaxUnavailable: new(intstr.FromInt32(1))},
			},
			Template: corev1.PodTemplateSpec{ObjectMeta: podMeta, Spec: pod},
		},
	}
}

// Deployment builds a Deployment for the role in meta's labels.
func Deployment(c *cluster.Cluster, meta metav1.ObjectMeta, replicas int32, strategy appsv1.DeploymentStrategy, pod corev1.PodTemplateSpec) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: meta,
		Spec: appsv1.DeploymentSpec{
			Replicas: &replicas,
			Selector: podspec.Select(c.Selector(cluster.RoleOf(&meta))),
			Strategy: strategy,
			Template: pod,
		},
	}
}

// Headless builds a headless Service for the pods that a selector matches, whether or not they are ready.
func Headless(c *cluster.Cluster, component, role string, selector map[string]string, ports ...corev1.ServicePort) *corev1.Service {
	service := podspec.Headless(c, component, role, ports...)
	service.Spec.Selector = selector
	return service
}
