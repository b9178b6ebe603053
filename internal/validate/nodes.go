package validate

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

const (
	maxPoolReplicas = 500

	// maxAgents bounds the claims that one response may have to hold.
	maxAgents = 1000
)

func (k *Check) agents(c *cluster.Cluster, pools []v1alpha1.AgentPool) {
	path := cluster.Spec.Child("agents")
	if len(pools) > 0 && !c.Platform.Policy.AllowAgents {
		k.Forbid(path, "an agent pod is root on its host node, and this Composition does not allow that; remove the pools and use spec.join, or ask the platform team to set policy.allowAgents in the function's Input")
	}
	if !k.AtMost(path, len(pools), maxItems) {
		return
	}
	var total int32
	seen := make(map[string]bool, len(pools))
	for i, spec := range pools {
		if seen[spec.Name] {
			k.Invalid(path.Index(i).Child("name"), spec.Name, "duplicate pool name; each pool needs its own")
		}
		seen[spec.Name] = true
		pool := k.pool(c, path.Index(i), spec)
		total += pool.Replicas
		c.Agents = append(c.Agents, pool)
	}
	isNew := k.Recorded.Distribution == ""
	if len(pools) > 0 || (isNew && c.Platform.Policy.AllowAgents) {
		k.Choices.NetworkFor = "agents"
	}
	c.Network.ForAgents = k.Choices.NetworkFor != ""
	k.affordablePools(c)
	if total > maxAgents {
		k.Forbid(path, "the pools have %d replicas, and the limit is %d", total, maxAgents)
	}
}

func (k *Check) pool(c *cluster.Cluster, path *field.Path, spec v1alpha1.AgentPool) cluster.Pool {
	if len(validation.IsDNS1123Label(spec.Name)) > 0 {
		k.Invalid(path.Child("name"), spec.Name, "must be 1 to 63 lower-case letters, digits and '-', such as default")
	}
	k.registration(path, spec.NodeRegistration)
	pool := cluster.Pool{
		Name:      spec.Name,
		Replicas:  k.Count(path.Child("replicas"), spec.Replicas, 1, 0, maxPoolReplicas),
		Kind:      OneOf(k, path.Child("kind"), spec.Kind, v1alpha1.AgentKindStatefulSet, v1alpha1.AgentKindDeployment),
		Spread:    OneOf(k, path.Child("spread"), spec.Spread, v1alpha1.SpreadPreferred, v1alpha1.SpreadRequired),
		Volume:    cluster.Volume{Ephemeral: true},
		Args:      k.arguments(path.Child("args"), spec.Args),
		Node:      spec.NodeRegistration,
		Overrides: k.Overrides(path, spec.Workload),
	}
	if pool.Kind == v1alpha1.AgentKindStatefulSet {
		pool.Volume = k.Volume(c, path.Child("storage"), pool.Role(), spec.Storage, "10Gi")
	} else if spec.Storage != nil {
		k.Forbid(path.Child("storage"), "only a StatefulSet pool has storage; remove it, or set kind StatefulSet")
	}
	return pool
}

func (k *Check) join(c *cluster.Cluster, spec *v1alpha1.Join) {
	if spec == nil || spec.Off() {
		return
	}
	path := cluster.Spec.Child("join")
	if why := c.Distribution.NoJoinByName; why != "" && c.Endpoint.ByName() {
		k.Forbid(path, "%s machines cannot join through endpoint type %s: %s; use type LoadBalancer or NodePort, agent pools, or the distribution kubernetes", c.Distribution.Name, c.Endpoint.Type, why)
	}
	k.registration(path, spec.NodeRegistration)
	c.Join = &cluster.Join{
		TokenLifetime: k.Duration(path.Child("tokenLifetime"), spec.TokenLifetime, 24*time.Hour, 10*time.Minute),
		Node:          spec.NodeRegistration,
	}
	if c.Join.TokenLifetime > 10*365*24*time.Hour {
		k.Invalid(path.Child("tokenLifetime"), spec.TokenLifetime, "must be at most 87600h")
	}
}

func (k *Check) registration(path *field.Path, node v1alpha1.NodeRegistration) {
	k.Labels(path.Child("nodeLabels"), node.NodeLabels)
	for key := range node.NodeLabels {
		if !KubeletMaySet(key) {
			k.Forbid(path.Child("nodeLabels").Key(key), "a kubelet refuses to start with this label; use a prefix of your own, or node.kubernetes.io/")
		}
	}

	k.AtMost(path.Child("nodeTaints"), len(node.NodeTaints), maxItems)
	seen := map[string]bool{}
	for i, taint := range node.NodeTaints {
		pair, effect, _ := strings.Cut(taint, ":")
		key, value, _ := strings.Cut(pair, "=")
		switch at := path.Child("nodeTaints").Index(i); {
		case len(validation.IsQualifiedName(key)) > 0, len(validation.IsValidLabelValue(value)) > 0,
			!slices.Contains([]string{"NoSchedule", "PreferNoSchedule", "NoExecute"}, effect):
			k.Invalid(at, taint, "must be key=value:Effect or key:Effect, with NoSchedule, PreferNoSchedule or NoExecute")
		case seen[key+":"+effect]:
			k.Invalid(at, taint, "repeats a key and effect, and such a node cannot register")
		}
		seen[key+":"+effect] = true
	}
}

// KubeletMaySet reports whether a kubelet accepts a label for its own Node.
// Most of the kubernetes.io and k8s.io domains are closed to it.
func KubeletMaySet(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	within := func(parent string) bool { return domain == parent || strings.HasSuffix(domain, "."+parent) }
	if !qualified || !within("kubernetes.io") && !within("k8s.io") {
		return true
	}
	return within("node.kubernetes.io") || within("kubelet.kubernetes.io") ||
		slices.Contains([]string{
			"kubernetes.io/hostname", "kubernetes.io/os", "kubernetes.io/arch",
			"topology.kubernetes.io/zone", "topology.kubernetes.io/region",
			"beta.kubernetes.io/os", "beta.kubernetes.io/arch", "beta.kubernetes.io/instance-type",
			"failure-domain.beta.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/region",
		}, key)
}
