package backup

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Follower builds the pod that keeps the continuous backup. It is a pod of its own, so that a missing
// claim or Secret cannot keep the control plane from starting, and so that no tenant's container is
// beside the platform's credentials.
var Follower = component.Component{
	Name:      "follower",
	DependsOn: []string{"keys", "backup"},
	Condition: v1alpha1.ConditionDatastoreReady,
	Build:     buildFollower,
}

type continuousSection struct {
	// ByDefault is "true" for a cluster whose backups are continuous unless its spec says otherwise.
	// It is recorded when a cluster is created, so that an upgrade adds no pod to one that runs.
	ByDefault string `json:"continuousByDefault"`
}

// resolveContinuous completes a cluster's Backup, which may be nil.
func resolveContinuous(in component.Input, v *validate.Validator, backup *cluster.Backup) state.Record {
	s := state.Read[continuousSection](in.Record)
	if in.Record.IsNew() {
		s.ByDefault = "true"
	}
	if backup == nil {
		return state.Of(s)
	}
	backup.Continuous = ptr.Deref(in.Spec.Datastore.Backup.Continuous, s.ByDefault != "")
	if backup.Continuous && slices.Contains(store{claimName: backup.ClaimName}.accessModes(in.Host), corev1.ReadWriteOncePod) {
		v.Warnf("%s: is off, because claim %s is ReadWriteOncePod and the snapshots need it too; use a bucket or another claim", backupField.Child("continuous"), backup.ClaimName)
		backup.Continuous = false
	}
	return state.Of(s)
}

func buildFollower(in component.Input) component.Result {
	c := in.Cluster
	if c.Backup == nil || !c.Backup.Continuous {
		return component.Result{}
	}
	result := followerStatus(in)
	if c.FollowsKine() {
		// One certificate serves both ends.
		result.Secrets = []component.Secret{in.Certificate(c.Meta(cluster.ComponentBackup, cluster.RoleKineTLS), keys.EtcdCA,
			keys.Subject{CommonName: "kine", DNSNames: []string{kineHost(c)}})}
	}

	source := datastore.Connect(in)
	w := backupWorkload(in, followerDeployment(in), protocol.Scheduled)
	w.Title, w.Optional, w.Secrets = "the continuous backup", true, append(backupStore(c).secrets(), source.Secrets...)
	// A rotation waits until the pod has been replaced, though not until it is ready. So no chain has
	// keys that are more than a stage behind its objects, and such keys can still read them.
	w.RotationStep, w.OfPlatform = in.Keys.Restarts.Servers, true
	// A datastore that has moved needs a new chain.
	w.Inputs = []string{source.Revision, cluster.Hash(w.Template().Annotations[podspec.AnnotationHelperConfig], tree.JSON(w.Template().Spec.Affinity))}
	w.AfterOverrides = func(pod *corev1.PodSpec) { // The podTemplate is written for Jobs too.
		pod.RestartPolicy, pod.ActiveDeadlineSeconds = corev1.RestartPolicyAlways, nil
	}
	result.Workloads = []component.Workload{w}
	return result
}

// followerDeployment is not a StatefulSet, whose pod would not be replaced after the loss of its node.
func followerDeployment(in component.Input) *appsv1.Deployment {
	c := in.Cluster
	pod, config := backupPod(in, cluster.RoleFollower, protocol.Scheduled)
	config.Follow = true
	podspec.SetHelperConfig(pod, helperConfig(protocol.PodConfig{Backup: config}))
	main := podspec.MainContainer(&pod.Spec)
	main.Env, main.Resources = append(main.Env, podspec.FieldEnv(protocol.EnvPodUID, "metadata.uid")), podspec.Requests("10m", "48Mi")
	main.Ports = []corev1.ContainerPort{podspec.Port("probe", protocol.FollowerProbePort)}
	main.StartupProbe = &corev1.Probe{ProbeHandler: podspec.HTTPGet("probe", "/readyz"), PeriodSeconds: 1, FailureThreshold: 300}
	main.ReadinessProbe = &corev1.Probe{ProbeHandler: podspec.HTTPGet("probe", "/readyz"), PeriodSeconds: 10, TimeoutSeconds: 5}
	if c.Datastore.InControlPlane() && c.Backup.ClaimName != "" {
		// The final snapshot mounts both claims, and this pod may be the one that ties the snapshots' claim to a node.
		preferred := &pod.Spec.Affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*preferred = append(*preferred, corev1.WeightedPodAffinityTerm{Weight: 100, PodAffinityTerm: controlPlaneNode(c)})
	}
	// The first base must have the record of a cluster that has run. An external datastore is also
	// known to be this cluster's only then.
	replicas := int32(0)
	if stored := in.Host.Own(&corev1.ConfigMap{}, cluster.RoleState).ConfigMapData(); controlplane.HasServed(stored) || in.Host.Preview() {
		replicas = 1
	}
	return &appsv1.Deployment{
		ObjectMeta: c.Meta(cluster.ComponentBackup, cluster.RoleFollower),
		Spec: appsv1.DeploymentSpec{
			Replicas: &replicas,
			Selector: podspec.Select(c.Selector(cluster.RoleFollower)),
			Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
			Template: *pod,
		},
	}
}
