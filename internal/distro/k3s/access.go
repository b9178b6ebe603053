package k3s

import (
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const apiServerArg = "kube-apiserver-arg"

// addAccess adds the flags for authentication, audit and encryption to the config. It returns the tenant's
// args, without any that those flags override.
func addAccess(c *cluster.Cluster, v *validate.Validator, config *tree.Config) (args []string) {
	checkAccess(c, v)
	flags := apiserver.ServerFlags(c, v, dataDir)
	flags.RefuseAnonymous()

	args = keepArgs(c.ControlPlane.Args, flags)
	given := tree.Strings(config.Values[apiServerArg])
	var kept []string
	for i, flag := range given {
		if flags.Keep(cluster.ConfigField(apiServerArg).Index(i), flag) {
			kept = append(kept, flag)
		}
	}
	ours := distro.Pairs(flags.Values)
	// With - or + after its name, k3s puts a value before or after the flag's other values.
	if flags.FirstIssuer != "" {
		ours = append(ours, apiserver.IssuerFlag+"-="+flags.FirstIssuer)
	}
	for _, flag := range flags.Added {
		ours = append(ours, flag.Name+"+="+flag.Value)
	}
	if len(ours) > 0 {
		config.Values[apiServerArg] = append(kept, ours...)
	}
	return args
}

// keepArgs returns k3s's args without each --kube-apiserver-arg that flags override.
func keepArgs(args []string, flags *apiserver.Flags) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		words := args[i : i+1]
		name, value, attached := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if name == apiServerArg && !attached && i+1 < len(args) {
			words, value = args[i:i+2], args[i+1]
		}
		if name != apiServerArg || flags.Keep(distro.ArgsPath.Index(i), value) {
			kept = append(kept, words...)
		}
		i += len(words) - 1
	}
	return kept
}

func checkAccess(c *cluster.Cluster, v *validate.Validator) {
	// Earlier releases set --anonymous-auth even beside an authentication file, or have the feature's gate off.
	apiserver.RequireForAnonymousPaths(c, v, c.Version.Since(map[int]int{32: 5, 33: 1}), "k3s 1.32.5, 1.33.1 or later")
	if generation := c.Access.Wanted.PKI; generation > 0 {
		v.Invalid(cluster.Spec.Child("pki", "generation"), generation,
			"k3s goes by the CAs in its datastore, so they cannot be rotated here; use spec.kubeconfig.generation to revoke kubeconfigs, or move to a new ManagedCluster")
	}
	if c.Access.Wanted.Encrypted && isOn(c, "secrets-encryption") {
		v.Forbid(cluster.Spec.Child("encryption"), "k3s already encrypts this cluster's Secrets with keys of its own, by %s; remove spec.encryption", cluster.ConfigField("secrets-encryption"))
	}
}
