package agents

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
)

// nodesReachable returns the condition NodesReachable once the guest has a node, or machines have a
// requirement for joining. From then on it always returns the condition, because Crossplane keeps the
// last value of a condition that a function omits.
func nodesReachable(in component.Input, pods []reports.PodReport) condition.Set {
	const conditionType = v1alpha1.ConditionNodesReachable
	// A machine that fails to join creates no Node to report on, so the message states the requirements
	// in advance.
	needs := ""
	if tunnel := in.Cluster.Tunnel; tunnel.Needs != "" {
		needs = "; " + tunnel.Needs
	}
	known, ready := needs != "" || in.Host.Composite.Conditions.Has(conditionType), int32(0)
	cutOff := ""
	for _, pod := range pods {
		if nodes := pod.Nodes; nodes != nil && nodes.Unreachable != "" {
			return condition.Set{conditionType: condition.Newf(condition.NodeUnreachable, "logs, exec and webhooks fail through pod %s: %.1000s%s", pod.Pod, nodes.Unreachable, needs)}
		} else if nodes != nil {
			known, ready = known || nodes.Total > 0, max(ready, nodes.Ready)
			cutOff = cmp.Or(cutOff, nodes.PodsUnreachable)
		}
	}
	switch {
	case cutOff != "":
		return condition.Set{conditionType: condition.Advisoryf(condition.PodsUnreachable, "some nodes cannot reach the pod %.600s, so DNS and webhooks fail at times. %s", cutOff, overlayNeeds(in.Cluster.Network))}
	case ready > 0:
		return condition.Set{conditionType: {}}
	case known:
		return condition.Set{conditionType: condition.Advisoryf(condition.NoReadyNode, "the guest has no node that is ready%s", needs)}
	}
	return nil
}

func overlayNeeds(n cluster.Network) string {
	if n.TunnelsInUDP() {
		return "kube-router needs TCP port 179 and UDP port 5555 open between the nodes, and the kernel modules fou and ipip on each"
	}
	return "If the nodes' network drops packets from the pods' addresses, as clouds do, set spec.network.overlay to UDP"
}

// awaitNodes returns a blocker until each of a pool's pods has become a ready Node.
func awaitNodes(pods []reports.PodReport, pool cluster.Pool) condition.Blocker {
	var ready int32
	var why string
	for _, pod := range pods {
		if nodes := pod.Nodes; nodes != nil {
			ready, why = max(ready, nodes.ReadyByPool[pool.Name]), cmp.Or(why, nodes.NotReady[pool.Name])
		}
	}
	switch {
	case ready >= pool.Replicas:
		return condition.Blocker{}
	case why == "":
		return condition.Newf(condition.Starting, "agent pool %s has %d of %d Nodes ready in the guest", pool.Name, ready, pool.Replicas)
	}
	return condition.Newf(condition.NodeNotReady, "agent pool %s has %d of %d Nodes ready in the guest: %.600s", pool.Name, ready, pool.Replicas, why)
}
