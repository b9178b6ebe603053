package machines

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// A poolState is counted from the Machines themselves. A MachineDeployment's own counts lag behind its
// spec, so they would make a pool look up to date just after an edit.
type poolState struct {
	cluster.MachinePool

	// size is the number of machines that the pool is to have now.
	size int32

	machines []*clusterv1.Machine

	// ready counts the ready machines, and done those of them that are also up to date.
	ready, done, outdated int32

	// otherKubelet is a Machine whose kubelet is not of the Machine's version, if there is one.
	otherKubelet *clusterv1.Machine

	// noReplacement is what the pool's health check says if it has stopped replacing machines.
	noReplacement string
}

func (p *planner) stateOf(pool cluster.MachinePool, wanted clusterv1.MachineSpec, size int32) poolState {
	s := poolState{MachinePool: pool, size: size, machines: p.machinesOf(pool.Name)}
	for _, machine := range s.machines {
		current := slices.ContainsFunc(p.sets, func(set *clusterv1.MachineSet) bool {
			return metav1.IsControlledBy(machine, set) && sameMachine(set.Spec.Template.Spec, wanted)
		})
		if isReady(machine) {
			s.ready++
		}
		if !current {
			s.outdated++
		} else if isReady(machine) {
			s.done++
		}
		if kubelet, ordered := versionsOf(machine); current && kubelet != nil && !kubelet.EqualTo(ordered) {
			s.otherKubelet = cmp.Or(s.otherKubelet, machine)
		}
	}
	check := observed.As[clusterv1.MachineHealthCheck](p.Host.Composed(observed.RefOf(healthCheck(p.Cluster, pool, size, false))))
	s.noReplacement = trouble(check.Status.Conditions, clusterv1.MachineHealthCheckRemediationAllowedCondition, metav1.ConditionTrue)
	return s
}

// sameMachine reports whether Cluster API can go from one template to the other without replacing a machine.
func sameMachine(a, b clusterv1.MachineSpec) bool {
	return a.Version == b.Version && a.FailureDomain == b.FailureDomain && slices.Equal(templateNames(a), templateNames(b))
}

func isReady(machine *clusterv1.Machine) bool {
	return machine.DeletionTimestamp == nil && apimeta.IsStatusConditionTrue(machine.Status.Conditions, clusterv1.MachineReadyCondition)
}

// versionsOf returns the versions, without any suffix, that a machine runs and that it was ordered with. Either both are nil or neither is.
func versionsOf(machine *clusterv1.Machine) (kubelet, ordered *version.Version) {
	if machine.Status.NodeInfo == nil {
		return nil, nil
	}
	kubelet, kubeletErr := version.ParseGeneric(machine.Status.NodeInfo.KubeletVersion)
	ordered, orderedErr := version.ParseGeneric(machine.Spec.Version)
	if kubeletErr != nil || orderedErr != nil {
		return nil, nil
	}
	return kubelet, ordered
}

// wrongKubelet says that the class installs another version than the pool's, if it does.
func (s poolState) wrongKubelet() (message string, otherMinor bool) {
	if s.otherKubelet == nil {
		return "", false
	}
	kubelet, ordered := versionsOf(s.otherKubelet)
	return fmt.Sprintf("machine pool %s runs the kubelet %s and not %s; ask the platform team to make its class install the pool's version", s.Name, kubelet, ordered),
		kubelet.Minor() != ordered.Minor()
}

func (s poolState) warnings() []string {
	if message, otherMinor := s.wrongKubelet(); message != "" && !otherMinor {
		return []string{message}
	}
	return nil
}

// blocker says why the pool is not as the spec asks, in the words of Cluster API and the provider.
func (s poolState) blocker(owner *clusterv1.Cluster, deployment *clusterv1.MachineDeployment) condition.Blocker {
	if message, otherMinor := s.wrongKubelet(); otherMinor {
		return condition.New(condition.MachineNotReady, message)
	}
	count := int32(len(s.machines))
	if s.done == s.size && count == s.size {
		return condition.Blocker{}
	}

	// Nothing below a Cluster proceeds until its infrastructure is there, and a Machine says little if it can't be created.
	why := cmp.Or(
		quoted("Cluster "+owner.Name, trouble(owner.Status.Conditions, clusterv1.ClusterInfrastructureReadyCondition, metav1.ConditionTrue)),
		quoted("Cluster API cannot reach the guest", trouble(owner.Status.Conditions, clusterv1.ClusterRemoteConnectionProbeCondition, metav1.ConditionTrue)),
	)
	why += cmp.Or(firstTrouble(s.machines), quoted("MachineDeployment "+deployment.Name, trouble(deployment.Status.Conditions, clusterv1.MachineDeploymentScalingUpCondition, metav1.ConditionFalse)))
	why += quoted("no machine is being replaced", s.noReplacement)

	var blocker condition.Blocker
	switch {
	case s.outdated > 0:
		blocker = condition.Newf(condition.Updating, "machine pool %s has %d of %d machines replaced and ready%s", s.Name, s.done, s.size, why)
	case count > s.size:
		blocker = condition.Newf(condition.Draining, "machine pool %s has %d machines, and is to have %d%s", s.Name, count, s.size, why)
	case why == "" || count < s.size:
		blocker = condition.Newf(condition.Starting, "machine pool %s has %d of %d machines ready%s", s.Name, s.ready, s.size, why)
	default:
		blocker = condition.Newf(condition.MachineNotReady, "machine pool %s has %d of %d machines ready%s", s.Name, s.ready, s.size, why)
	}
	// The spec asks only for the minimum, so the autoscaler's work leaves the cluster ready.
	blocker.Advisory = s.Autoscaled && s.outdated == 0 && s.ready >= s.Min
	return blocker
}

// firstTrouble says what the first Machine that is not ready waits for, or returns "".
func firstTrouble(machines []*clusterv1.Machine) string {
	for _, machine := range machines {
		conditions := machine.Status.Conditions
		// The Machine's own Ready sums up the others, and would bury the first cause under its effects.
		why := cmp.Or(
			trouble(conditions, clusterv1.MachineDeletingCondition, metav1.ConditionFalse),
			trouble(conditions, clusterv1.MachineBootstrapConfigReadyCondition, metav1.ConditionTrue),
			trouble(conditions, clusterv1.MachineInfrastructureReadyCondition, metav1.ConditionTrue),
			trouble(conditions, clusterv1.MachineNodeHealthyCondition, metav1.ConditionTrue),
			trouble(conditions, clusterv1.MachineReadyCondition, metav1.ConditionTrue),
		)
		if why != "" && !isReady(machine) {
			return quoted("Machine "+machine.Name, why)
		}
	}
	return ""
}

// trouble returns, on one line, what a condition says unless it has its good status or is absent.
func trouble(conditions []metav1.Condition, conditionType string, good metav1.ConditionStatus) string {
	found := apimeta.FindStatusCondition(conditions, conditionType)
	if found == nil || found.Status == good {
		return ""
	}
	message := cmp.Or(found.Message, conditionType+" has the reason "+found.Reason)
	return strings.Join(strings.Fields(strings.TrimPrefix(message, "* ")), " ")
}

func quoted(subject, words string) string {
	if words == "" {
		return ""
	}
	return fmt.Sprintf("; %s: %.600s", subject, words)
}
