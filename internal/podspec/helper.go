package podspec

import (
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	// AnnotationHelperConfig holds the helper's config. As an annotation of the pod template, the
	// config changes only when the pod is replaced.
	AnnotationHelperConfig = cluster.Prefix + "orders"

	// PrepareContainer names the init container that every pod with a helper has.
	PrepareContainer = "prepare"

	volumeConfig = "helper-orders"
	volumeShared = "helper"
	volumeHost   = "helper-token"
)

// SetHelperConfig gives a pod the helper's config, and the volumes that every helper mounts.
func SetHelperConfig(pod *corev1.PodTemplateSpec, config protocol.PodConfig) {
	config.Version = max(config.Version, protocol.Version)
	manifest.Annotate(pod, AnnotationHelperConfig, tree.JSON(config))
	file := corev1.DownwardAPIVolumeFile{
		Path:     path.Base(protocol.PodConfigFile),
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.annotations['" + AnnotationHelperConfig + "']"},
	}
	pod.Spec.Volumes = append(pod.Spec.Volumes,
		corev1.Volume{Name: volumeConfig, VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{file}}}},
		EmptyDir(volumeShared),
	)
}

// HelperContainer runs one of the helper's commands in the helper's own image.
func HelperContainer(c *cluster.Cluster, name, command string, mounts ...corev1.VolumeMount) corev1.Container {
	return corev1.Container{
		Name:            name,
		Image:           c.HelperImage,
		Command:         []string{protocol.Program, command},
		Resources:       Requests("10m", "32Mi"),
		SecurityContext: RestrictedContainer(),
		VolumeMounts:    append(HelperMounts(), mounts...),
	}
}

// RunThroughHelper wraps the command of a container from another image in the helper. The init
// container copies the helper's program to a shared volume for this.
func RunThroughHelper(container *corev1.Container, command string) {
	runThrough(container, protocol.InstalledProgram, command)
}

// RunThroughRunner is RunThroughHelper for a command of the runner, which stays beside the program.
func RunThroughRunner(container *corev1.Container, command string) {
	runThrough(container, protocol.InstalledRunner, command)
}

func runThrough(container *corev1.Container, program, command string) {
	container.Command = append([]string{program, command, "--"}, container.Command...)
	container.VolumeMounts = append(container.VolumeMounts, HelperMounts()...)
}

// HelperMounts are the helper's config, and the folder that a pod's containers share.
func HelperMounts() []corev1.VolumeMount {
	return []corev1.VolumeMount{ReadOnly(volumeConfig, path.Dir(protocol.PodConfigFile)), Mount(volumeShared, protocol.SharedDir)}
}

// HostAccess gives a pod a token for the host's API server, and returns its mount. The caller mounts
// it only in the container that needs the token.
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
	return ReadOnly(volumeHost, protocol.HostDir)
}

// AddReporter adds a sidecar with the ServiceAccount and the token that it needs to write its
// report.
func AddReporter(c *cluster.Cluster, pod *corev1.PodSpec, sidecar corev1.Container) {
	sidecar.Env = append(sidecar.Env, FieldEnv(protocol.EnvPodName, "metadata.name"), FieldEnv(protocol.EnvPodUID, "metadata.uid"))
	sidecar.VolumeMounts = append(sidecar.VolumeMounts, HostAccess(pod, c.ObjectName(cluster.RoleHelper)))
	pod.Containers = append(pod.Containers, sidecar)
}
