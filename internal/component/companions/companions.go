// Package companions runs the platform's own controllers on the host, beside each control plane.
// Each is a Deployment with a user of its own in the guest.
package companions

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/guest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Component builds the Input's companions.
var Component = component.Component{
	Name:      "companions",
	DependsOn: []string{"keys"},
	Inherit:   func(snapshot state.Record) state.Record { return state.Of(state.Read[section](snapshot)) },
	Build:     build,
}

type section struct {
	// Namespaces are those of the guest in which a companion has ever had rules.
	Namespaces string `json:"companionNamespaces"`
}

func build(in component.Input) component.Result {
	v := in.NewValidator()
	c := withSafeMetadata(in.Cluster, v)
	all := resolve(c, v)
	namespaces, next := guestNamespaces(all, state.Read[section](in.Record))
	result := component.Result{GuestObjects: namespaces, State: state.Of(next)}
	if len(all) > 0 || in.Host.Composite.Conditions.Has(v1alpha1.ConditionCompanionsReady) {
		result.Condition = v1alpha1.ConditionCompanionsReady
	}
	var roles []string
	for _, each := range all {
		roles = append(roles, each.role())
		result.Secrets = append(result.Secrets, kubeconfig(in, c, each))
		result.GuestObjects = append(result.GuestObjects, guestRights(each)...)

		w := workload(in, c, each)
		if len(each.hostRules) > 0 {
			meta := c.Meta(cluster.ComponentCompanion, each.role())
			role, binding := podspec.Grant(meta, each.hostRules...)
			w.Needs = []manifest.Object{&corev1.ServiceAccount{ObjectMeta: meta}, role, binding}
			result.Objects = append(result.Objects, w.Needs...)
		}
		if each.replicas > 1 {
			result.Objects = append(result.Objects, podspec.PDB(c, cluster.ComponentCompanion, each.role()))
		}
		result.Workloads = append(result.Workloads, w)
	}
	if c.Network.Isolate && len(roles) > 0 {
		result.Objects = append(result.Objects, isolation(c, roles))
	}
	checkSize(v, result.GuestObjects)
	result.Findings = v.Findings()
	return result
}

func workload(in component.Input, c *cluster.Cluster, each companion) component.Workload {
	// Before client-go 0.36, a program reads its CAs only as it starts. Agents restart once the new CA
	// signs and before it serves, and again to stop trusting the old one, which suits a companion too.
	step := in.Keys.Restarts.Agents
	w := component.Workload{
		Object:     deployment(c, each, step > 0 && step == in.Keys.RotationStep),
		Title:      "companion " + each.name,
		Overrides:  []cluster.Overrides{each.overrides},
		OfPlatform: true,
		Secrets:    secretsOf(in.Host, each),
		Restarting: component.Restarting{
			PlatformInputs: []string{tree.JSON(each.overrides.Workload), tree.JSON([]any{c.Labels, c.Annotations})},
			Inputs:         []string{c.InternalAddress().URL(), strconv.FormatBool(len(each.hostRules) > 0)},
			RotationStep:   step,
		},
	}
	// A missing Secret comes first, since only a person can put that right.
	w.Blocker = cmp.Or(in.Host.SecretsBlocker(w.Secrets...), in.Keys.Blocker, c.Endpoint.AddressBlocker(), awaitGuest(in, w, each))
	return w
}

// awaitGuest keeps a new or waking companion from starting before the guest accepts it. Most controllers
// would exit, and the kubelet's back-off would then hold up the first nodes.
func awaitGuest(in component.Input, w component.Workload, each companion) condition.Blocker {
	if in.Host.Find(observed.RefOf(w.Object)).Workload().Wanted > 0 || in.Cluster.Hibernate || in.Host.Preview() {
		return condition.Blocker{}
	}
	if in.Host.StatefulSet(cluster.ComponentControlPlane).Ready == 0 {
		return condition.New(condition.Starting, w.Title+" waits for the control plane")
	}
	if len(each.guestRules) > 0 && !guest.HasApplied(in.Host, strconv.Quote(each.user())) {
		return condition.New(condition.Starting, w.Title+" waits for its rights in the guest; if this lasts, see the condition ManifestsApplied")
	}
	return condition.Blocker{}
}

// isolation admits no connection to the companions. They dial the API server, and nothing of ours dials them.
func isolation(c *cluster.Cluster, roles []string) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.Meta(cluster.ComponentCompanion, "companions"),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *podspec.Roles(c, roles...),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		},
	}
}
