package k3s

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Agent implements distro.Distribution.
func (K3s) Agent(c *cluster.Cluster, k *validate.Check, pool cluster.Pool) distro.Agent {
	checkAgentArgs(c, k, pool)
	return distro.Agent{
		Start: protocol.Agent{
			// With the same name and password, a new pod is the same Node.
			Files:       []protocol.File{{From: protocol.AgentDir + "/node-password", To: nodePassword, Mode: 0o600}},
			Command:     []string{"/bin/k3s", "agent"},
			KubeletFlag: "--kubelet-arg", KubeletCgroup: "k3s",
		},
		Args: slices.Concat(
			[]string{"--server=" + endpoint.Internal(c).URL(), "--token-file=" + protocol.AgentDir + "/token"},
			// k3s would swap a link-local nameserver, as NodeLocal DNS has, for a public
			// one. On IPv6 it would move the kubelet's health port away from our probe.
			[]string{"--resolv-conf=/etc/resolv.conf", "--kubelet-arg=healthz-bind-address=127.0.0.1"},
			nodeFlags(distro.PoolLabels(pool), pool.Node.NodeTaints),
			joinPassedFlags(pool.Args),
		),
		DataDir:       dataDir,
		KubeletDir:    "/var/lib/kubelet",
		RenewsOnStart: true,
	}
}

func nodeFlags(labels, taints []string) []string {
	return append(distro.Flags("--node-label", labels), distro.Flags("--node-taint", taints)...)
}

// AgentSecret implements distro.Distribution.
func (K3s) AgentSecret(_ *cluster.Cluster, held *keys.Keys) (map[string][]byte, []keys.BootstrapToken) {
	return map[string][]byte{
		"token":         []byte(pinned(held, "node:"+held.Token(keys.AgentToken))),
		"node-password": []byte(held.Derive(keys.AgentToken, "node-password")),
	}, nil
}

// Join implements distro.Distribution.
func (K3s) Join(c *cluster.Cluster, held *keys.Keys, address endpoint.Address, token keys.BootstrapToken) (encoded, command string) {
	encoded = pinned(held, token.String())
	install := slices.Concat(
		[]string{"env", "INSTALL_K3S_VERSION=" + c.Version.String(), "K3S_URL=" + address.URL(), "K3S_TOKEN=" + encoded, "sh", "-s", "-", "agent"},
		nodeFlags(distro.LabelPairs(c.Join.Node.NodeLabels), c.Join.Node.NodeTaints),
	)
	return encoded, "curl -sfL https://get.k3s.io | " + distro.Words(install...)
}

// pinned makes a token with which the agent checks the server before it sends
// its credentials.
func pinned(held *keys.Keys, credentials string) string {
	return fmt.Sprintf("K10%x::%s", sha256.Sum256(held.Server.Pinned()), credentials)
}
