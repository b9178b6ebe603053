package components

import (
	"cmp"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// Input is what the builders work from.
type Input struct {
	Cluster *cluster.Cluster
	Check   *validate.Check
	Host    *observed.World
	Now     time.Time

	Progress record.Progress
	Address  endpoint.Resolved

	// NoKeys says why no pod may use the keys yet.
	NoKeys condition.Wait

	// Restoring is set until a snapshot's keys are on record.
	Restoring bool
}

// A Component is a builder's result, and the type of the condition that speaks for it.
type Component struct {
	Condition string
	workload.Set
}

// Built is the end state that the spec describes, with every override applied.
type Built struct {
	// Components are in the order in which a condition names what they lack.
	Components []Component
	Manifests  delivery.Manifests
}

func (b Built) workloads() []workload.Workload {
	var all []workload.Workload
	for _, component := range b.Components {
		all = append(all, component.Workloads...)
	}
	return all
}

// Build runs every builder. Each also checks its own part of the spec, so that a
// tenant sees all problems at once.
func (cat Catalog) Build(in Input) Built {
	c, d := in.Cluster, cat.distribution(in.Cluster)
	store := datastore.Connect(c, in.Host)

	var built Built
	add := func(conditionType string, sets ...workload.Set) {
		for _, set := range sets {
			built.Components = append(built.Components, Component{conditionType, set})
		}
	}
	add(v1alpha1.ConditionDatastoreReady, in.datastore(store)...)
	add(v1alpha1.ConditionControlPlaneReady, controlplane.Access(c, d, in.Address), in.deferRouterRestart(in.controlPlane(d, store)), endpoint.Routes(c, in.Host))
	add(v1alpha1.ConditionAgentsReady, in.limitAndDrain(in.agents(d)))
	var addons []workload.Set
	for _, build := range cat.Addons {
		if set := build(c, in.Check, in.Host); set != nil {
			addons = append(addons, in.customize(*set))
		}
	}
	add(v1alpha1.ConditionAddonsReady, addons...)
	protectEnforced(c, built.Components)
	add(v1alpha1.ConditionControlPlaneReady, inpod.Reporting(c, built.workloads()))
	built.Manifests = delivery.ReadManifests(c, in.Check, in.Host, addons...)
	return built
}

func (in Input) controlPlane(d distro.Distribution, store datastore.Connection) workload.Set {
	now := controlplane.Situation{Address: in.Address, Store: store, Progress: in.Progress}
	set := in.customize(controlplane.Build(in.Cluster, in.Check, d, now))
	for _, w := range set.Workloads {
		in.checkImage(w, d.Image(in.Cluster.Version))
	}
	return set
}

// agents run the last version that every control-plane replica ran, or else any,
// since a kubelet must never be newer than its API server.
func (in Input) agents(d distro.Distribution) workload.Set {
	c := in.Cluster
	version, hasRun := c.Distribution.ParseVersion(cmp.Or(in.Progress.Version, in.Progress.StartedVersion))
	if !hasRun {
		version = c.Version
	}
	image := d.Image(version)
	set := in.customize(agents.Build(c, in.Check, d, image, in.Address.Address))

	// An image of the tenant's own is of the new version, so it is held back.
	for i, w := range set.Workloads {
		if !in.checkImage(w, image) || version == c.Version {
			continue
		}
		if running := observed.WorkloadOf(in.Host.Find(workload.RefOf(w.Object))).MainImage(); running != "" {
			workload.MainContainer(&workload.Template(w.Object).Spec).Image = running
		} else {
			set.Workloads[i].Awaits = condition.For(condition.Waiting, "the control plane has yet to finish its upgrade")
		}
	}
	return set
}
