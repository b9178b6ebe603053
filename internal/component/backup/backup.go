// Package backup takes snapshots of a cluster's datastore and keys on a schedule and on request, and
// starts a new cluster from one. It builds the CronJob and the Jobs for that, and reads what they report.
package backup

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const roleBackup = cluster.ComponentBackup

// deadline ends a backup Job that hangs. The CronJob runs one Job at a time, so that Job would
// otherwise block all later backups.
const deadline = time.Hour

// These are the directories where the Jobs mount the snapshots' claim, the data and their scratch
// space.
const (
	snapshotsDir = "/backups"
	dataDir      = "/data"
	scratchDir   = "/scratch"
)

// Schedule resolves spec.datastore.backup, and builds the CronJob that takes snapshots. It also
// carries out spec.datastore.snapshotRequest.
var Schedule = component.Component{
	Name:      "backup",
	DependsOn: []string{"keys", "datastore"},
	Condition: v1alpha1.ConditionDatastoreReady,
	Rules:     backupRules,
	Resolve: func(in component.Input) component.Resolved {
		c, v := *in.Cluster, in.NewValidator()
		resolveBackup(v, &c, in.Spec.Datastore.Backup)
		return component.Resolved{Cluster: c, Findings: v.Findings()}
	},
	Build: buildBackup,
}

func buildBackup(in component.Input) component.Result {
	c, host := in.Cluster, in.Host
	v := in.NewValidator()
	request := followRequest(in, v)
	result := status(in, request.succeededAt())
	if c.Backup == nil {
		result.Findings = result.With(v.Findings())
		return request.addTo(result)
	}
	if claim := host.Named(&corev1.PersistentVolumeClaim{}, c.Backup.ClaimName); claim.Labels[cluster.LabelManagedBy] == cluster.ManagedBy {
		v.Invalid(backupField.Child("claimName"), claim.Name, "this claim belongs to a ManagedCluster, and is deleted with it; name one of your own")
	}

	backup, meta := c.Backup, c.Meta(cluster.ComponentBackup, roleBackup)
	job := &batchv1.CronJob{
		ObjectMeta: meta,
		Spec: batchv1.CronJobSpec{
			Schedule:                   backup.Schedule,
			TimeZone:                   new("Etc/UTC"),
			ConcurrencyPolicy:          batchv1.ForbidConcurrent,
			SuccessfulJobsHistoryLimit: new(int32(1)),
			FailedJobsHistoryLimit:     new(int32(1)),
			JobTemplate:                batchv1.JobTemplateSpec{ObjectMeta: podspec.PodMeta(meta), Spec: backupJob(in, "")},
		},
	}
	result.Objects, result.Findings = reportObjects(c), result.With(v.Findings())
	result.Workloads = []component.Workload{backupWorkload(in, job)}
	return request.addTo(result)
}

// backupWorkload gives scheduled and requested backups the same overrides, so that what the platform
// enforces holds for both.
func backupWorkload(in component.Input, object manifest.Object) component.Workload {
	c := in.Cluster
	return component.Workload{Object: object, Title: "the backup", Overrides: []cluster.Overrides{backupPlacement(c), c.Backup.Overrides}, Blocker: in.Keys.Blocker}
}

// backupJob takes one snapshot. request is empty for a scheduled one. The pod has the backup's role
// either way, because etcd's NetworkPolicy admits that role.
func backupJob(in component.Input, request string) batchv1.JobSpec {
	c := in.Cluster
	taker := owner(c, in.Host)
	taker.Requested = request != ""
	pod := backupPod(c, c.Meta(cluster.ComponentBackup, roleBackup), taker, request)
	pod.Spec.SecurityContext.SELinuxOptions = backupSELinux(in)
	return batchv1.JobSpec{
		BackoffLimit:          new(int32(3)),
		ActiveDeadlineSeconds: new(int64(deadline.Seconds())),
		Template:              pod,
	}
}

// owner identifies the cluster in the names of its snapshots. The host is identified by the UID of the
// namespace's default ServiceAccount, which always exists and differs from host to host.
func owner(c *cluster.Cluster, host *observed.Host) protocol.Owner {
	return protocol.Owner{
		Name: cluster.LabelValue(c.Name), Namespace: c.Namespace, Created: host.Composite.CreationTimestamp.UTC().Format(protocol.SnapshotTime),
		Host: cluster.Hash(string(host.Named(&corev1.ServiceAccount{}, "default").UID)),
	}
}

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

func backupPod(c *cluster.Cluster, meta metav1.ObjectMeta, owner protocol.Owner, request string) corev1.PodTemplateSpec {
	pod, main := jobPod(c, meta, c.HelperImage, "backup", corev1.RestartPolicyNever)
	backup := c.Backup
	config := &protocol.Backup{
		WorkDir: scratchDir, Cluster: owner.String(), Keep: int(backup.Keep), EncryptTo: backup.EncryptTo, ReportTo: c.ObjectName(roleReport), Request: request,
	}
	token := podspec.HostAccess(&pod.Spec, backupAccount(c))
	config.Dir, config.BucketURL = backupStore(c).attach(&pod.Spec, false)
	mount(&pod.Spec, podspec.KeysVolume(c, "keys", cluster.RolePodKeys), protocol.KeysDir, true)
	mount(&pod.Spec, podspec.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)), protocol.StateDir, true)
	main.VolumeMounts = append(main.VolumeMounts, token)

	if c.Datastore.Snapshots.EtcdURL != "" {
		config.EtcdURL = c.Datastore.Snapshots.EtcdURL
		mount(&pod.Spec, podspec.SecretVolume("tls", c.Datastore.Snapshots.TLSSecret), protocol.EtcdDir, true)
	} else {
		// SQLite's volume is ReadWriteOnce, so the backup must run on the control plane's node. The pod
		// joins group 0 because that group owns the files of k0s's kine.
		config.SQLiteVolume = dataDir
		mount(&pod.Spec, podspec.ClaimVolume(cluster.DataVolume, c.ClaimName(c.Datastore.StatefulSetRole, cluster.DataVolume, 0), true), dataDir, true)
		pod.Spec.SecurityContext.SupplementalGroups = []int64{0}
		pod.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				podspec.AffinityTerm(c.Selector(cluster.ComponentControlPlane), corev1.LabelHostname),
			},
		}}
	}
	podspec.SetHelperConfig(pod, protocol.PodConfig{Prepare: &protocol.Prepare{Install: true}, Backup: config})
	return *pod
}
