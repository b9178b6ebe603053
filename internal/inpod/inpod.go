// Package inpod builds the parts of a pod that run the helper: its orders, its
// containers, and its access to the host. It may import workload and the helper's
// protocol, and no builder.
package inpod

import (
	"cmp"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// AnnotationOrders holds a pod's orders, which thus change only with its template.
	AnnotationOrders = cluster.Prefix + "orders"

	// Prepare names the init container that every pod with a helper has.
	Prepare = "prepare"

	roleHelper = "helper"

	volumeOrders = "helper-orders"
	volumeShared = "helper"
	volumeHost   = "helper-token"
)

// Order gives a pod its orders, and the volumes that every helper mounts.
func Order(pod *corev1.PodTemplateSpec, orders protocol.Orders) {
	orders.Version = max(orders.Version, protocol.Version)
	workload.Annotate(pod, AnnotationOrders, tree.JSON(orders))
	file := corev1.DownwardAPIVolumeFile{
		Path:     path.Base(protocol.OrdersFile),
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.annotations['" + AnnotationOrders + "']"},
	}
	pod.Spec.Volumes = append(pod.Spec.Volumes,
		corev1.Volume{Name: volumeOrders, VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{file}}}},
		workload.EmptyDir(volumeShared),
	)
}

// Container runs one of the helper's commands in the helper's own image.
func Container(c *cluster.Cluster, name, command string, mounts ...corev1.VolumeMount) corev1.Container {
	return corev1.Container{
		Name:            name,
		Image:           c.HelperImage,
		Command:         []string{protocol.Program, command},
		Resources:       workload.Requests("10m", "32Mi"),
		SecurityContext: workload.Confined(),
		VolumeMounts:    append(helperMounts(), mounts...),
	}
}

// Wrap has a container of another image start through the helper's copy, which
// the init container installs.
func Wrap(container *corev1.Container, command string) {
	container.Command = append([]string{protocol.InstalledProgram, command, "--"}, container.Command...)
	container.VolumeMounts = append(container.VolumeMounts, helperMounts()...)
}

func helperMounts() []corev1.VolumeMount {
	return []corev1.VolumeMount{workload.ReadOnly(volumeOrders, path.Dir(protocol.OrdersFile)), workload.Mount(volumeShared, protocol.SharedDir)}
}

// HostAccess gives a pod a token for the host's API server, and returns its mount.
// Only the container that needs the token gets that.
func HostAccess(pod *corev1.PodSpec, account string) corev1.VolumeMount {
	pod.ServiceAccountName, pod.AutomountServiceAccountToken = account, new(false)
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: volumeHost, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		Sources: []corev1.VolumeProjection{
			{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token"}},
			{ConfigMap: &corev1.ConfigMapProjection{
				LocalObjectReference: corev1.LocalObjectReference{Name: "kube-root-ca.crt"},
				Items:                []corev1.KeyToPath{{Key: "ca.crt", Path: "ca.crt"}},
			}},
			{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{
				{Path: "namespace", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"}},
			}}},
		},
	}}})
	return workload.ReadOnly(volumeHost, protocol.HostDir)
}

// AddReporter adds a sidecar that reports, with the account and the token for that.
func AddReporter(c *cluster.Cluster, pod *corev1.PodSpec, sidecar corev1.Container) {
	sidecar.Env = append(sidecar.Env, workload.FieldEnv(protocol.EnvPodName, "metadata.name"), workload.FieldEnv(protocol.EnvPodUID, "metadata.uid"))
	sidecar.VolumeMounts = append(sidecar.VolumeMounts, HostAccess(pod, c.ObjectName(roleHelper)))
	pod.Containers = append(pod.Containers, sidecar)
}

// Reporting builds the report ConfigMap, and lets the workloads that report write
// it and nothing else. A podTemplate may have given them an account of the tenant's.
func Reporting(c *cluster.Cluster, workloads []workload.Workload) workload.Set {
	meta, report := c.Meta(cluster.ComponentControlPlane, roleHelper), c.Meta(cluster.ComponentControlPlane, cluster.RoleReport)
	role, binding := workload.Grant(meta, rbacv1.PolicyRule{
		APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{report.Name}, Verbs: []string{"get", "patch"},
	})
	for _, w := range workloads {
		account := cmp.Or(workload.Template(w.Object).Spec.ServiceAccountName, "default")
		if subject := (rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: c.Namespace}); w.Reports != "" && !slices.Contains(binding.Subjects, subject) {
			binding.Subjects = append(binding.Subjects, subject)
		}
	}
	return workload.Set{Objects: []workload.Object{
		&corev1.ConfigMap{ObjectMeta: report},
		&corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)},
		role, binding,
	}}
}
