package components

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// limitAndDrain completes the agents' Set, once its overrides have been applied.
func (in Input) limitAndDrain(set workload.Set) workload.Set {
	for _, w := range set.Workloads {
		agents.LimitPod(&workload.Template(w.Object).Spec)
	}
	servers := agents.ControlPlane{Ready: in.Host.StatefulSet(in.Cluster, cluster.ComponentControlPlane).Ready > 0}
	for _, report := range diagnose.GuestOf(in.Cluster, in.Host).Reports {
		servers.Reports = append(servers.Reports, report.Report)
	}
	agents.Drain(in.Cluster, in.Host, servers, in.Now, &set)

	// A removed pool that comes back during its drain must fit the StatefulSet that is still there.
	for role, volume := range in.Check.Recorded.Volumes {
		if slices.ContainsFunc(set.Held, func(held workload.Object) bool { return held.GetName() == in.Cluster.ObjectName(role) }) {
			in.Check.Choices.Volumes[role] = volume
		}
	}
	return set
}
