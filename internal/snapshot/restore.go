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

// restoreRole changes with everything that goes into the Job, so a Secret that is
// corrected starts a new one. A Job cannot be changed, and the report of one must
// not be taken for that of the next.
func restoreRole(c *cluster.Cluster, host *observed.World) string {
	inputs := []string{c.HelperImage, restoreImage(c), restorer(c, host),
		tree.JSON([]any{c.Datastore.Restore, c.Datastore.RestoreOverrides.PodTemplate, c.Datastore.RestoreOnlyOwnNamespace, placement(c).PodTemplate, c.Labels, c.Annotations, c.Platform.Images})}
	for _, use := range restoreSecrets(c) {
		// The UID keeps the hash from being a way to test guesses.
		secret := host.Named("v1", "Secret", use.Name)
		inputs = append(inputs, secret.Text("metadata", "uid"), tree.JSON(secret.Texts("data")))
	}
	return "restore-" + cluster.Hash(inputs...)
}

// restorer is the owner whose snapshots a restore looks for. They were taken by an
// earlier ManagedCluster, so the time of creation is left out.
func restorer(c *cluster.Cluster, host *observed.World) string {
	earlier := owner(c, host)
	earlier.Created = ""
	return earlier.String()
}

func restoreSecrets(c *cluster.Cluster) []workload.SecretUse {
	uses := restoreStore(c).secrets()
	if name := c.Datastore.Restore.IdentitySecretName; name != "" {
		uses = append(uses, workload.SecretUse{Name: name, Field: restoreField.Child("identitySecretName")})
	}
	return uses
}

// Restore builds the Job that unpacks a snapshot onto the first data volume. The
// function cannot read a volume, so the Job reports through the one Secret that
// it may write.
func Restore(c *cluster.Cluster, host *observed.World) workload.Set {
	meta, overrides := c.Meta(cluster.ComponentBackup, restoreRole(c, host)), c.Datastore.RestoreOverrides
	job := &batchv1.Job{
		ObjectMeta: meta,
		Spec: batchv1.JobSpec{
			BackoffLimit: new(int32(20)),
			Template:     restorePod(c, workload.PodMeta(meta), meta.Name, restorer(c, host)),
		},
	}
	role, binding := workload.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	// A cloud knows a pod by an account whose name was given to it beforehand.
	if account, _ := tree.Get(overrides.PodTemplate, "spec.serviceAccountName").(string); account != "" {
		binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: c.Namespace}}
	}
	reporting := []workload.Object{role, binding, &corev1.ServiceAccount{ObjectMeta: meta}, &corev1.Secret{ObjectMeta: meta}}
	return workload.Set{
		Objects: reporting,
		Workloads: []workload.Workload{{
			Object: job, Title: "the restore", Overrides: []cluster.Overrides{placement(c), overrides},
			Needs: reporting, Awaits: awaitSecrets(host, restoreSecrets(c)),
		}},
	}
}

// restoreImage is etcd's for our etcd, whose data its own programs write.
func restoreImage(c *cluster.Cluster) string {
	if c.Datastore.Kind == cluster.Etcd {
		return cmp.Or(c.Datastore.Overrides.Image, datastore.EtcdImage)
	}
	return c.HelperImage
}

func restorePod(c *cluster.Cluster, meta metav1.ObjectMeta, name, owner string) corev1.PodTemplateSpec {
	pod, main := jobPod(c, meta, restoreImage(c), "restore")
	pod.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	restore, member := c.Datastore.Restore, c.ObjectName(cluster.ComponentEtcd)+"-0"
	orders := &protocol.Restore{
		WorkDir: scratchDir, Snapshot: restore.Snapshot, Cluster: owner, OnlyOwnNamespace: c.Datastore.RestoreOnlyOwnNamespace,
		Datastore: string(c.Datastore.Kind), Volume: dataDir, Secret: name,
	}
	if c.Datastore.Kind != cluster.SQLite {
		orders.Member, orders.PeerURL = member, fmt.Sprintf("https://%s.%s:%d", member, c.ServiceHost(cluster.ComponentEtcd), datastore.PeerPort)
	}
	token := inpod.HostAccess(&pod.Spec, name)
	orders.Dir, orders.BucketURL = restoreStore(c).attach(&pod.Spec, true)
	main.VolumeMounts = append(main.VolumeMounts, workload.Mount(cluster.DataVolume, dataDir), token)
	pod.Spec.Volumes = append(pod.Spec.Volumes, workload.ClaimVolume(cluster.DataVolume, observed.DataClaimRef(c).Name, false))
	if restore.IdentitySecretName != "" {
		orders.IdentityDir = protocol.IdentityDir
		main.VolumeMounts = append(main.VolumeMounts, workload.ReadOnly("identity", protocol.IdentityDir))
		pod.Spec.Volumes = append(pod.Spec.Volumes, workload.SecretVolume("identity", restore.IdentitySecretName))
	}
	version := protocol.Version
	if orders.OnlyOwnNamespace {
		version = protocol.VersionWithNamespaces
	}
	inpod.Order(pod, protocol.Orders{Version: version, Prepare: &protocol.Prepare{Install: true}, Restore: orders})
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
	what := c.Datastore.Restore.Snapshot + " from " + restoreStore(c).String()
	if missing := awaitSecrets(w, restoreSecrets(c)); missing.Exists() {
		return nil, "cannot restore " + what + ": " + missing.Message
	}
	role := restoreRole(c, w)
	name := c.ObjectName(role)
	report := observed.SecretData(w.Composed(observed.Ref{Kind: "Secret", Role: role}))
	if problem := report["error"]; len(problem) > 0 {
		return nil, fmt.Sprintf("cannot restore %s: %.1000s. Correct spec.datastore.restore, or delete Job %s to try again", what, problem, name)
	}
	if len(report["snapshot"]) == 0 {
		return nil, fmt.Sprintf("Job %s has yet to restore %s; if this lasts, see its pod", name, what)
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
	if c.Datastore.Kind == cluster.Etcd {
		// One of SQLite has become an etcd, in whose place no empty one may start.
		snapshot.State.EtcdMembers = max(snapshot.State.EtcdMembers, 1)
	}
	return snapshot, ""
}
