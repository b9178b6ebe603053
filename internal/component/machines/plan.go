package machines

import (
	"slices"

	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/guest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
)

// planPool takes one step towards a pool of the spec. It reports whether the pool has yet to get its first machine.
func (p *planner) planPool(pool cluster.MachinePool, owner observed.Object) (empty bool) {
	c, t := p.Cluster, templatesOf(p.Input, pool)
	wanted := machineDeployment(c, pool, t.Machine)
	if p.NewValidator().FromPlatform(poolsField) {
		manifest.Annotate(wanted, annotationDefault, "true")
	}
	stored := p.Host.Find(observed.RefOf(wanted))
	live := observed.As[clusterv1.MachineDeployment](stored)

	p.result.Objects = append(p.result.Objects, t.Objects...)
	if t.UserData != nil {
		p.result.Secrets = append(p.result.Secrets, *t.UserData)
	}
	// A machine that is made while the control plane changes could get the old version, CAs or config.
	serves := !c.Hibernate && !p.controlPlane.BlocksReady()
	mayChange := p.exist(t.all()...) && ((serves && guest.HasApplied(p.Host, "")) || (p.Host.Preview() && !stored.Exists()))
	switch waits := p.awaitsWindow(pool, wanted, live); {
	case stored.Terminating():
		p.result.Unchanged = append(p.result.Unchanged, wanted)
	case stored.Exists() && (c.Sleep.Due || (live.Annotations[annotationAsleep] != "" && !mayChange)):
		p.result.Objects = append(p.result.Objects, asleep(c, wanted, live))
	case stored.Exists() && c.Hibernate: // No machine could join or be drained.
		p.result.Unchanged = append(p.result.Unchanged, wanted)
	case stored.Exists() && (!mayChange || waits):
		held := wanted.DeepCopy()
		held.Spec.Template.Spec = live.Spec.Template.Spec
		if c.Maintenance.Window != nil {
			held.Annotations[rollout.AnnotationAsked] = live.Annotations[rollout.AnnotationAsked]
		}
		if waits {
			p.renewHeldUserData(pool, t, live)
			t.Machine = live.Spec.Template.Spec // Machines that only wait for the window are as they should be.
		}
		p.result.Objects = append(p.result.Objects, held)
	case stored.Exists(), mayChange && !c.Sleep.Due && (owner.Exists() || p.Host.Preview()):
		p.result.Objects = append(p.result.Objects, wanted)
	}

	size := min(max(ptr.Deref(live.Spec.Replicas, 0), pool.Min), pool.Max)
	// Nodes fall silent while the control plane is away, through no fault of their own.
	p.result.Objects = append(p.result.Objects, healthCheck(c, pool, size, !serves))
	p.keepUsedTemplates(pool.Name, live)

	now := p.stateOf(pool, t.Machine, size)
	p.result.Warnings = append(p.result.Warnings, now.warnings()...)
	switch {
	case stored.Terminating():
		p.block(condition.Newf(condition.WaitingForDeletion, "MachineDeployment %s is being deleted with its machines, and is then made again", stored.Name))
	case c.Sleep.Due:
		p.block(condition.Newf(condition.Draining, "machine pool %s goes to sleep, and has %d machines left", pool.Name, len(now.machines)))
	case !stored.Exists():
		p.block(condition.Newf(condition.Starting, "machine pool %s is being created; if this lasts, see the ManagedCluster's events", pool.Name))
	default:
		p.block(now.blocker(observed.As[clusterv1.Cluster](owner), live))
	}
	return pool.Min > 0 && !slices.ContainsFunc(now.machines, isReady)
}

// keepUsedTemplates keeps a pool's earlier templates for as long as Cluster API may read them.
func (p *planner) keepUsedTemplates(pool string, live *clusterv1.MachineDeployment) {
	used := templateNames(live.Spec.Template.Spec)
	for _, set := range p.sets {
		used = append(used, templateNames(set.Spec.Template.Spec)...)
	}
	p.keep(func(object observed.Object) bool {
		return object.Labels[cluster.LabelMachinePool] == pool && slices.Contains(used, object.Name)
	})
}

// machinesOf returns a pool's Machines, in the order of their names.
func (p *planner) machinesOf(pool string) []*clusterv1.Machine {
	return slices.DeleteFunc(slices.Clone(p.machines), func(machine *clusterv1.Machine) bool { return machine.Labels[cluster.LabelMachinePool] != pool })
}
