package kubernetes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// flags maps each flag's name, without its leading dashes, to its values.
type flags map[string][]string

// list returns the entries of a flag whose values are comma-separated lists.
func (f flags) list(name string) []string {
	var entries []string
	for _, value := range f[name] {
		entries = append(entries, strings.Split(value, ",")...)
	}
	return entries
}

// additive lists the flags for which a tenant's values are added to ours, because the
// cluster does not work without ours.
var additive = []string{"enable-admission-plugins", "controllers", "service-account-key-file"}

// commandLine merges the tenant's flags into ours. The result is sorted, so that reordering
// flags in the spec restarts no pod.
func commandLine(ours map[string]string, given flags) []string {
	all := flags{}
	for name, value := range ours {
		all[name] = []string{value}
	}
	for name, values := range given {
		if slices.Contains(additive, name) {
			// The tenant's values go first, because the controller manager uses the first
			// entry that names a controller.
			values = slices.Concat(values, all[name])
		}
		all[name] = values
	}
	var args []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		args = append(args, distro.Flags("--"+name, all[name])...)
	}
	return podspec.Literals(args)
}

func (p programConfig) flags() flags {
	given := flags{}
	for _, flag := range slices.Sorted(maps.Keys(p.ExtraArgs)) {
		if values, _ := flagValues(p.ExtraArgs[flag]); len(values) > 0 {
			given[flagName(flag)] = append(given[flagName(flag)], values...)
		}
	}
	return given
}

// givenAPIServerFlags merges extraArgs and spec.controlPlane.args. The API server takes no positional
// arguments, so an argument that is not a flag is the value of the flag before it.
func givenAPIServerFlags(c *cluster.Cluster, config config) flags {
	given, args := config.APIServer.flags(), c.ControlPlane.Args
	for i := 0; i < len(args); i++ {
		name, value, attached := strings.Cut(cmdline.JoinVerbosity(args[i]), "=")
		if !attached {
			value = "true"
			if i+1 < len(args) && !cmdline.StartsFlag(args[i+1]) {
				i++
				value = args[i]
			}
		}
		given[flagName(name)] = append(given[flagName(name)], value)
	}
	return given
}

// flagName normalizes a flag's name as Kubernetes's programs do.
func flagName(flag string) string { return strings.ReplaceAll(strings.TrimLeft(flag, "-"), "_", "-") }

// flagValues returns a flag's values as text. It accepts numbers and booleans, since YAML
// turns unquoted values into those.
func flagValues(value any) (values []string, ok bool) {
	switch v := value.(type) {
	case nil:
		return nil, true
	case string, bool, int64:
		return []string{fmt.Sprint(v)}, true
	case float64:
		return []string{strconv.FormatFloat(v, 'f', -1, 64)}, true
	case []any:
		for _, item := range v {
			more, ok := flagValues(item)
			if !ok {
				return nil, false
			}
			values = append(values, more...)
		}
		return values, true
	}
	return nil, false
}
