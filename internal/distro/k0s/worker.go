package k0s

import (
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

var (
	//go:embed worker.sh
	workerSource string
	workerScript = workload.Script(workerSource)
)

var ownedWorkerFlags = map[string]string{
	"token-file":       "the function manages the token",
	"data-dir":         "the function manages paths",
	"kubelet-root-dir": "the function manages paths",
}

// Agent implements distro.Distribution.
func (K0s) Agent(c *cluster.Cluster, k *validate.Check, pool cluster.Pool) distro.Agent {
	k.Args(pool.Overrides.Field.Child("args"), pool.Args, ownedWorkerFlags)
	args, kubeletArgs := cutKubeletArgs(pool.Args)
	return distro.Agent{
		Script: workerScript,
		Args:   slices.Concat([]string{"--token-file=" + distro.AgentDir + "/token"}, nodeFlags(distro.PoolLabels(pool), pool.Node.NodeTaints), args),
		Env: []corev1.EnvVar{
			workload.Env("SERVER", endpoint.Internal(c).URL()),
			workload.Env("KUBELET_ARGS", kubeletArgs),
			workload.Env("K0S_ENTRYPOINT_ROLE", "worker"),
			workload.Env("K0S_ENTRYPOINT_DNS_FIXUP", "0"), // the fix is for Docker's DNS
		},
		DataDir:    dataDir,
		KubeletDir: dataDir + "/kubelet",
	}
}

// cutKubeletArgs takes out the kubelet's flags, to be merged with ours: k0s
// keeps only the last --kubelet-extra-args.
func cutKubeletArgs(args []string) (rest []string, kubelet string) {
	const flag = "--kubelet-extra-args"
	var found []string
	for i := 0; i < len(args); i++ {
		if value, ok := strings.CutPrefix(args[i], flag+"="); ok {
			found = append(found, value)
		} else if args[i] == flag && i+1 < len(args) {
			i++
			found = append(found, args[i])
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest, strings.Join(found, " ")
}

func nodeFlags(labels, taints []string) []string {
	var flags []string
	if len(labels) > 0 {
		flags = append(flags, "--labels="+strings.Join(labels, ","))
	}
	return append(flags, distro.Flags("--taints", taints)...)
}

// AgentSecret implements distro.Distribution.
func (K0s) AgentSecret(c *cluster.Cluster, keys *pki.Keys) (map[string][]byte, []pki.BootstrapToken) {
	token := keys.AgentBootstrapToken()
	return map[string][]byte{"token": []byte(encodeToken(keys, endpoint.Internal(c), token))}, []pki.BootstrapToken{token}
}

// Join implements distro.Distribution.
func (K0s) Join(c *cluster.Cluster, keys *pki.Keys, address endpoint.Address, token pki.BootstrapToken) (encoded, command string) {
	const file = "/etc/k0s/join-token"
	encoded = encodeToken(keys, address, token)
	install := append([]string{"sudo", "k0s", "install", "worker", "--token-file=" + file}, nodeFlags(distro.LabelPairs(c.Join.Node.NodeLabels), c.Join.Node.NodeTaints)...)
	return encoded, strings.Join([]string{
		"echo " + encoded + " | sudo install -D -m 600 /dev/stdin " + file,
		distro.Words(install...),
		"sudo k0s start",
	}, " && ")
}

// encodeToken packs a kubeconfig as `k0s worker` expects it.
func encodeToken(keys *pki.Keys, address endpoint.Address, token pki.BootstrapToken) string {
	kubeconfig := pki.Kubeconfig{Cluster: "k0s", Server: address.URL(), CA: keys.Server.PEM, User: "kubelet-bootstrap", Token: token.String()}
	return base64.StdEncoding.EncodeToString(stored(kubeconfig.YAML()))
}

// stored wraps data in gzip's format without compressing it. The standard writer
// allocates over 600 KiB even for that, more than the rest of a call.
func stored(data []byte) []byte {
	out := []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff}
	for block := range slices.Chunk(data, math.MaxUint16) {
		out = binary.LittleEndian.AppendUint16(append(out, 0), uint16(len(block)))
		out = append(binary.LittleEndian.AppendUint16(out, ^uint16(len(block))), block...)
	}
	out = append(out, 1, 0, 0, 0xff, 0xff) // an empty final block
	out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(data))
	return binary.LittleEndian.AppendUint32(out, uint32(len(data)))
}
