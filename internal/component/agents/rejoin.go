package agents

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// rejoin is for a pool with storage. Its kubelets would keep the certificates and the CA
// that they first joined with, and a rotation would wait for them for ever.
func rejoin(step int32, pool cluster.Pool, agent distro.Agent) *protocol.Rejoin {
	if pool.Volume.Ephemeral || step == 0 || agent.Start.Kubeconfig == "" {
		return nil
	}
	return &protocol.Rejoin{
		Step:     step,
		StepFile: agent.DataDir + "/rotation-step",
		// k0s writes the CA to pki in its data directory, unless one is there.
		Credentials: []string{agent.Start.Kubeconfig, agent.KubeletDir + "/pki", agent.DataDir + "/pki"},
	}
}
