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
	// The list also has a pool that Crossplane has lost track of, whose machines would otherwise run on for ever.
	all := slices.Clone(p.deployments)
	for _, composed := range p.Host.AllComposed("MachineDeployment") {
		all = append(all, composed)
	}
	for _, listed := range all {
		name := listed.Labels[cluster.LabelMachinePool]
		inSpec := slices.ContainsFunc(p.Cluster.MachinePools, func(pool cluster.MachinePool) bool { return pool.Name == name })
		if name != "" && !inSpec && p.Host.OwnershipOf(listed) == observed.Ours && !listed.Terminating() {
			removed[name] = listed
		}
	}
	for _, name := range slices.Sorted(maps.Keys(removed)) {
		if p.removePool(name, removed[name], awaitOthers) {
			remain = true
			p.keep(func(object observed.Object) bool { return object.Labels[cluster.LabelMachinePool] == name }, removed[name])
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
	case stopped && len(machines) == 0 && p.isComposed(observed.RefOf(&stored)):
		return false
	case stored.Annotations[annotationDefault] != "" && !p.NewValidator().Written(poolsField):
		p.result.Warnings = append(p.result.Warnings, "the platform's defaults no longer have machine pool "+name+
			", so its machines are kept and not upgraded; write spec.machinePools with the pools that you want")
	case p.Cluster.Hibernate:
		p.block(condition.Newf(condition.Draining, "machine pool %s is being removed", name))
	case awaitOthers && ptr.Deref(live.Spec.Replicas, 0) > 0:
		p.block(condition.Newf(condition.Updating, "machine pool %s is removed once every other pool has a ready machine", name))
	default:
		p.result.Objects = append(p.result.Objects, machineDeployment(p.Cluster, cluster.MachinePool{Name: name}, live.Spec.Template.Spec))
		p.block(condition.Newf(condition.Draining, "machine pool %s is being removed, and has %d machines left%s", name, len(machines), firstTrouble(machines)))
	}
	return true
}

// removeCluster drops what the pools have shared, once the last of them has gone with its machines.
func (p *planner) removeCluster(stored observed.Object, poolsRemain bool) {
	if !poolsRemain && len(p.machines) == 0 && p.isComposed(clusterRef(p.Cluster)) {
		return
	}
	if !poolsRemain {
		p.block(condition.Newf(condition.Draining, "Cluster %s is deleted once its last machine has gone%s", stored.Name, firstTrouble(p.machines)))
	}
	p.result.Secrets = append(p.result.Secrets, caSecret(p.Input))
	p.keep(func(object observed.Object) bool { return object.Labels[cluster.LabelMachinePool] == "" }, stored)
}
