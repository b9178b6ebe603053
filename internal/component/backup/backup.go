// Package backup takes snapshots of a cluster's objects and keys, keeps a continuous backup of them,
// and starts a new cluster from either. It builds the pods for that, and reads what they report.
package backup

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const roleBackup = cluster.ComponentBackup

// deadline ends a backup Job that hangs. The CronJob runs one Job at a time, so that Job would
// otherwise block all later backups.
const deadline = time.Hour

// Schedule resolves spec.datastore.backup, and builds the CronJob that takes snapshots. It also
// carries out spec.datastore.snapshotRequest, and takes a hibernating cluster's final snapshot.
var Schedule = component.Component{
	Name:      "backup",
	DependsOn: []string{"keys", "datastore", "hibernation"},
	Condition: v1alpha1.ConditionDatastoreReady,
	Rules:     backupRules,
	Resolve: func(in component.Input) component.Resolved {
		c, v := *in.Cluster, in.NewValidator()
		resolveBackup(v, &c, in.Spec.Datastore.Backup)
		continuous := resolveContinuous(in, v, c.Backup)
		if c.Backup != nil {
			c.Backup.FinalDue = c.Hibernate && isFinalDue(in)
		}
		return component.Resolved{Cluster: c, State: continuous, Findings: v.Findings()}
	},
	Build: buildBackup,
}

func buildBackup(in component.Input) component.Result {
	c, host := in.Cluster, in.Host
	v := in.NewValidator()
	request, final := followRequest(in, v), followFinal(in)
	result := status(in, request.succeededAt(), final.succeededAt())
	if c.Backup == nil {
		result.Findings = result.With(v.Findings())
		return final.addTo(request.addTo(result))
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
			JobTemplate:                batchv1.JobTemplateSpec{ObjectMeta: podspec.PodMeta(meta), Spec: backupJob(in, protocol.Scheduled, "")},
		},
	}
	// Until the control plane has checked, an external datastore may be another cluster's.
	if c.Datastore.External() && !controlplane.HasServed(in.Record) && !host.Preview() {
		job.Spec.Suspend = new(true)
	}
	result.Objects, result.Findings = reportObjects(c), result.With(v.Findings())
	result.Workloads = []component.Workload{backupWorkload(in, job, protocol.Scheduled)}
	return final.addTo(request.addTo(result))
}

// backupWorkload gives all of the backup's pods the same overrides, so that what the platform
// enforces holds for both.
func backupWorkload(in component.Input, object manifest.Object, kind protocol.SnapshotKind) component.Workload {
	c := in.Cluster
	return component.Workload{Object: object, Title: "the backup", Overrides: []cluster.Overrides{backupPlacement(c, kind), c.Backup.Overrides}, Blocker: in.Keys.Blocker}
}

// backupJob takes one snapshot. request is empty for a scheduled one. The pod has the backup's role
// either way, because etcd's NetworkPolicy admits that role.
func backupJob(in component.Input, kind protocol.SnapshotKind, request string) batchv1.JobSpec {
	pod, config := backupPod(in, roleBackup, kind)
	config.Request = request
	podspec.SetHelperConfig(pod, helperConfig(protocol.PodConfig{Backup: config}))
	return batchv1.JobSpec{
		BackoffLimit:          new(int32(3)),
		ActiveDeadlineSeconds: new(int64(deadline.Seconds())),
		Template:              *pod,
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
