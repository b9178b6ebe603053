package backup

import (
	"cmp"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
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
		resolveRestore(v, &c, restoreField, in.Spec.Datastore.Restore, in.Record.HasKeys())
		if in.Cluster = &c; c.Restore.Spec != nil && !in.Record.HasKeys() {
			c.Restore = findRestore(in)
		}
		return component.Resolved{Cluster: c, Findings: v.Findings()}
	},
	Build: buildRestore,
}

// restoreRole changes with everything that goes into the Job, so a Secret that is
// corrected starts a new one. A Job cannot be changed, and the report of one must
// not be taken for that of the next.
func restoreRole(c *cluster.Cluster, host *observed.Host) string {
	inputs := []string{c.HelperImage, restoreImage(c), restorer(c, host),
		tree.JSON([]any{c.Restore.Spec, c.Restore.Overrides.PodTemplate, c.Restore.OnlyOwnNamespace, placement(c).PodTemplate, c.Labels, c.Annotations, c.Platform.Images})}
	for _, use := range restoreSecrets(c) {
		// The UID keeps the hash from being a way to test guesses.
		secret := host.Named(&corev1.Secret{}, use.Name)
		inputs = append(inputs, string(secret.UID), tree.JSON(secret.SecretData()))
	}
	return "restore-" + cluster.Hash(inputs...)
}

// restorer is the owner whose snapshots a restore looks for. They were taken by an
// earlier ManagedCluster, so the time of creation is left out.
func restorer(c *cluster.Cluster, host *observed.Host) string {
	earlier := owner(c, host)
	earlier.Created = ""
	return earlier.String()
}

func restoreSecrets(c *cluster.Cluster) []cluster.SecretUse {
	uses := restoreStore(c).secrets()
	if name := c.Restore.Spec.IdentitySecretName; name != "" {
		uses = append(uses, cluster.SecretUse{Name: name, Field: restoreField.Child("identitySecretName")})
	}
	return uses
}

// buildRestore builds the Job that unpacks a snapshot onto the first data volume. The
// function cannot read a volume, so the Job reports through the one Secret that
// it may write.
func buildRestore(in component.Input) component.Result {
	c, host := in.Cluster, in.Host
	if !c.Restore.Active {
		return component.Result{}
	}
	meta, overrides := c.Meta(cluster.ComponentBackup, restoreRole(c, host)), c.Restore.Overrides
	job := &batchv1.Job{
		ObjectMeta: meta,
		Spec: batchv1.JobSpec{
			BackoffLimit: new(int32(20)),
			Template:     restorePod(c, podspec.PodMeta(meta), meta.Name, restorer(c, host)),
		},
	}
	role, binding := podspec.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{meta.Name}, Verbs: []string{"get", "patch"}})
	// A cloud knows a pod by an account whose name was given to it beforehand.
	if account, _ := tree.Get(overrides.PodTemplate, "spec.serviceAccountName").(string); account != "" {
		binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: c.Namespace}}
	}
	reporting := []manifest.Object{role, binding, &corev1.ServiceAccount{ObjectMeta: meta}, &corev1.Secret{ObjectMeta: meta}}
	return component.Result{
		Objects: reporting,
		Workloads: []component.Workload{{
			Object: job, Title: "the restore", Overrides: []cluster.Overrides{placement(c), overrides},
			Needs: reporting, Blocker: host.AwaitSecrets(restoreSecrets(c)...),
		}},
	}
}

func restoreImage(c *cluster.Cluster) string {
	return cmp.Or(c.Datastore.Snapshots.RestoreImage, c.HelperImage)
}

func restorePod(c *cluster.Cluster, meta metav1.ObjectMeta, name, owner string) corev1.PodTemplateSpec {
	pod, main := jobPod(c, meta, restoreImage(c), "restore")
	pod.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	restore := c.Restore.Spec
	orders := &protocol.Restore{
		WorkDir: scratchDir, Snapshot: restore.Snapshot, Cluster: owner, OnlyOwnNamespace: c.Restore.OnlyOwnNamespace,
		Datastore: c.Datastore.Kind, Volume: dataDir, Secret: name,
		Member: c.Datastore.Snapshots.Member, PeerURL: c.Datastore.Snapshots.PeerURL,
	}
	token := podspec.HostAccess(&pod.Spec, name)
	orders.Dir, orders.BucketURL = restoreStore(c).attach(&pod.Spec, true)
	main.VolumeMounts = append(main.VolumeMounts, podspec.Mount(cluster.DataVolume, dataDir), token)
	pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.ClaimVolume(cluster.DataVolume, c.ClaimName(c.Datastore.Holder, cluster.DataVolume, 0), false))
	if restore.IdentitySecretName != "" {
		orders.IdentityDir = protocol.IdentityDir
		main.VolumeMounts = append(main.VolumeMounts, podspec.ReadOnly("identity", protocol.IdentityDir))
		pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.SecretVolume("identity", restore.IdentitySecretName))
	}
	version := protocol.Version
	if orders.OnlyOwnNamespace {
		version = protocol.VersionWithNamespaces
	}
	podspec.SetHelperConfig(pod, protocol.Orders{Version: version, Prepare: &protocol.Prepare{Install: true}, Restore: orders})
	return *pod
}

// findRestore says how far the restore of a cluster without keys has got.
func findRestore(in component.Input) cluster.Restore {
	restore := in.Cluster.Restore
	snapshot, awaited := readSnapshot(in.Cluster, in.Host)
	switch {
	case snapshot == nil && mayHaveRun(in):
	case snapshot != nil && snapshot.Record[state.KeyDistribution] != string(in.Cluster.Distribution.Name):
		restore.Active, restore.Awaited = true, "the snapshot is of another distribution; name another in spec.datastore.restore, or delete the ManagedCluster and create it with the snapshot's"
	default:
		restore.Active, restore.Snapshot, restore.Awaited = true, snapshot, awaited
	}
	return restore
}

// mayHaveRun reports whether a cluster with no keys on record may hold data all the same. A key
// Secret does not show that, since people put their copy in place before they restore.
func mayHaveRun(in component.Input) bool {
	servers, holder := in.Host.StatefulSet(cluster.ComponentControlPlane), in.Host.StatefulSet(in.Cluster.Datastore.Holder)
	return servers.Exists() || holder.Exists() || (!in.HasRecord && datastore.HasOrphanedData(in))
}

// readSnapshot returns the snapshot that the Job has reported, or else what is awaited.
func readSnapshot(c *cluster.Cluster, host *observed.Host) (*cluster.Snapshot, string) {
	what := c.Restore.Spec.Snapshot + " from " + restoreStore(c).String()
	if missing := host.AwaitSecrets(restoreSecrets(c)...); missing.Exists() {
		return nil, "cannot restore " + what + ": " + missing.Message
	}
	ref := host.Ref(&corev1.Secret{}, restoreRole(c, host))
	report := host.Composed(ref).SecretData()
	if problem := report["error"]; len(problem) > 0 {
		return nil, fmt.Sprintf("cannot restore %s: %.1000s. Correct spec.datastore.restore, or delete Job %s to try again", what, problem, ref.Name)
	}
	if len(report["snapshot"]) == 0 {
		return nil, fmt.Sprintf("Job %s has yet to restore %s; if this lasts, see its pod", ref.Name, what)
	}

	snapshot, record := &cluster.Snapshot{Name: string(report["snapshot"]), Keys: map[string][]byte{}}, state.Record{}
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
