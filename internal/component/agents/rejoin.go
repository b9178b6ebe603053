package agents

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// rejoin tells the helper in a pool with storage to discard the kubelet's credentials at a step of a
// rotation. The kubelets would otherwise keep the certificates and the CA that they first joined with,
// and the rotation would wait for them for ever.
func rejoin(step int32, pool cluster.Pool, agent distro.Agent) *protocol.Rejoin {
	if pool.Volume.Ephemeral || step == 0 || agent.Start.Kubeconfig == "" {
		return nil
	}
	return &protocol.Rejoin{
		Step:     step,
		StepFile: agent.DataDir + "/rotation-step",
		// k0s keeps the CA in the folder pki of its data directory, and never overwrites one that is
		// there.
		Credentials: []string{agent.Start.Kubeconfig, agent.KubeletDir + "/pki", agent.DataDir + "/pki"},
	}
}
