package scenario

import (
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// These tests do not run k3s. In its source, pkg/agent/tunnel/tunnel.go opens one tunnel to each endpoint of
// the Service `kubernetes`, and verifies the server by that address. pkg/daemons/control/tunnel.go reaches a
// kubelet only through a tunnel to the same server.

const (
	behindALoadBalancer = `endpoint: {type: LoadBalancer}`
	podNetwork          = "host's pod network"
)

// nodesDial requires that the guest's Service `kubernetes` is the helper's, at this address, or else the API server's.
func (s *scenario) nodesDial(api *protocol.API) {
	s.t.Helper()
	wantSame(s.t, "the address that the helper gives the Service", api, s.guestConfig().API)
	hasFlag := slices.Contains(tree.Strings(s.config()["kube-apiserver-arg"]), "endpoint-reconciler-type=none")
	wantSame(s.t, "whether the API server leaves the Service alone", api != nil, hasFlag)
	if api != nil {
		wantNotIn(s.t, "the warnings and NodesReachable", s.warnings()+s.Conditions[nodesReachable].Message, podNetwork)
	}
}

func (s *scenario) redirects() (redirects []protocol.Redirect) {
	s.t.Helper()
	s.decode(s.get("agents-secret").Data()[protocol.RedirectsFile], &redirects)
	return redirects
}

func k3sBehindALoadBalancer(t *testing.T, patches ...string) *scenario {
	t.Helper()
	return newScenario(t, onK3s, behindALoadBalancer).edit(patches...).withPrerequisites().becomesReady()
}

var atTheLoadBalancer = &protocol.API{Host: "203.0.113.7", Port: 6443}

func TestK3sMachinesDialTheEndpoint(t *testing.T) {
	t.Parallel()
	k3sBehindALoadBalancer(t, `join: {}`).nodesDial(atTheLoadBalancer)
	k3sBehindALoadBalancer(t, `{join: {}, endpoint: {type: NodePort, apiPort: 30443, address: 192.0.2.1}}`).nodesDial(&protocol.API{Host: "192.0.2.1", Port: 30443})
	k3sBehindALoadBalancer(t, `{join: {}, endpoint: {type: ClusterIP, address: "192.0.2.9:443"}}`).nodesDial(&protocol.API{Host: "192.0.2.9", Port: 443})
	withMachinePool(t, onK3s).becomesReady().nodesDial(&protocol.API{Host: "192.0.2.10", Port: 6443})
}

func TestAConditionSaysWhyK3sMachinesNeedThePodNetwork(t *testing.T) {
	t.Parallel()
	for patch, cure := range map[string]string{
		withThreeReplicas:                      "spec.controlPlane.replicas",
		`endpoint: {type: ClusterIP}`:          "spec.endpoint.type",
		`endpoint: {address: api.example.com}`: "spec.endpoint.address",
		`endpoint: {address: 127.0.0.1}`:       "spec.endpoint.address",
		`endpoint: {address: "2001:db8::7"}`:   "spec.endpoint.address",
		`controlPlane: {args: [--kube-apiserver-arg=endpoint_reconciler_type=lease]}`:     "remove the flag",
		`controlPlane: {config: {kube-apiserver-arg+: [endpoint-reconciler-type=lease]}}`: "remove the flag",
	} {
		s := k3sBehindALoadBalancer(t, `join: {}`, patch)
		s.nodesDial(nil)
		wantIn(t, "NodesReachable with "+patch, s.Conditions[nodesReachable].Message, podNetwork, cure)
	}
}

func TestK3sAgentPodsNeverDependOnTheLoadBalancer(t *testing.T) {
	t.Parallel()
	s := k3sBehindALoadBalancer(t, withPool)
	s.nodesDial(nil)
	wantSame(t, "the redirects without machines", nil, s.redirects())

	s.startsEveryPodOf(s.edit(`join: {}`).settle(), serversKey)
	s.becomesReady().nodesDial(atTheLoadBalancer)
	wantSame(t, "the redirects", []protocol.Redirect{
		{From: "203.0.113.7:6443", To: "demo-api.team-a.svc:6443"},
		{From: "10.53.0.1:443", To: "demo-api.team-a.svc:6443"},
	}, s.redirects())
}

func TestK3sMachinesKeepTheirWayInWithoutAJoinToken(t *testing.T) {
	t.Parallel()
	s := k3sBehindALoadBalancer(t, `join: {}`)
	s.edit(`join: null`).staysUndisturbedButFor(joinKey)
	s.nodesDial(atTheLoadBalancer)

	restored := newScenario(t, onK3s, behindALoadBalancer, withRestore).withPrerequisites().isRestoring()
	restored.restoreReports(s.snapshot()).becomesReady().nodesDial(atTheLoadBalancer)
}

func (s *scenario) staysUndisturbedButFor(deleted ...string) {
	s.t.Helper()
	h := s.settle()
	wantSame(s.t, "the pods that started", nil, h.started)
	wantSame(s.t, "the deleted resources", deleted, h.deleted)
}

func TestK3sNodesDialEachReplicaWhileThereAreSeveral(t *testing.T) {
	t.Parallel()
	s := k3sBehindALoadBalancer(t, `join: {}`, withPool)
	h := s.edit(`controlPlane: {replicas: 3}`).settle()
	s.becomesReady().nodesDial(nil)
	wantSame(t, "the redirects", nil, s.redirects())
	wantNotIn(t, "the pods that started", asYAML(t, h.started), "agent")
	s.reports(serversKey, func(r *protocol.Report) { r.Nodes.Unreachable = "machine-1: failed to find Session for client" })
	s.awaits(nodesReachable, "NodeUnreachable", "machine-1", podNetwork, "spec.controlPlane.replicas")
	s.reports(serversKey, func(r *protocol.Report) { r.Nodes.Unreachable = "" })

	s.edit(`controlPlane: {replicas: 1}`).becomesReady().nodesDial(atTheLoadBalancer)

	several := k3sBehindALoadBalancer(t, withThreeReplicas)
	several.edit(`join: {}`).staysUndisturbed()
}

func TestAJoinTokenCostsAnEphemeralK3sNoData(t *testing.T) {
	t.Parallel()
	s := k3sBehindALoadBalancer(t, `datastore: {kine: {storage: {ephemeral: true}}}`)
	s.edit(`join: {}`).staysUndisturbed()
	s.becomesReady().nodesDial(nil)
	wantIn(t, nodesReachable, s.Conditions[nodesReachable].Message, podNetwork, "ephemeral")
}

func TestARunningK3sKeepsItsServersAddressesUntilItRestarts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"k3s-machines", "k3s-machines-and-agents"} {
		t.Run(name, func(t *testing.T) {
			s := fromSecondRelease(t, name)
			before := s.mounted()
			s.staysUndisturbed()
			s.isReady()
			s.rolloutIsPending(true)
			wantSame(t, "what pods depend on", before, s.mounted())
			s.nodesDial(nil)
			wantIn(t, "the warnings and NodesReachable", s.warnings()+s.Conditions[nodesReachable].Message, podNetwork, "spec.restartedAt")

			// Agent pods without the redirects would be cut off by a load balancer that refuses them.
			if s.Resource(poolKey) != nil {
				s.startsEveryPodOf(s.edit(`endpoint: {sans: [api.example.com]}`).settle(), serversKey)
				s.nodesDial(nil)
			}

			s.edit(`restartedAt: now`).becomesReady().rolloutIsPending(false)
			s.nodesDial(atTheLoadBalancer)
		})
	}
}
