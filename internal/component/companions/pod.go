package companions

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	volumeKubeconfig = "guest-kubeconfig"
	volumeTemporary  = "tmp"
)

// deployment builds the Deployment over which the podTemplate is merged. A pod normally stays until
// its replacement is ready, so that a mistake in the Input leaves it running. If the keys that it
// has read are being retired, it goes at once, because the rotation waits for that.
func deployment(c *cluster.Cluster, each companion, retiresKeys bool) *appsv1.Deployment {
	meta := c.Meta(cluster.ComponentCompanion, each.role())
	pod := corev1.PodSpec{
		AutomountServiceAccountToken: new(len(each.hostRules) > 0),
		EnableServiceLinks:           new(false),
		SecurityContext:              podspec.RestrictedPod(),
		Affinity:                     podspec.Spread(c.Selector(each.role())),
		InitContainers:               defaultsFor(each.written.InitContainers),
		Containers:                   defaultsFor(append([]corev1.Container{{Name: podspec.Main}}, each.written.Containers...)),
		Volumes:                      []corev1.Volume{podspec.KeysVolume(c, volumeKubeconfig, each.role()), podspec.EmptyDir(volumeTemporary)},
	}
	if len(each.hostRules) > 0 {
		pod.ServiceAccountName = meta.Name
	}
	pace := appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(1)), MaxUnavailable: new(intstr.FromInt32(0))}
	if retiresKeys {
		pace.MaxUnavailable = new(intstr.FromString("100%"))
	}
	strategy := appsv1.DeploymentStrategy{Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &pace}
	// A program reads the server's address from its kubeconfig only as it starts.
	deployment := addon.Deployment(c, meta, each.replicas, strategy, corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(meta, c.InternalAddress().URL()), Spec: pod})
	// Without a probe, a pod is ready until its program exits, as it would at a wrong flag.
	deployment.Spec.MinReadySeconds = 10
	return deployment
}

// defaultsFor returns what each of some containers has unless the podTemplate says otherwise.
func defaultsFor(written []corev1.Container) []corev1.Container {
	var containers []corev1.Container
	for _, container := range written {
		if container.Name == "" || slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Name == container.Name }) {
			continue
		}
		resources := podspec.Requests("10m", "64Mi")
		for name, limit := range container.Resources.Limits {
			if request, isSet := resources.Requests[name]; isSet && request.Cmp(limit) > 0 {
				resources.Requests[name] = limit
			}
		}
		containers = append(containers, corev1.Container{
			Name:            container.Name,
			Env:             []corev1.EnvVar{podspec.Env("KUBECONFIG", kubeconfigPath)},
			Resources:       resources,
			SecurityContext: podspec.RestrictedContainer(),
			VolumeMounts:    []corev1.VolumeMount{podspec.ReadOnly(volumeKubeconfig, kubeconfigDir), podspec.Mount(volumeTemporary, "/tmp")},
		})
	}
	return containers
}
