package agents

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxPoolReplicas = 500

	// maxAgents limits the replicas of all pools together, and so the number of claims in one response.
	maxAgents = 1000
)

type section struct {
	// NetworkFor is "agents" once the guest's network has been set up for pools.
	NetworkFor string `json:"networkFor"`
}

func resolvePools(in component.Input) component.Resolved {
	c, v, s := *in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	pools := in.Spec.Agents
	if len(pools) > 0 && !c.Platform.Policy.AllowAgents {
		v.Forbid(agentsField, "an agent pod is root on its host node, and this Composition does not allow that; remove the pools and use spec.join, or ask the platform team to set policy.allowAgents in the function's Input")
	}
	if !v.AtMost(agentsField, len(pools), validate.MaxItems) {
		pools = nil
	}

	var total int32
	for i, given := range pools {
		if slices.ContainsFunc(c.Agents, func(pool cluster.Pool) bool { return pool.Name == given.Name }) {
			v.Invalid(agentsField.Index(i).Child("name"), given.Name, "duplicate pool name; each pool needs its own")
		}
		pool := resolvePool(in, v, agentsField.Index(i), given)
		c.Agents, total = append(c.Agents, pool), total+pool.Replicas
	}
	if total > maxAgents {
		v.Forbid(agentsField, "the pools have %d replicas, and the limit is %d", total, maxAgents)
	}
	chargePools(&c, v)

	if len(pools) > 0 || (in.Record.IsNew() && c.Platform.Policy.AllowAgents) {
		s.NetworkFor = "agents"
	}
	c.Network.ForAgents = s.NetworkFor != ""
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

// chargePools adds the pools to the cluster's Cost, and refuses them if it exceeds cluster.CallBudget.
func chargePools(c *cluster.Cluster, v *validate.Validator) {
	const tooCostly = "would take too long to compose with the rest of the spec; use fewer pools or agents with storage, fewer labels and annotations, or smaller podTemplates"
	// An agent with storage has two claims, and each is charged twice to allow for its managedFields.
	// A cluster that is already running is tolerated up to a charge of one object for each agent.
	switch full, tolerated := c.Cost+costOf(c, 4), c.Cost+costOf(c, 1); {
	case len(c.Agents) == 0, full <= cluster.CallBudget:
		c.Cost = full
	case tolerated <= cluster.CallBudget:
		c.Cost = tolerated
		v.Unusable(agentsField, "cost", tooCostly)
	default:
		v.Forbid(agentsField, tooCostly)
		c.Cost, c.Agents = full, nil // Build runs for an invalid spec too.
	}
}

// costOf estimates what the pools' objects take of cluster.CallBudget. Each of them has the spec's labels and annotations.
func costOf(c *cluster.Cluster, objectsPerAgent int) int {
	const costPerObject, costPerLabel, objectsPerPool = 200, 20, 4
	objects := objectsPerPool * len(c.Agents)
	for _, pool := range c.Agents {
		if !pool.Volume.Ephemeral {
			objects += objectsPerAgent * int(pool.Replicas)
		}
	}
	return objects * (costPerObject + costPerLabel*(len(c.Labels)+len(c.Annotations)))
}

func resolvePool(in component.Input, v *validate.Validator, path *field.Path, spec v1alpha1.AgentPool) cluster.Pool {
	if len(validation.IsDNS1123Label(spec.Name)) > 0 {
		v.Invalid(path.Child("name"), spec.Name, "must be 1 to 63 lower-case letters, digits and '-', such as default")
	}
	distro.CheckRegistration(v, path, spec.NodeRegistration)
	pool := cluster.Pool{
		Name:      spec.Name,
		Replicas:  v.Count(path.Child("replicas"), spec.Replicas, 1, 0, maxPoolReplicas),
		Kind:      validate.OneOf(v, path.Child("kind"), spec.Kind, v1alpha1.AgentKindStatefulSet, v1alpha1.AgentKindDeployment),
		Spread:    validate.OneOf(v, path.Child("spread"), spec.Spread, v1alpha1.SpreadPreferred, v1alpha1.SpreadRequired),
		Volume:    cluster.Volume{Ephemeral: true},
		Args:      v.NormalizeArgs(path.Child("args"), spec.Args),
		Node:      spec.NodeRegistration,
		Overrides: podspec.ResolveOverrides(v, path, spec.Workload),
	}
	if pool.Kind == v1alpha1.AgentKindStatefulSet {
		pool.Volume = volume.Resolve(in, v, path.Child("storage"), pool.Role(), spec.Storage, "10Gi")
	} else if spec.Storage != nil {
		v.Forbid(path.Child("storage"), "only a StatefulSet pool has storage; remove it, or set kind StatefulSet")
	}
	return pool
}
