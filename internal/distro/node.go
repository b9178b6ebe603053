package distro

import (
	"maps"
	"slices"
	"strings"

	kubeletapis "k8s.io/kubelet/pkg/apis"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// LabelPool is on the guest's Nodes that are agent pods. It names their pool.
const LabelPool = cluster.Prefix + "pool"

// PoolLabels returns the labels of a pool's Nodes as sorted key=value pairs.
func PoolLabels(pool cluster.Pool) []string {
	return Pairs(manifest.With(pool.Node.NodeLabels, map[string]string{LabelPool: pool.Name}))
}

// Pairs returns labels or flags as key=value pairs, sorted by key.
func Pairs(values map[string]string) []string {
	pairs := make([]string, 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, key+"="+values[key])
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

// ListFlag gives a flag all its values as one comma-separated list. It returns no flag if there are no values.
func ListFlag(flag string, values []string) []string {
	if len(values) == 0 {
		return nil
	}
	return []string{flag + "=" + strings.Join(values, ",")}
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
// Most of the kubernetes.io and k8s.io domains are restricted.
func KubeletMaySet(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	within := func(parent string) bool { return domain == parent || strings.HasSuffix(domain, "."+parent) }
	restricted := qualified && (within("kubernetes.io") || within("k8s.io"))
	return !restricted || kubeletapis.IsKubeletLabel(key)
}
