package distro

import (
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// LabelPool is on the guest's Nodes that are agent pods. It names their pool.
const LabelPool = cluster.Prefix + "pool"

// PoolLabels returns the labels of a pool's Nodes as sorted key=value pairs.
func PoolLabels(pool cluster.Pool) []string {
	return LabelPairs(manifest.With(pool.Node.NodeLabels, map[string]string{LabelPool: pool.Name}))
}

// LabelPairs returns labels as sorted key=value pairs.
func LabelPairs(labels map[string]string) []string {
	pairs := make([]string, 0, len(labels))
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, key+"="+labels[key])
	}
	return pairs
}

// Flags repeats a flag for each value.
func Flags(flag string, values []string) []string {
	flags := make([]string, len(values))
	for i, value := range values {
		flags[i] = flag + "=" + value
	}
	return flags
}

// Words quotes and joins the words of a command, so that a person can paste it into a shell.
func Words(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+./:,") != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// KubeletMaySet reports whether a kubelet accepts a label for its own Node.
// Most of the kubernetes.io and k8s.io domains are closed to it.
func KubeletMaySet(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	within := func(parent string) bool { return domain == parent || strings.HasSuffix(domain, "."+parent) }
	if !qualified || !within("kubernetes.io") && !within("k8s.io") {
		return true
	}
	return within("node.kubernetes.io") || within("kubelet.kubernetes.io") ||
		slices.Contains([]string{
			"kubernetes.io/hostname", "kubernetes.io/os", "kubernetes.io/arch",
			"topology.kubernetes.io/zone", "topology.kubernetes.io/region",
			"beta.kubernetes.io/os", "beta.kubernetes.io/arch", "beta.kubernetes.io/instance-type",
			"failure-domain.beta.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/region",
		}, key)
}
