package kubernetes

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const systemNamespace = metav1.NamespaceSystem

func inSystem(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: systemNamespace}
}

func app(name string) map[string]string { return map[string]string{"k8s-app": name} }

// onEveryNode builds a DaemonSet and its ServiceAccount. The pods use the node's network, so they run
// before Services or a network plugin work. They restart when config changes.
func onEveryNode(name string, address cluster.Address, pod corev1.PodSpec, config ...string) []manifest.Object {
	pod.ServiceAccountName = name
	pod.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	pod.Containers[0].Env = append(pod.Containers[0].Env,
		podspec.FieldEnv("NODE_NAME", "spec.nodeName"),
		podspec.Env("KUBERNETES_SERVICE_HOST", address.Host),
		podspec.Env("KUBERNETES_SERVICE_PORT", strconv.Itoa(int(address.APIPort))),
	)
	return []manifest.Object{&corev1.ServiceAccount{ObjectMeta: inSystem(name)}, daemonSet(name, pod, config...)}
}

// daemonSet builds a DaemonSet whose pods use the node's network.
func daemonSet(name string, pod corev1.PodSpec, config ...string) *appsv1.DaemonSet {
	pod.HostNetwork = true
	pod.PriorityClassName = "system-node-critical"
	pod.NodeSelector = map[string]string{corev1.LabelOSStable: "linux"}
	meta := inSystem(name)
	meta.Labels = app(name)
	return &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{
		Selector: podspec.Select(app(name)),
		Template: corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(meta, config...), Spec: pod},
	}}
}

// netfilter returns the host paths that a program needs to change its node's packet filter.
func netfilter() ([]corev1.Volume, []corev1.VolumeMount) {
	lock := podspec.HostPath("xtables-lock", "/run/xtables.lock")
	lock.HostPath.Type = new(corev1.HostPathFileOrCreate)
	return []corev1.Volume{lock, podspec.HostPath("modules", "/lib/modules")},
		[]corev1.VolumeMount{podspec.Mount("xtables-lock", "/run/xtables.lock"), podspec.ReadOnly("modules", "/lib/modules")}
}
