package k0s

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Agent implements distro.Distribution.
func (K0s) Agent(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) distro.Agent {
	checkWorkerArgs(v, pool)
	checkKubeletArgs(c, v, pool)
	// k0s uses only the last --kubelet-extra-args, so the helper merges the tenant's with ours.
	args, kubeletArgs := cutFlag(pool.Args, kubeletFlag)
	for i, flags := range kubeletArgs {
		kubeletArgs[i] = joinValues(flags)
	}
	return distro.Agent{
		Start: protocol.Agent{
			Command:    []string{"/sbin/tini", "--", "/entrypoint.sh", "k0s", "worker"},
			Kubeconfig: dataDir + "/kubelet.conf",
			Server:     c.InternalAddress().URL(),

			KubeletFlag: kubeletFlag, JoinKubeletArgs: true, KubeletArgs: kubeletArgs, KubeletCgroup: "kubelet",
			// The image's entrypoint would otherwise rearrange the cgroups of the host's node.
			SharedCgroupsEnv: []string{"K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0"},
		},
		Args: slices.Concat([]string{"--token-file=" + protocol.AgentDir + "/token"}, nodeFlags(distro.PoolLabels(pool), pool.Node.NodeTaints), args),
		Env: []corev1.EnvVar{
			podspec.Env("K0S_ENTRYPOINT_ROLE", "worker"),
			// The entrypoint's DNS fix-up is meant for Docker, and a pod does not need it.
			podspec.Env("K0S_ENTRYPOINT_DNS_FIXUP", "0"),
		},
		DataDir:       dataDir,
		KubeletDir:    dataDir + "/kubelet",
		DialsEndpoint: true,
	}
}

func nodeFlags(labels, taints []string) []string {
	return append(distro.ListFlag("--labels", labels), distro.Flags("--taints", taints)...)
}

// AgentSecret implements distro.Distribution.
func (K0s) AgentSecret(c *cluster.Cluster, clusterKeys *keys.Keys) (map[string][]byte, []keys.BootstrapToken) {
	token := clusterKeys.AgentBootstrapToken()
	return map[string][]byte{"token": []byte(encodeToken(clusterKeys, c.InternalAddress(), token))}, []keys.BootstrapToken{token}
}

// Join implements distro.Distribution.
func (K0s) Join(clusterKeys *keys.Keys, address cluster.Address, token keys.BootstrapToken, machine distro.Machine) (encoded, command string) {
	const file = "/etc/k0s/join-token"
	encoded = encodeToken(clusterKeys, address, token)
	install := append([]string{"sudo", "k0s", "install", "worker", "--token-file=" + file}, nodeFlags(distro.Pairs(machine.Node.NodeLabels), machine.Node.NodeTaints)...)
	if kubelet := machine.KubeletFlags(); len(kubelet) > 0 {
		install = append(install, kubeletFlag+"="+strings.Join(kubelet, " "))
	}
	return encoded, strings.Join([]string{
		"echo " + encoded + " | sudo install -D -m 600 /dev/stdin " + file,
		distro.Words(install...),
		"sudo k0s start",
	}, " && ")
}

// encodeToken packs a kubeconfig as `k0s worker` expects it.
func encodeToken(clusterKeys *keys.Keys, address cluster.Address, token keys.BootstrapToken) string {
	kubeconfig := keys.Kubeconfig{Cluster: "k0s", Server: address.URL(), CA: clusterKeys.Server.Trusted, User: "kubelet-bootstrap", Token: token.String()}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// Writing to a bytes.Buffer cannot fail.
	_, _ = writer.Write(kubeconfig.YAML())
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
