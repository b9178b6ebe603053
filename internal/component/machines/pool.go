package machines

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// A Node is ready a moment before its tunnel and its routes work. minReadySeconds makes a rollout
// wait for those before it drains the next machine.
const minReadySeconds = 10

// poolMeta is for one of a pool's objects. A template also has the hash of its settings in its role.
// No pool's name has a dot, so no two roles collide.
func poolMeta(c *cluster.Cluster, pool string, hash ...string) metav1.ObjectMeta {
	meta := objectMeta(c, strings.Join(append([]string{"pool-" + pool}, hash...), "."))
	meta.Labels[cluster.LabelMachinePool] = pool
	return meta
}

func machineLabels(c *cluster.Cluster, pool string) map[string]string {
	return map[string]string{clusterv1.ClusterNameLabel: c.Name, cluster.LabelMachinePool: pool}
}

// machineDeployment replaces one machine at a time, and drains it only once its successor is ready.
// It sets no limit on a drain, so a disruption budget always holds.
func machineDeployment(c *cluster.Cluster, pool cluster.MachinePool, machine clusterv1.MachineSpec) *clusterv1.MachineDeployment {
	deployment := &clusterv1.MachineDeployment{
		TypeMeta:   coreKind("MachineDeployment"),
		ObjectMeta: poolMeta(c, pool.Name),
		Spec: clusterv1.MachineDeploymentSpec{
			ClusterName: c.Name,
			Replicas:    &pool.Min,
			Selector:    metav1.LabelSelector{MatchLabels: machineLabels(c, pool.Name)},
			Template:    clusterv1.MachineTemplateSpec{ObjectMeta: clusterv1.ObjectMeta{Labels: machineLabels(c, pool.Name)}, Spec: machine},
			Rollout: clusterv1.MachineDeploymentRolloutSpec{Strategy: clusterv1.MachineDeploymentRolloutStrategy{
				Type:          clusterv1.RollingUpdateMachineDeploymentStrategyType,
				RollingUpdate: clusterv1.MachineDeploymentRolloutStrategyRollingUpdate{MaxSurge: new(intstr.FromInt32(1)), MaxUnavailable: new(intstr.FromInt32(0))},
			}},
			Remediation: clusterv1.MachineDeploymentRemediationSpec{MaxInFlight: new(intstr.FromInt32(1))},
		},
	}
	if pool.Autoscaled {
		// Crossplane applies by force, which would undo the autoscaler's work. Without replicas,
		// Cluster API keeps the present number, and moves it only into the bounds.
		deployment.Spec.Replicas = nil
		deployment.Annotations = manifest.With(deployment.Annotations, autoscalerAnnotations(pool))
	}
	return deployment
}

const capacityPrefix = "capacity.cluster-autoscaler.kubernetes.io/"

// autoscalerAnnotations give the bounds, and describe a Node for the time when the pool has none to look at.
func autoscalerAnnotations(pool cluster.MachinePool) map[string]string {
	annotations := map[string]string{
		clusterv1.AutoscalerMinSizeAnnotation: strconv.Itoa(int(pool.Min)),
		clusterv1.AutoscalerMaxSizeAnnotation: strconv.Itoa(int(pool.Max)),
		capacityPrefix + "labels":             strings.Join(distro.Pairs(pool.Node.NodeLabels), ","),
	}
	var taints []string
	for _, text := range pool.Node.NodeTaints {
		taint := distro.ParseTaint(text)
		taints = append(taints, taint.ToString())
	}
	if len(taints) > 0 {
		annotations[capacityPrefix+"taints"] = strings.Join(taints, ",")
	}
	for key, value := range pool.Class.Capacity {
		annotations[capacityPrefix+key] = value
	}
	return annotations
}

// healthCheck replaces a machine that never joins or falls silent. A Node that says that it is not
// ready is left alone: the usual cause is the network plugin, which a new machine would not cure.
func healthCheck(c *cluster.Cluster, pool cluster.MachinePool, size int32, paused bool) *clusterv1.MachineHealthCheck {
	check := &clusterv1.MachineHealthCheck{
		TypeMeta:   coreKind("MachineHealthCheck"),
		ObjectMeta: poolMeta(c, pool.Name),
		Spec: clusterv1.MachineHealthCheckSpec{
			ClusterName: c.Name,
			Selector:    metav1.LabelSelector{MatchLabels: machineLabels(c, pool.Name)},
			Checks: clusterv1.MachineHealthCheckChecks{
				NodeStartupTimeoutSeconds: new(int32(pool.StartupTimeout.Seconds())),
				UnhealthyNodeConditions: []clusterv1.UnhealthyNodeCondition{
					{Type: corev1.NodeReady, Status: corev1.ConditionUnknown, TimeoutSeconds: new(int32(pool.SilenceTimeout.Seconds()))},
				},
			},
			// If most machines fall silent together, the fault is in the network, and their disks are worth keeping.
			Remediation: clusterv1.MachineHealthCheckRemediation{
				TriggerIf: clusterv1.MachineHealthCheckRemediationTriggerIf{UnhealthyLessThanOrEqualTo: new(intstr.FromInt32(max(1, size/2)))},
			},
		},
	}
	if paused {
		// The Cluster itself is never paused, since a paused Cluster can't be deleted.
		manifest.Annotate(check, clusterv1.PausedAnnotation, "true")
	}
	return check
}
