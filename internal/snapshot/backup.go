// Package snapshot builds the CronJob that takes snapshots and the Job that restores
// one, and reads what they report. Of the builders it may import only datastore.
package snapshot

import (
	_ "embed"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const roleBackup = cluster.ComponentBackup

var (
	//go:embed backup.sh
	backupSource string
	backupScript = workload.Script(backupSource)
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
					BackoffLimit: new(int32(3)),
					// A Job that hung would keep every later one from starting.
					ActiveDeadlineSeconds: new(int64(3600)),
					Template:              corev1.PodTemplateSpec{ObjectMeta: workload.PodMeta(meta), Spec: backupPod(c)},
				},
			},
		},
	}
	return workload.Set{
		Workloads: []workload.Workload{{Object: job, Title: "the backup", Overrides: []cluster.Overrides{placement(c), backup.Overrides}, NeedsKeys: true}},
		Waits:     []condition.Wait{awaitClaim(c, host)},
		Warnings:  warnings(c, host),
	}
}

func backupPod(c *cluster.Cluster) corev1.PodSpec {
	pod := corev1.PodSpec{
		RestartPolicy:                corev1.RestartPolicyNever,
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		SecurityContext:              workload.RestrictedPod(),
		Containers: []corev1.Container{{
			Name:    workload.Main,
			Image:   datastore.EtcdImage,
			Command: workload.Shell("backup", backupScript),
			Env: []corev1.EnvVar{
				workload.Env("CLUSTER", cluster.LabelValue(c.Name)),
				workload.Env("KEEP", strconv.Itoa(int(c.Datastore.Backup.Keep))),
			},
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: workload.Confined(),
			VolumeMounts: []corev1.VolumeMount{
				workload.Mount("backups", "/backups"),
				workload.Mount("work", "/work"),
				workload.ReadOnly("keys", "/etc/keys"),
				workload.ReadOnly("state", "/etc/state"),
			},
		}},
		Volumes: []corev1.Volume{
			workload.ClaimVolume("backups", c.Datastore.Backup.ClaimName, false),
			workload.EmptyDir("work"),
			workload.KeysVolume(c, "keys", cluster.RolePodKeys),
			workload.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
		},
	}
	main := workload.MainContainer(&pod)
	if c.Datastore.Kind == cluster.Etcd {
		main.Env = append(main.Env, workload.Env("CLIENT_URL", datastore.ClientURL(c)))
		main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly("tls", "/etc/tls"))
		pod.Volumes = append(pod.Volumes, workload.SecretVolume("tls", c.ObjectName(datastore.RoleClient)))
		return pod
	}

	// SQLite's volume can be shared only on the node that has it. k0s's kine
	// leaves its files to group 0.
	main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly(cluster.DataVolume, "/data"))
	pod.Volumes = append(pod.Volumes, workload.ClaimVolume(cluster.DataVolume, observed.DataClaimRef(c).Name, true))
	pod.SecurityContext.SupplementalGroups = []int64{0}
	pod.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
			workload.Near(c.Selector(cluster.ComponentControlPlane), corev1.LabelHostname),
		},
	}}
	return pod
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
