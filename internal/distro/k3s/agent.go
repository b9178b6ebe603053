package k3s

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Agent implements distro.Distribution.
func (K3s) Agent(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) distro.Agent {
	checkAgentArgs(c, v, pool)
	checkAgentPrograms(c, v, pool)
	return distro.Agent{
		Start: protocol.Agent{
			// The password stays the same, so that k3s accepts a replaced pod as the same Node.
			Files:       []protocol.File{{From: protocol.AgentDir + "/node-password", To: nodePassword, Mode: 0o600}},
			Command:     []string{"/bin/k3s", "agent"},
			KubeletFlag: "--kubelet-arg", KubeletCgroup: "k3s",
		},
		Args: slices.Concat(
			[]string{"--server=" + c.InternalAddress().URL(), "--token-file=" + protocol.AgentDir + "/token"},
			// Without --resolv-conf, k3s replaces a link-local nameserver, such as that of NodeLocal
			// DNS, with a public one. Without the bind address, on IPv6 the kubelet's health port
			// would not be where our probe looks.
			[]string{"--resolv-conf=/etc/resolv.conf", "--kubelet-arg=healthz-bind-address=127.0.0.1"},
			nodeFlags(distro.PoolLabels(pool), pool.Node.NodeTaints),
			joinPassedFlags(pool.Args),
		),
		DataDir:       dataDir,
		KubeletDir:    "/var/lib/kubelet",
		RenewsOnStart: true,
		DialsEndpoint: true,
	}
}

func nodeFlags(labels, taints []string) []string {
	return append(distro.Flags("--node-label", labels), distro.Flags("--node-taint", taints)...)
}

// AgentSecret implements distro.Distribution.
func (K3s) AgentSecret(_ *cluster.Cluster, clusterKeys *keys.Keys) (map[string][]byte, []keys.BootstrapToken) {
	return map[string][]byte{
		"token":         []byte(tokenWithCAHash(clusterKeys, "node:"+clusterKeys.Token(keys.AgentToken))),
		"node-password": []byte(clusterKeys.Derive(keys.AgentToken, "node-password")),
	}, nil
}

// Join implements distro.Distribution.
func (K3s) Join(clusterKeys *keys.Keys, address cluster.Address, token keys.BootstrapToken, machine distro.Machine) (encoded, command string) {
	encoded = tokenWithCAHash(clusterKeys, token.String())
	install := slices.Concat(
		[]string{"env", "INSTALL_K3S_VERSION=" + machine.Version.String(), "K3S_URL=" + address.URL(), "K3S_TOKEN=" + encoded, "sh", "-s", "-", "agent"},
		nodeFlags(distro.Pairs(machine.Node.NodeLabels), machine.Node.NodeTaints),
		distro.Flags("--kubelet-arg", distro.Pairs(machine.KubeletArgs)),
	)
	if machine.Name != "" {
		install = append(install, "--node-name="+machine.Name)
	}
	return encoded, "curl -sfL https://get.k3s.io | " + distro.Words(install...)
}

// tokenWithCAHash makes a k3s token that holds the hash of the CA, so that an agent verifies the server
// before it sends its credentials.
func tokenWithCAHash(clusterKeys *keys.Keys, credentials string) string {
	return fmt.Sprintf("K10%x::%s", sha256.Sum256(clusterKeys.Server.Pinned()), credentials)
}
