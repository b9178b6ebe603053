package agents

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Tunnel decides whether the machines of a distribution with a tunnel for each server can do without
// the host's pod network. A cluster with only agent pools keeps the servers' own addresses, which
// its pods reach with no help and for any number of replicas.
var Tunnel = component.Component{
	Name:      "tunnel",
	DependsOn: []string{"datastore", "network", "join", "endpoint", "control-plane", "agents", "machines"},
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		return state.Of(cmp.Or(state.Read[tunnelSection](recorded), state.Read[tunnelSection](backup)))
	},
	Inherit: func(snapshot state.Record) state.Record { return state.Of(state.Read[tunnelSection](snapshot)) },
	Resolve: resolveTunnel,
}

type tunnelSection struct {
	// Machines never goes back to machinesNone, because machines stay joined after spec.join is removed.
	Machines string `json:"tunnelMachines"`
}

// The control plane restarts for machinesAdded, which an edit causes, and not for machinesAtFirst,
// which is also what a new release finds in a running cluster.
const (
	machinesNone    = "none"
	machinesAtFirst = "atFirst"
	machinesAdded   = "added"
)

func resolveTunnel(in component.Input) component.Resolved {
	c, v, s := *in.Cluster, in.NewValidator(), state.Read[tunnelSection](in.Record)
	if c.Distribution.TunnelPerServer == nil {
		return component.Resolved{Cluster: c}
	}

	var obstacle string
	switch first := s.Machines == ""; {
	case !first && s.Machines != machinesNone:
	case !c.HasMachines():
		s.Machines = machinesNone
	case slices.ContainsFunc(c.Agents, func(pool cluster.Pool) bool { return lacksRedirector(in.Host, pool) }):
		s.Machines, obstacle = machinesNone, "the agent pods are from an earlier release; to avoid that, set spec.restartedAt"
	case first:
		s.Machines = machinesAtFirst
	case c.Datastore.InControlPlane() && c.Datastore.Volume.Ephemeral && in.Record.HasStarted():
		obstacle = "the restart that would end this loses the ephemeral datastore; to avoid that, create the cluster with its machines"
	default:
		s.Machines = machinesAdded
	}

	if c.HasMachines() || s.Machines != machinesNone {
		obstacle = cmp.Or(whyNotAdvertised(&c), obstacle)
		c.Tunnel = cluster.Tunnel{Advertised: obstacle == "" && c.Endpoint.Advertised.Known(), MachinesAdded: s.Machines == machinesAdded}
	}
	const needs = "machines must be able to reach the host's pod network, because "
	if obstacle != "" {
		c.Tunnel.Needs = needs + obstacle
		v.Warnf("%s", c.Tunnel.Needs)
	}

	c.Tunnel.InForce = c.Tunnel.Advertised
	if servers := in.Host.StatefulSet(cluster.ComponentControlPlane); servers.Exists() {
		c.Tunnel.InForce = servers.Template.Annotations[cluster.AnnotationKeptService] != ""
	}
	if c.Tunnel.Advertised && !c.Tunnel.InForce {
		c.Tunnel.Needs = needs + "the control plane has yet to restart; if status.rolloutPending is true, set spec.restartedAt"
	}
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

// whyNotAdvertised says why nodes cannot open their tunnel to the advertised address, and what would let them.
func whyNotAdvertised(c *cluster.Cluster) string {
	address := c.Endpoint.Advertised
	ip, err := netip.ParseAddr(address.Host)
	switch {
	case c.ControlPlane.Replicas > 1:
		return fmt.Sprintf("a %s node needs a tunnel to each replica, and opens only one to an address; "+
			"to avoid that, set spec.controlPlane.replicas to 1, or use the distribution kubernetes", c.Distribution.Name)
	case c.Distribution.TunnelPerServer.ChoosesReconciler(c):
		return "spec.controlPlane sets endpoint-reconciler-type; to avoid that, remove the flag"
	case !address.Known():
		return ""
	case address == c.InternalAddress():
		return "the endpoint is inside the host; to avoid that, set spec.endpoint.type to LoadBalancer or NodePort"
	// A name's addresses are not in the server's certificate, and a node checks the one that it dials.
	case err != nil, !ip.IsGlobalUnicast(), ip.Is6() != c.Network.ServiceCIDR.Addr().Is6():
		return fmt.Sprintf("a %s node opens its tunnel only to a routable IP address of the Services' family, and the endpoint is %s; "+
			"to avoid that, set spec.endpoint.address to such an address", c.Distribution.Name, address.Host)
	}
	return ""
}

// lacksRedirector reports whether a pool's pods would really dial the advertised address, which may refuse them.
func lacksRedirector(host *observed.Host, pool cluster.Pool) bool {
	isRedirector := func(container corev1.Container) bool { return container.Name == redirectorName }
	return slices.ContainsFunc([]manifest.Object{&appsv1.StatefulSet{}, &appsv1.Deployment{}}, func(kind manifest.Object) bool {
		live := host.Own(kind, pool.Role()).Workload()
		return live.Exists() && !slices.ContainsFunc(live.Template.Spec.Containers, isRedirector)
	})
}
