// Package machines turns spec.machinePools into Cluster API's objects. Cluster API and the platform's
// infrastructure provider then create, drain and replace the machines. This package decides what the
// machines should be and when they may change, and reports on them.
package machines

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Component comes after the control plane, because machines change only while that is ready.
var Component = component.Component{
	Name:      "machines",
	DependsOn: []string{"keys", "version", "endpoint", component.AllEarlier},
	Rules:     spec.Rules{Unenforceable: map[string]string{"machinePools": "give it as a default, and cap it with policy.limits.machines"}},
	Resolve:   resolve,
	Build:     build,
}

// A planner works out the next step from the machines that exist towards those of the spec.
type planner struct {
	component.Input

	// controlPlane says why the control plane is not ready, if it isn't.
	controlPlane condition.Blocker

	// These are all that have the Cluster's name in their labels.
	deployments []observed.Object
	sets        []*clusterv1.MachineSet
	machines    []*clusterv1.Machine

	result component.Result
}

type section struct {
	// ClusterAPI is set from the first of Cluster API's objects until the Cluster has gone.
	ClusterAPI bool `json:"clusterAPI,string"`
}

func build(in component.Input) component.Result {
	p := &planner{Input: in, controlPlane: component.ConditionsOf(in.Earlier)[v1alpha1.ConditionControlPlaneReady]}
	used := len(in.Cluster.MachinePools) > 0 || in.Cluster.ClusterAPI
	// Crossplane keeps the last value of a condition that a function omits.
	if used || in.Host.Composite.Conditions.Has(v1alpha1.ConditionMachinesReady) {
		p.result.Condition = v1alpha1.ConditionMachinesReady
	}
	if used {
		p.plan()
	}
	return p.result
}

func (p *planner) plan() {
	c := p.Cluster
	if missing := missingKind(p.Input); missing.Exists() {
		p.keepAll(missing)
		return
	}
	ofCluster := map[string]string{clusterv1.ClusterNameLabel: c.Name}
	p.deployments = p.Host.List(&clusterv1.MachineDeployment{TypeMeta: coreKind("MachineDeployment")}, ofCluster)
	for _, set := range p.Host.List(&clusterv1.MachineSet{TypeMeta: coreKind("MachineSet")}, ofCluster) {
		p.sets = append(p.sets, observed.As[clusterv1.MachineSet](set))
	}
	for _, machine := range p.Host.List(&clusterv1.Machine{TypeMeta: coreKind("Machine")}, ofCluster) {
		p.machines = append(p.machines, observed.As[clusterv1.Machine](machine))
	}

	ref := clusterRef(c)
	stored, ownership := p.Host.LookUp(ref)
	if conflict := ownership.Conflict(ref); conflict.Exists() {
		p.keepAll(conflict)
		return
	}
	p.result.Findings = checkRunning(p.Input, observed.As[clusterv1.Cluster](stored), p.machines)

	switch {
	case len(c.MachinePools) == 0 && !stored.Exists():
		p.result.State = state.Of(section{})
	case len(c.MachinePools) == 0 && stored.Terminating():
		p.keepAll(condition.Newf(condition.Draining, "Cluster %s is being deleted", c.Name))
	case stored.Terminating():
		// Cluster API would delete again whatever was made now, and so might never finish.
		p.keepAll(condition.Newf(condition.WaitingForDeletion, "Cluster %s is being deleted with its machines, and is then made again", c.Name))
	case p.Keys.Current == nil || !c.Endpoint.Advertised.Known():
		p.keepAll(condition.New(condition.Starting, "the machines wait for the cluster's keys and address"))
	case !stored.Exists() && !p.Host.Preview() && (c.Hibernate || p.controlPlane.BlocksReady()):
		// Cluster API takes the control plane for initialized as soon as it sees our object for it.
		p.keepAll(condition.New(condition.Starting, "the machines wait for the control plane"))
	default:
		p.planPools(stored)
	}
}

func (p *planner) planPools(stored observed.Object) {
	c := p.Cluster
	var replacementsPending bool
	allowed := p.allowedSizes()
	for _, pool := range c.MachinePools {
		if allowed[pool.Name] < pool.Min {
			p.block(condition.Newf(condition.Draining, "machine pool %s grows as surplus machines go, because they count against policy.limits.machines%s", pool.Name, firstTrouble(p.machines)))
		}
		pool.Min, pool.Max = min(pool.Min, allowed[pool.Name]), allowed[pool.Name]
		replacementsPending = p.planPool(pool, stored) || replacementsPending
	}
	remain := p.removePools(replacementsPending)
	if len(c.MachinePools) == 0 {
		p.removeCluster(stored, remain)
		return
	}

	p.result.State = state.Of(section{ClusterAPI: true})
	p.result.Secrets = append(p.result.Secrets, caSecret(p.Input))
	parts := []manifest.Object{controlPlane(c)}
	if infrastructure := infrastructure(c); infrastructure != nil {
		parts = append(parts, infrastructure)
	}
	p.result.Objects = append(p.result.Objects, parts...)
	// Cluster API waits half a minute before it looks again for the kubeconfig, or for an object that a Cluster names.
	seesKubeconfig := p.Host.Own(&corev1.Secret{}, cluster.RoleKubeconfig).Labels[clusterv1.ClusterNameLabel] == c.Name
	if stored.Exists() || p.Host.Preview() || (seesKubeconfig && p.exist(parts...)) {
		p.result.Objects = append(p.result.Objects, newCluster(c))
	}
}

// exist reports whether the host has some objects. A preview has no later call, so in a preview nothing waits.
func (p *planner) exist(objects ...manifest.Object) bool {
	return p.Host.Preview() || !slices.ContainsFunc(objects, func(object manifest.Object) bool {
		return !p.Host.Find(observed.RefOf(object)).Exists()
	})
}

// isComposed reports whether Crossplane would delete an object that is left out.
func (p *planner) isComposed(ref observed.Ref) bool { return p.Host.Controls(p.Host.Composed(ref)) }

func (p *planner) block(blocker condition.Blocker) {
	p.result.Blockers = append(p.result.Blockers, blocker)
}

// keepAll leaves every object as it is, and says why.
func (p *planner) keepAll(why condition.Blocker) {
	p.block(why)
	p.keep(func(observed.Object) bool { return true })
}

// keep leaves some of the component's objects as they are, unless the Result has them already.
// It chooses from those that Crossplane observes, and from any others that are given.
func (p *planner) keep(wanted func(observed.Object) bool, others ...observed.Object) {
	planned := map[string]bool{}
	for _, object := range slices.Concat(p.result.Objects, p.result.Unchanged) {
		planned[observed.RefOf(object).Key()] = true
	}
	for _, secret := range p.result.Secrets {
		planned[observed.RefOf(secret.Secret).Key()] = true
	}
	for _, object := range p.Host.AllComposed("") {
		others = append(others, object)
	}
	for _, object := range others {
		if key := observed.RefOf(&object).Key(); object.Labels[cluster.LabelComponent] == cluster.ComponentMachines && !planned[key] && wanted(object) {
			planned[key] = true
			p.result.Unchanged = append(p.result.Unchanged, &object.PartialObjectMetadata)
		}
	}
}
