package distro

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ControllerBurst is the controller manager's kube-api-burst. As it starts, it makes three requests for the
// account of each of its controllers, and none of them acts until all have one. With Kubernetes's default
// of 30, it would hold itself back for four seconds.
const ControllerBurst = "200"

// OwnedAPIServerFlags lists the API server's flags that a tenant may not set in any distribution, each with
// what to use instead. They would change an immutable setting, the keys, or the port that the Service expects.
var OwnedAPIServerFlags = map[string]string{
	"etcd-servers":                     "use spec.datastore",
	"etcd-prefix":                      "use spec.datastore",
	"service-cluster-ip-range":         "use spec.network.serviceCIDR",
	"secure-port":                      "use spec.endpoint.apiPort",
	"client-ca-file":                   "use spec.pki.secretName",
	"tls-cert-file":                    "use spec.endpoint.sans, or tls-sni-cert-key",
	"tls-private-key-file":             "use spec.endpoint.sans, or tls-sni-cert-key",
	"service-account-signing-key-file": "use spec.pki.secretName",
}

// OwnedComponentFlags also covers the controller manager.
var OwnedComponentFlags = manifest.With(OwnedAPIServerFlags, map[string]string{"cluster-cidr": "use spec.network.podCIDR"})

// CheckComponentFlag refuses a flag that a config passes on to the API server or the controller manager,
// if only the function may change it. The flag is given as name or name=value.
func CheckComponentFlag(v *validate.Validator, path *field.Path, flag string, inForce InForce) {
	parsed := cmdline.ParseFlag(flag)
	// k3s also accepts name+=value and name-=value, to add to a flag.
	name := strings.TrimRight(parsed.Name, "+-")
	if instead, owned := OwnedComponentFlags[name]; owned && !inForce.Has(parsed.Name, parsed.Value) {
		v.Forbid(path, "the flag %q cannot be set here; %s", name, instead)
	}
}

// unusableKubeletFlags lists the kubelet's flags that would break an agent pod, each with the reason.
var unusableKubeletFlags = map[string]string{
	"node-labels":       "would replace the label by which the pool finds its Nodes; use nodeLabels",
	"hostname-override": "would give the pool's Nodes one name, and each must have its pod's; remove it",
	"root-dir":          "would move the kubelet's data off its volume; use storage",
	"healthz-port":      "would move the port that the pod's probes ask; remove it",
}

var kubeletInForce = InForce{"healthz-port": "10248"}

// UnusableForKubelet says why a distribution's flag cannot pass these flags on
// to the kubelet, or returns "".
func UnusableForKubelet(passed ...string) string {
	for _, text := range passed {
		if flag := cmdline.ParseFlag(text); unusableKubeletFlags[flag.Name] != "" && !kubeletInForce.Has(flag.Name, flag.Value) {
			return "sets the kubelet's " + flag.Name + ", which " + unusableKubeletFlags[flag.Name]
		}
	}
	return ""
}

// UnusableNodeLabels says why a flag cannot give a Node these labels, or returns "". The labels are
// key=value pairs, separated by commas.
func UnusableNodeLabels(pairs string) string {
	for pair := range strings.SplitSeq(pairs, ",") {
		switch key, _, _ := strings.Cut(strings.TrimSpace(pair), "="); {
		case key == LabelPool:
			return "would replace the label by which the pool finds its Nodes; use a key of your own"
		case !KubeletMaySet(key):
			return "sets the label " + key + ", with which a kubelet refuses to start; use a prefix of your own, or node.kubernetes.io/"
		}
	}
	return ""
}

// CheckWildcards refuses wildcards among the names for the API server's certificate.
func CheckWildcards(v *validate.Validator, path *field.Path, sans []string, why string) {
	for _, san := range sans {
		if strings.HasPrefix(san, "*") {
			v.Invalid(path, san, "%s; list each name", why)
		}
	}
}
