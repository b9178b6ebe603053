package snapshot

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const kubectlImage = "registry.k8s.io/kubectl:v1.34.3"

var (
	//go:embed restore.sh
	restoreSource string
	restoreScript = workload.Script(restoreSource)
)

// restoreRole changes with everything that goes into the Job. A Job cannot be
// changed, and the report of one must not be taken for that of the next.
func restoreRole(c *cluster.Cluster) string {
	return "restore-" + cluster.Hash(restoreScript, datastore.EtcdImage, kubectlImage, c.Datastore.Overrides.Image,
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
			Template:     corev1.PodTemplateSpec{ObjectMeta: workload.PodMeta(meta), Spec: restorePod(c, meta.Name)},
		},
	}
	reporting := append(
		workload.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}}),
		&corev1.ServiceAccount{ObjectMeta: meta},
		&corev1.Secret{ObjectMeta: meta},
	)
	return workload.Set{
		Objects:   reporting,
		Workloads: []workload.Workload{{Object: job, Title: "the restore", Overrides: []cluster.Overrides{placement(c)}, Needs: reporting}},
	}
}

func restorePod(c *cluster.Cluster, name string) corev1.PodSpec {
	member := c.ObjectName(cluster.ComponentEtcd) + "-0"
	return corev1.PodSpec{
		RestartPolicy:      corev1.RestartPolicyOnFailure,
		ServiceAccountName: name,
		EnableServiceLinks: new(false),
		SecurityContext:    workload.RestrictedPod(),
		InitContainers: []corev1.Container{{
			Name:    "unpack",
			Image:   cmp.Or(c.Datastore.Overrides.Image, datastore.EtcdImage),
			Command: workload.Shell("restore", restoreScript),
			Env: []corev1.EnvVar{
				workload.Env("SNAPSHOT", c.Datastore.Restore.Snapshot),
				workload.Env("CLUSTER", cluster.LabelValue(c.Name)),
				workload.Env("DATASTORE", string(c.Datastore.Kind)),
				workload.Env("MEMBER", member),
				workload.Env("PEER_URL", fmt.Sprintf("https://%s.%s:%d", member, c.ServiceHost(cluster.ComponentEtcd), datastore.PeerPort)),
			},
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: workload.Confined(),
			VolumeMounts: []corev1.VolumeMount{
				workload.ReadOnly("backups", "/backups"),
				workload.Mount(cluster.DataVolume, "/data"),
				workload.Mount("work", "/work"),
			},
		}},
		Containers: []corev1.Container{{
			Name:            workload.Main,
			Image:           kubectlImage,
			Command:         []string{"kubectl", "patch", "secret", name, "--type=merge", "--patch-file=/work/patch.json", "--cache-dir=/work/cache"},
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: workload.Confined(),
			VolumeMounts:    []corev1.VolumeMount{workload.Mount("work", "/work")},
		}},
		Volumes: []corev1.Volume{
			workload.ClaimVolume("backups", c.Datastore.Restore.ClaimName, true),
			workload.ClaimVolume(cluster.DataVolume, observed.DataClaimRef(c).Name, false),
			workload.EmptyDir("work"),
		},
	}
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
