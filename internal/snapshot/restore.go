package snapshot

import (
	"cmp"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// restoreRole changes with everything that goes into the Job. A Job cannot be
// changed, and the report of one must not be taken for that of the next.
func restoreRole(c *cluster.Cluster) string {
	return "restore-" + cluster.Hash(c.HelperImage, restoreImage(c),
		tree.JSON([]any{c.Datastore.Restore, placement(c).PodTemplate, c.Labels, c.Annotations, c.Platform.Images}))
}

// Restore builds the Job that unpacks a snapshot onto the first data volume. The
// function cannot read a volume, so the Job reports through the one Secret that
// it may write.
func Restore(c *cluster.Cluster) workload.Set {
	meta := c.Meta(cluster.ComponentBackup, restoreRole(c))
	job := &batchv1.Job{
		ObjectMeta: meta,
		Spec: batchv1.JobSpec{
			BackoffLimit: new(int32(20)),
			Template:     restorePod(c, workload.PodMeta(meta), meta.Name),
		},
	}
	role, binding := workload.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	reporting := []workload.Object{role, binding, &corev1.ServiceAccount{ObjectMeta: meta}, &corev1.Secret{ObjectMeta: meta}}
	return workload.Set{
		Objects:   reporting,
		Workloads: []workload.Workload{{Object: job, Title: "the restore", Overrides: []cluster.Overrides{placement(c)}, Needs: reporting}},
	}
}

// restoreImage is etcd's for a snapshot of etcd, which its own etcdutl unpacks.
func restoreImage(c *cluster.Cluster) string {
	if c.Datastore.Kind == cluster.Etcd {
		return cmp.Or(c.Datastore.Overrides.Image, datastore.EtcdImage)
	}
	return c.HelperImage
}

func restorePod(c *cluster.Cluster, meta metav1.ObjectMeta, name string) corev1.PodTemplateSpec {
	pod, main := jobPod(c, meta, restoreImage(c), "restore")
	pod.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	main.VolumeMounts = append(main.VolumeMounts,
		workload.ReadOnly("backups", snapshotsDir), workload.Mount(cluster.DataVolume, dataDir), inpod.HostAccess(&pod.Spec, name))
	pod.Spec.Volumes = append(pod.Spec.Volumes,
		workload.ClaimVolume("backups", c.Datastore.Restore.ClaimName, true),
		workload.ClaimVolume(cluster.DataVolume, observed.DataClaimRef(c).Name, false),
	)
	member := c.ObjectName(cluster.ComponentEtcd) + "-0"
	inpod.Order(pod, protocol.Orders{Prepare: &protocol.Prepare{Install: true}, Restore: &protocol.Restore{
		Dir: snapshotsDir, WorkDir: scratchDir, Snapshot: c.Datastore.Restore.Snapshot, Cluster: cluster.LabelValue(c.Name),
		Datastore: string(c.Datastore.Kind), Volume: dataDir, Secret: name,
		Member: member, PeerURL: fmt.Sprintf("https://%s.%s:%d", member, c.ServiceHost(cluster.ComponentEtcd), datastore.PeerPort),
	}})
	return *pod
}

// A Snapshot is what the restore Job has unpacked.
type Snapshot struct {
	Name  string
	Keys  map[string][]byte
	State record.State
}

// Unpacked returns the Job's report: the snapshot, or else what is awaited.
func Unpacked(c *cluster.Cluster, w *observed.World) (*Snapshot, string) {
	role, restore := restoreRole(c), c.Datastore.Restore
	name := c.ObjectName(role)
	report := observed.SecretData(w.Composed(observed.Ref{Kind: "Secret", Role: role}))
	if problem := report["error"]; len(problem) > 0 {
		return nil, fmt.Sprintf("cannot restore %s from claim %s: %.1000s. Correct spec.datastore.restore, or delete Job %s to try again", restore.Snapshot, restore.ClaimName, problem, name)
	}
	if len(report["snapshot"]) == 0 {
		return nil, fmt.Sprintf("Job %s has yet to restore %s from claim %s; if this lasts, see its pod", name, restore.Snapshot, restore.ClaimName)
	}

	snapshot, state := &Snapshot{Name: string(report["snapshot"]), Keys: map[string][]byte{}}, map[string]string{}
	for key, value := range report {
		switch folder, entry, _ := strings.Cut(key, "."); folder {
		case "keys":
			snapshot.Keys[entry] = value
		case "state":
			state[entry] = string(value)
		}
	}
	snapshot.State = record.Parse(state)
	return snapshot, ""
}
