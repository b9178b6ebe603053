package backup

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Restore resolves spec.datastore.restore, and builds the Job that carries it out.
var Restore = component.Component{
	Name:      "restore",
	DependsOn: []string{"datastore", "control-plane"},
	Condition: v1alpha1.ConditionDatastoreReady,
	Rules:     restoreRules,
	Resolve: func(in component.Input) component.Resolved {
		c, v := *in.Cluster, in.NewValidator()
		resolveRestore(v, &c, in.Spec.Datastore.Restore, in.Record.HasKeys())
		recorded := state.Read[restoreSection](in.Record)
		if in.Cluster = &c; !in.Record.HasKeys() {
			recorded.Moment = ""
			if c.Restore.Spec != nil {
				c.Restore = findRestore(in)
			}
		}
		if snapshot := c.Restore.Snapshot; snapshot != nil {
			recorded.Moment = snapshot.Moment
		}
		return component.Resolved{Cluster: c, State: state.Of(recorded), Findings: v.Findings()}
	},
	Build: buildRestore,
}

type restoreSection struct {
	// Moment is that of the backup which the cluster was restored from.
	Moment string `json:"restoredTo"`
}

// restoreRole returns the role of the restore Job and of the Secret that it reports in. The role has a
// hash of all of the Job's inputs, so correcting the spec or a Secret starts a new Job. That is needed
// because a Job is immutable, and because an old Job's report must not be read as the new one's.
func restoreRole(in component.Input) string {
	c, host, target := in.Cluster, in.Host, datastore.Connect(in)
	inputs := []string{c.HelperImage, restoreImage(c), snapshotOwner(c, host), strconv.Itoa(protocol.VersionOfBackups),
		tree.JSON([]any{c.Datastore.Kind, target.Endpoints, target.Prefix, target.TLSSecret, target.Revision}),
		tree.JSON([]any{c.Restore.Spec, c.Restore.Overrides.PodTemplate, c.Restore.OnlyOwnNamespace, placement(c).PodTemplate, c.Labels, c.Annotations, c.Platform.Images})}
	for _, use := range restoreSecrets(in) {
		// Hashing the UID too keeps anyone from testing guesses of the Secret's data against the Job's
		// name.
		secret := host.Named(&corev1.Secret{}, use.Name)
		inputs = append(inputs, string(secret.UID), tree.JSON(secret.SecretData()))
	}
	return "restore-" + cluster.Hash(inputs...)
}

// snapshotOwner identifies the cluster whose snapshots a restore looks for. An earlier ManagedCluster
// of the same name took them, so the creation time is left out.
func snapshotOwner(c *cluster.Cluster, host *observed.Host) string {
	earlier := owner(c, host)
	earlier.Created = ""
	return earlier.String()
}

func restoreSecrets(in component.Input) []cluster.SecretUse {
	c := in.Cluster
	uses := append(restoreStore(c).secrets(), datastore.Connect(in).Secrets...)
	if name := c.Restore.Spec.IdentitySecretName; name != "" {
		uses = append(uses, cluster.SecretUse{Name: name, Field: restoreField.Child("identitySecretName")})
	}
	return uses
}

// buildRestore builds the Job that puts a backup's objects into the datastore. The function cannot
// read a backup, so the Job writes its keys and record to a Secret. The Job may write no other Secret.
func buildRestore(in component.Input) component.Result {
	c := in.Cluster
	if !c.Restore.Active {
		return component.Result{Status: v1alpha1.Status{RestoredTo: state.Read[restoreSection](in.Record).Moment}}
	}
	meta, overrides := c.Meta(cluster.ComponentBackup, restoreRole(in)), c.Restore.Overrides
	job := &batchv1.Job{
		ObjectMeta: meta,
		Spec: batchv1.JobSpec{
			BackoffLimit: new(int32(20)),
			Template:     restorePod(in, meta),
		},
	}
	job.Spec.Template.Spec.SecurityContext.SELinuxOptions = restoreStore(c).seLinux(in)
	role, binding := podspec.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	// A cloud identity is bound to a ServiceAccount's name in advance, so the podTemplate may name
	// another account.
	binding.Subjects[0].Name = cmp.Or(tree.Text(overrides.PodTemplate, "spec.serviceAccountName"), meta.Name)
	reporting := []manifest.Object{role, binding, &corev1.ServiceAccount{ObjectMeta: meta}, &corev1.Secret{ObjectMeta: meta}}
	return component.Result{
		Objects: reporting,
		Workloads: []component.Workload{{
			Object: job, Title: "the restore", Overrides: []cluster.Overrides{placement(c), overrides},
			Needs: reporting, Blocker: awaitInputs(in),
		}},
	}
}

// awaitInputs returns a blocker while a Secret that the Job needs is missing or about to change.
func awaitInputs(in component.Input) condition.Blocker {
	return cmp.Or(in.Host.SecretsBlocker(restoreSecrets(in)...), datastore.Connect(in).Blocker)
}

func restoreImage(c *cluster.Cluster) string {
	return cmp.Or(c.Datastore.Snapshots.RestoreImage, c.HelperImage)
}

func restorePod(in component.Input, meta metav1.ObjectMeta) corev1.PodTemplateSpec {
	c := in.Cluster
	pod, main := jobPod(c, meta, restoreImage(c), "restore", corev1.RestartPolicyOnFailure)
	restore := c.Restore.Spec
	config := &protocol.Restore{
		WorkDir: scratchDir, Snapshot: restore.Snapshot, At: restore.At, Cluster: snapshotOwner(c, in.Host),
		OnlyOwnNamespace: c.Restore.OnlyOwnNamespace, Secret: meta.Name,
	}
	token := podspec.HostAccess(&pod.Spec, meta.Name)
	config.Dir, config.BucketURL = restoreStore(c).attach(&pod.Spec, true)
	restoreStore(c).shareNode(pod, false) // A Job is immutable, so it cannot depend on a claim that may yet be created.
	attachTarget(in, pod, config)
	main.VolumeMounts = append(main.VolumeMounts, token)
	if restore.IdentitySecretName != "" {
		config.IdentityDir = protocol.IdentityDir
		mount(&pod.Spec, podspec.SecretVolume("identity", restore.IdentitySecretName), protocol.IdentityDir, true)
	}
	podspec.SetHelperConfig(pod, helperConfig(protocol.PodConfig{Restore: config}))
	return *pod
}

// findRestore returns the progress of the restore, for a cluster that has no keys on record.
func findRestore(in component.Input) cluster.Restore {
	restore := in.Cluster.Restore
	snapshot, awaited := readSnapshot(in)
	if snapshot == nil && mayHaveRun(in) {
		return restore
	}
	if snapshot != nil && snapshot.Record[state.KeyDistribution] != string(in.Cluster.Distribution.Name) {
		snapshot, awaited = nil, "the snapshot is of another distribution; name another in spec.datastore.restore, or delete the ManagedCluster and create it with the snapshot's"
	}
	restore.Active, restore.Snapshot, restore.PendingReason = true, snapshot, awaited
	return restore
}

// mayHaveRun reports whether a cluster may hold data although it has no keys on record. An existing
// key Secret is no evidence of that, because users may create it from their own copy before a restore.
func mayHaveRun(in component.Input) bool {
	servers, holder := in.Host.StatefulSet(cluster.ComponentControlPlane), in.Host.StatefulSet(in.Cluster.Datastore.StatefulSetRole)
	return servers.Exists() || holder.Exists() || (!in.HasRecord && datastore.HasOrphanedData(in))
}

// readSnapshot returns the snapshot that the Job has reported. If there is none yet, it returns a
// message that says what the restore is waiting for.
func readSnapshot(in component.Input) (*cluster.Snapshot, string) {
	c, host := in.Cluster, in.Host
	what := cmp.Or(c.Restore.Spec.At, c.Restore.Spec.Snapshot) + " from " + restoreStore(c).String()
	if missing := awaitInputs(in); missing.Exists() {
		return nil, "cannot restore " + what + ": " + missing.Message
	}
	ref := host.Ref(&corev1.Secret{}, restoreRole(in))
	report := host.Composed(ref).SecretData()
	if problem := report["error"]; len(problem) > 0 {
		return nil, fmt.Sprintf("cannot restore %s: %.1000s. Correct spec.datastore.restore, or delete Job %s to try again", what, problem, ref.Name)
	}
	if len(report["snapshot"]) == 0 {
		return nil, fmt.Sprintf("Job %s has yet to restore %s; if this lasts, see its pod", ref.Name, what)
	}

	snapshot, record := &cluster.Snapshot{Name: string(report["snapshot"]), Moment: fmt.Sprintf("%.40s", report["moment"]), Keys: map[string][]byte{}}, state.Record{}
	for key, value := range report {
		switch folder, entry, _ := strings.Cut(key, "."); folder {
		case "keys":
			snapshot.Keys[entry] = value
		case "state":
			record[entry] = string(value)
		}
	}
	snapshot.Record = datastore.AsRestored(c.Datastore, record)
	return snapshot, ""
}
