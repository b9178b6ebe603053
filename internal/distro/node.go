package distro

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// LabelPool is on the guest's Nodes that are agent pods. It names their pool.
const LabelPool = cluster.Prefix + "pool"

// PoolLabels returns the labels of a pool's Nodes as sorted key=value pairs.
func PoolLabels(pool cluster.Pool) []string {
	return LabelPairs(cluster.With(pool.Node.NodeLabels, map[string]string{LabelPool: pool.Name}))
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

// Words joins a command for a person to paste into a shell.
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

// ownedComponentFlags are the flags of the Kubernetes components through which a
// config could change a fixed choice, the keys, or the port that the Service expects.
var ownedComponentFlags = map[string]string{
	"etcd-servers":                     "use spec.datastore",
	"etcd-prefix":                      "use spec.datastore",
	"service-cluster-ip-range":         "use spec.network.serviceCIDR",
	"cluster-cidr":                     "use spec.network.podCIDR",
	"secure-port":                      "use spec.endpoint.apiPort",
	"client-ca-file":                   "use spec.pki.secretName",
	"tls-cert-file":                    "use spec.endpoint.sans, or tls-sni-cert-key",
	"tls-private-key-file":             "use spec.endpoint.sans, or tls-sni-cert-key",
	"service-account-signing-key-file": "use spec.pki.secretName",
}

// CheckComponentFlag refuses a flag, as name or name=value, that a config passes
// on to the API server or the controller manager and that the function must own.
func CheckComponentFlag(k *validate.Check, path *field.Path, flag string) {
	name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
	name = strings.TrimRight(strings.ReplaceAll(name, "_", "-"), "+-") // k3s appends with name+=value
	if instead, owned := ownedComponentFlags[name]; owned {
		k.Forbid(path, "the flag %q cannot be set here; %s", name, instead)
	}
}
