package machines

import (
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// allowedSizes returns how large each pool of the spec may be now. Package limits checks only the spec, and a
// disruption budget can keep a machine for ever after the spec has dropped it. So while there are such
// machines, pools grow only as they go. The one machine beyond the limit gives their pods somewhere to move.
func (p *planner) allowedSizes() map[string]int32 {
	has := map[string]int32{}
	for _, machine := range p.machines {
		has[machine.Labels[cluster.LabelMachinePool]]++
	}
	for _, deployment := range p.deployments {
		pool := deployment.Labels[cluster.LabelMachinePool]
		has[pool] = max(has[pool], ptr.Deref(observed.As[clusterv1.MachineDeployment](deployment).Spec.Replicas, 0))
	}
	allowed := map[string]int32{}
	for _, pool := range p.Cluster.MachinePools {
		allowed[pool.Name] = pool.Max
	}

	limit := p.Cluster.Platform.Policy.Limits.Machines
	room, surplus := limit+1, false
	for pool, count := range has {
		room, surplus = room-count, surplus || count > allowed[pool]
	}
	if limit == 0 || !surplus {
		return allowed
	}
	for _, pool := range p.Cluster.MachinePools {
		growth := min(max(pool.Max-has[pool.Name], 0), max(room, 0))
		allowed[pool.Name], room = min(pool.Max, has[pool.Name]+growth), room-growth
	}
	return allowed
}
