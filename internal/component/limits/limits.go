// Package limits enforces the platform's policy.limits. A cluster that already
// has more than a lowered limit keeps its size, but cannot grow.
package limits

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component runs after the components with workloads, because it adds up the size of their claims.
var Component = component.Component{Name: "limits", DependsOn: []string{component.AllEarlier}, Build: check}

type section struct {
	// Granted is what the last accepted spec asked for, as <control-plane replicas>,<agents>,<storage>,
	// and then the machines if it has any.
	Granted string `json:"granted"`
}

func check(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	limits := c.Platform.Policy.Limits
	if limits == (v1beta1.Limits{}) {
		return component.Result{State: state.Of(section{})}
	}

	var agents int32
	for _, pool := range c.Agents {
		agents += pool.Replicas
	}
	var machines int32
	for _, pool := range c.MachinePools {
		machines += pool.Max
	}
	count := func(n int32) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }
	storage := storageOf(in.Workloads())
	next := section{Granted: fmt.Sprintf("%d,%d,%s", c.ControlPlane.Replicas, agents, &storage)}
	if machines > 0 {
		next.Granted += fmt.Sprint(",", machines)
	}

	// A cluster that was created before the Input had limits is granted what it now asks for.
	granted := state.Read[section](in.Record).Granted
	if granted == "" && !in.Record.IsNew() {
		granted = next.Granted
	}
	grants := strings.Split(granted+",,,", ",")

	for i, use := range []struct {
		path          *field.Path
		what, name    string
		wanted, limit resource.Quantity
	}{
		{cluster.Spec.Child("controlPlane", "replicas"), "replicas", "controlPlaneReplicas", count(c.ControlPlane.Replicas), count(limits.ControlPlaneReplicas)},
		{cluster.Spec.Child("agents"), "replicas in all", "agentReplicas", count(agents), count(limits.AgentReplicas)},
		{cluster.Spec, "of storage, in the claims of its datastore, agents and add-ons", "storage", storage, validate.ParseSize(limits.Storage)},
		{cluster.Spec.Child("machinePools"), "machines in all", "machines", count(machines), count(limits.Machines)},
	} {
		had, _ := resource.ParseQuantity(grants[i]) // A new cluster has no grant, which reads as zero.
		excess := fmt.Sprintf("asks for %s %s, and the platform allows %s (policy.limits.%s)", &use.wanted, use.what, &use.limit, use.name)
		switch {
		case use.limit.Sign() <= 0 || use.wanted.Cmp(use.limit) <= 0:
		case use.wanted.Cmp(had) <= 0:
			v.Warnf("%s %s; the cluster keeps what it has, and cannot grow", use.path, excess)
		case had.Cmp(use.limit) > 0:
			v.Forbid(use.path, "%s; the cluster may keep the %s that it has", excess, &had)
		default:
			v.Forbid(use.path, "%s", excess)
		}
	}
	return component.Result{State: state.Of(next), Findings: v.Findings()}
}

func storageOf(workloads []component.Workload) resource.Quantity {
	total := resource.Quantity{Format: resource.BinarySI}
	for _, w := range workloads {
		if set, isSet := w.Object.(*appsv1.StatefulSet); isSet {
			size := w.Volume.Size.DeepCopy()
			size.Mul(int64(*set.Spec.Replicas) * int64(len(set.Spec.VolumeClaimTemplates)))
			total.Add(size)
		}
	}
	return total
}
