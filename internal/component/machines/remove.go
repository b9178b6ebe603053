package machines

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// annotationDefault marks the MachineDeployment of a pool that came from the Input's defaults.
const annotationDefault = cluster.Prefix + "default-pool"

// removePools takes one step in removing the pools that the spec no longer has, and reports whether any remains.
// awaitOthers is set while a pool of the spec has no ready machine that could take their pods.
func (p *planner) removePools(awaitOthers bool) (remain bool) {
	removed := map[string]observed.Object{}
	for _, stored := range p.Host.AllComposed("MachineDeployment") {
		name := stored.Labels[cluster.LabelMachinePool]
		if !slices.ContainsFunc(p.Cluster.MachinePools, func(pool cluster.MachinePool) bool { return pool.Name == name }) {
			removed[name] = stored
		}
	}
	for _, name := range slices.Sorted(maps.Keys(removed)) {
		if p.removePool(name, removed[name], awaitOthers) {
			remain = true
			p.keep(func(object observed.Object) bool { return object.Labels[cluster.LabelMachinePool] == name })
		}
	}
	return remain
}

// removePool scales a pool to zero before it is dropped. Crossplane deletes in the foreground, in which
// the garbage collector would have the provider destroy each machine while it is still being drained.
func (p *planner) removePool(name string, stored observed.Object, awaitOthers bool) (remains bool) {
	live, machines := observed.As[clusterv1.MachineDeployment](stored), p.machinesOf(name)
	stopped := ptr.Deref(live.Spec.Replicas, 0) == 0 && live.Status.ObservedGeneration == live.Generation
	switch {
	case stopped && len(machines) == 0:
		return false
	case stored.Annotations[annotationDefault] != "" && !p.NewValidator().Written(poolsField):
		p.result.Warnings = append(p.result.Warnings, "the platform's defaults no longer have machine pool "+name+
			", so its machines are kept and not upgraded; write spec.machinePools with the pools that you want")
	case p.Cluster.Hibernate, stored.Terminating():
		p.block(condition.Newf(condition.Draining, "machine pool %s is being removed", name))
	case awaitOthers && ptr.Deref(live.Spec.Replicas, 0) > 0:
		p.block(condition.Newf(condition.Updating, "machine pool %s is removed once every other pool has a ready machine", name))
	default:
		p.result.Objects = append(p.result.Objects, machineDeployment(p.Cluster, cluster.MachinePool{Name: name}, live.Spec.Template.Spec))
		p.block(condition.Newf(condition.Draining, "machine pool %s is being removed, and has %d machines left%s", name, len(machines), firstTrouble(machines)))
	}
	return true
}
