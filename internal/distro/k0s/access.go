package k0s

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ownIssuer is the issuer that k0s gives its API server.
const ownIssuer = "https://kubernetes.default.svc"

// addAccess adds the flags for authentication, audit, encryption and rotated keys to extraArgs,
// which override k0s's own flags.
func addAccess(c *cluster.Cluster, v *validate.Validator, config *tree.Config) {
	apiserver.RequireForAnonymousPaths(c, v, leavesAnonymousToFile(c.Version), "k0s 1.34.11, 1.35.8, v1.36.3+k0s.1 or later")
	server := apiserver.ServerFlags(c, v, dataDir)
	server.VerifyKubelets(dataDir)
	server.RefuseAnonymous()
	addFlags(config, "spec.api", server)
	addFlags(config, "spec.controllerManager", apiserver.ControllerFlags(c, v, dataDir))
}

// leavesAnonymousToFile reports whether a version of k0s omits --anonymous-auth if the authentication file
// has the field `anonymous`.
func leavesAnonymousToFile(version cluster.Version) bool {
	return version.Since(map[int]int{34: 11, 35: 8, 36: 3}) && version != cluster.Version{Minor: 36, Patch: 3, Build: "k0s.0"}
}

func addFlags(config *tree.Config, component string, flags *apiserver.Flags) {
	extraKey, rawKey := component+".extraArgs", component+".rawArgs"
	extra, _ := tree.Get(config.Values, extraKey).(tree.Map)
	for name, value := range extra {
		if !flags.Keep(cluster.ConfigField(extraKey).Key(name), fmt.Sprint(name, "=", value)) {
			delete(extra, name)
		}
	}
	raw := tree.Strings(tree.Get(config.Values, rawKey))
	kept := flags.KeepArgs(cluster.ConfigField(rawKey), raw)
	if flags.FirstIssuer != "" {
		// extraArgs have one value for each flag, and k0s puts rawArgs after them.
		earlier := apiserver.Flag{Name: apiserver.IssuerFlag, Value: cmp.Or(tree.Text(extra, apiserver.IssuerFlag), ownIssuer)}
		tree.Set(config.Values, extraKey+"."+apiserver.IssuerFlag, flags.FirstIssuer)
		kept = append(kept, earlier.String())
	}
	for _, flag := range flags.Added {
		kept = append(kept, flag.String())
	}
	if !slices.Equal(kept, raw) {
		tree.Set(config.Values, rawKey, kept)
	}
	for name, value := range flags.Values {
		tree.Set(config.Values, extraKey+"."+name, value)
	}
}
