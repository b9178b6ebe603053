// Package snapshot builds the CronJob that takes snapshots and the Job that restores
// one, and reads what they report. Of the builders it may import datastore and inpod.
package snapshot

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const roleBackup = cluster.ComponentBackup

// deadline ends a Job that hangs, which would keep every later one from starting.
const deadline = time.Hour

// Where the Jobs mount the snapshots' claim, the data and their scratch space.
const (
	snapshotsDir = "/backups"
	dataDir      = "/data"
	scratchDir   = "/scratch"
)

// Backup builds the CronJob that takes snapshots.
func Backup(c *cluster.Cluster, host *observed.World) workload.Set {
	backup, meta := c.Datastore.Backup, c.Meta(cluster.ComponentBackup, roleBackup)
	job := &batchv1.CronJob{
		ObjectMeta: meta,
		Spec: batchv1.CronJobSpec{
			Schedule:                   backup.Schedule,
			TimeZone:                   new("Etc/UTC"),
			ConcurrencyPolicy:          batchv1.ForbidConcurrent,
			SuccessfulJobsHistoryLimit: new(int32(1)),
			FailedJobsHistoryLimit:     new(int32(1)),
			JobTemplate: batchv1.JobTemplateSpec{
				ObjectMeta: workload.PodMeta(meta),
				Spec: batchv1.JobSpec{
					BackoffLimit:          new(int32(3)),
					ActiveDeadlineSeconds: new(int64(deadline.Seconds())),
					Template:              backupPod(c, workload.PodMeta(meta), owner(c, host)),
				},
			},
		},
	}
	return workload.Set{
		Objects:   reportObjects(c),
		Workloads: []workload.Workload{{Object: job, Title: "the backup", Overrides: []cluster.Overrides{backupPlacement(c), backup.Overrides}, NeedsKeys: true}},
		Waits:     []condition.Wait{awaitClaim(c, host)},
		Warnings:  warnings(c, host),
	}
}

// owner identifies the cluster in the names of its snapshots. Every namespace has a
// default ServiceAccount, whose UID differs from host to host.
func owner(c *cluster.Cluster, host *observed.World) protocol.Owner {
	created, _ := time.Parse(time.RFC3339, host.Composite().Text("metadata", "creationTimestamp")) // a preview has none
	return protocol.Owner{
		Name: cluster.LabelValue(c.Name), Namespace: c.Namespace, Created: created.UTC().Format(protocol.SnapshotTime),
		Host: cluster.Hash(host.Named("v1", "ServiceAccount", "default").Text("metadata", "uid")),
	}
}

// jobPod runs one of the helper's commands in an image that need not be the helper's.
func jobPod(c *cluster.Cluster, meta metav1.ObjectMeta, image, command string) (*corev1.PodTemplateSpec, *corev1.Container) {
	pod := &corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		SecurityContext:              workload.RestrictedPod(),
		InitContainers:               []corev1.Container{inpod.Container(c, inpod.Prepare, "prepare")},
		Containers: []corev1.Container{{
			Name:            workload.Main,
			Image:           image,
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: workload.Confined(),
			VolumeMounts:    []corev1.VolumeMount{workload.Mount("work", scratchDir)},
		}},
		Volumes: []corev1.Volume{workload.EmptyDir("work")},
	}}
	main := workload.MainContainer(&pod.Spec)
	inpod.Wrap(main, command)
	return pod, main
}

func backupPod(c *cluster.Cluster, meta metav1.ObjectMeta, owner protocol.Owner) corev1.PodTemplateSpec {
	pod, main := jobPod(c, meta, c.HelperImage, "backup")
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	backup := c.Datastore.Backup
	orders := &protocol.Backup{WorkDir: scratchDir, Cluster: owner.String(), Keep: int(backup.Keep), EncryptTo: backup.EncryptTo, ReportTo: c.ObjectName(roleReport)}
	token := inpod.HostAccess(&pod.Spec, backupAccount(c))
	orders.Dir, orders.BucketURL = backupStore(c).attach(&pod.Spec, false)
	main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly("keys", protocol.KeysDir), workload.ReadOnly("state", protocol.StateDir), token)
	pod.Spec.Volumes = append(pod.Spec.Volumes,
		workload.KeysVolume(c, "keys", cluster.RolePodKeys),
		workload.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
	)

	if c.Datastore.Kind == cluster.Etcd {
		orders.EtcdURL = datastore.ClientURL(c)
		main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly("tls", protocol.EtcdDir))
		pod.Spec.Volumes = append(pod.Spec.Volumes, workload.SecretVolume("tls", c.ObjectName(datastore.RoleClient)))
	} else {
		// SQLite's volume can be shared only on the node that has it. k0s's kine
		// leaves its files to group 0.
		orders.SQLiteVolume = dataDir
		main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly(cluster.DataVolume, dataDir))
		pod.Spec.Volumes = append(pod.Spec.Volumes, workload.ClaimVolume(cluster.DataVolume, observed.DataClaimRef(c).Name, true))
		pod.Spec.SecurityContext.SupplementalGroups = []int64{0}
		pod.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
				workload.Near(c.Selector(cluster.ComponentControlPlane), corev1.LabelHostname),
			},
		}}
	}
	inpod.Order(pod, protocol.Orders{Prepare: &protocol.Prepare{Install: true}, Backup: orders})
	return *pod
}

// placement sends a pod to the nodes that the tenant chose for the data. A
// volume is often tied to the node of the first pod that uses it.
func placement(c *cluster.Cluster) cluster.Overrides {
	holder := c.ControlPlane.Overrides
	if c.Datastore.Kind == cluster.Etcd {
		holder = c.Datastore.Overrides
	}
	overrides := cluster.Overrides{Field: holder.Field}
	overrides.PodTemplate = tree.Map{}
	for _, path := range []string{"spec.nodeSelector", "spec.tolerations", "spec.affinity.nodeAffinity", "spec.imagePullSecrets"} {
		tree.Set(overrides.PodTemplate, path, tree.Get(holder.PodTemplate, path))
	}
	return overrides
}
