package backup

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// These are the directories where the Jobs mount the snapshots' claim, the data and their scratch
// space.
const (
	snapshotsDir = "/backups"
	dataDir      = "/data"
	scratchDir   = "/scratch"
)

// jobPod returns a pod that runs one of the helper's commands, and the pod's main container. The image
// need not contain the helper, since an init container installs it.
func jobPod(c *cluster.Cluster, meta metav1.ObjectMeta, image, command string, restart corev1.RestartPolicy) (*corev1.PodTemplateSpec, *corev1.Container) {
	pod := &corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(meta), Spec: corev1.PodSpec{
		RestartPolicy:      restart,
		EnableServiceLinks: new(false),
		SecurityContext:    podspec.RestrictedPod(),
		InitContainers:     []corev1.Container{podspec.HelperContainer(c, podspec.PrepareContainer, "prepare")},
		Containers: []corev1.Container{{
			Name:            podspec.Main,
			Image:           image,
			Resources:       podspec.Requests("50m", "64Mi"),
			SecurityContext: podspec.RestrictedContainer(),
			VolumeMounts:    []corev1.VolumeMount{podspec.Mount("work", scratchDir)},
		}},
		Volumes: []corev1.Volume{podspec.EmptyDir("work")},
	}}
	main := podspec.MainContainer(&pod.Spec)
	podspec.RunThroughHelper(main, command)
	return pod, main
}

// mount adds a volume to a pod, and mounts it in the main container.
func mount(pod *corev1.PodSpec, volume corev1.Volume, dir string, readOnly bool) {
	main := podspec.MainContainer(pod)
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: volume.Name, MountPath: dir, ReadOnly: readOnly})
	pod.Volumes = append(pod.Volumes, volume)
}

func helperConfig(config protocol.PodConfig) protocol.PodConfig {
	config.Version, config.Prepare = protocol.VersionOfBackups, &protocol.Prepare{Install: true}
	return config
}

// backupPod returns a pod that reads the cluster's objects and keys and writes to the store, and the
// config that it has yet to be given.
func backupPod(in component.Input, role string, kind protocol.SnapshotKind) (*corev1.PodTemplateSpec, *protocol.Backup) {
	c, taker := in.Cluster, owner(in.Cluster, in.Host)
	taker.Kind = kind
	pod, main := jobPod(c, c.Meta(cluster.ComponentBackup, role), c.HelperImage, "backup", corev1.RestartPolicyNever)
	config := &protocol.Backup{WorkDir: scratchDir, Cluster: taker.String(), Keep: int(c.Backup.Keep), EncryptTo: c.Backup.EncryptTo, ReportTo: c.ObjectName(roleReport)}
	token := podspec.HostAccess(&pod.Spec, backupAccount(c))
	config.Dir, config.BucketURL = backupStore(c).attach(&pod.Spec, false)
	mount(&pod.Spec, podspec.KeysVolume(c, "keys", cluster.RolePodKeys), protocol.KeysDir, true)
	mount(&pod.Spec, podspec.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)), protocol.StateDir, true)
	main.VolumeMounts = append(main.VolumeMounts, token)
	pod.Spec.SecurityContext.SELinuxOptions = backupStore(c).seLinux(in)
	backupStore(c).shareNode(pod, !backupStore(c).spansNodes(in.Host))
	attachSource(in, pod, config, kind)
	return pod, config
}
