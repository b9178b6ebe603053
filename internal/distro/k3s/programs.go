package k3s

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var folders = program.Folders{
	Filled:   []string{dataDir + "/access", dataDir + "/server/cred", dataDir + "/server/etc", dataDir + "/server/tls", "/etc/rancher/k3s/k3s.yaml"},
	Writable: []string{dataDir, "/etc/rancher", "/run"},
}

// checkPrograms refuses the flags with which one of the programs within a k3s server would not start.
func checkPrograms(c *cluster.Cluster, v *validate.Validator) {
	for name, keys := range map[program.List][]string{
		program.APIServer:         {apiServerArg},
		program.ControllerManager: {"kube-controller-arg", "kube-controller-manager-arg"},
		program.Scheduler:         {"kube-scheduler-arg"},
	} {
		flags := passedFlags(distro.ArgsPath, c.ControlPlane.Args, keys...)
		for _, key := range keys {
			for i, text := range flagValues(c.ControlPlane.Config[key]) {
				flags = appendPassed(flags, cluster.ConfigField(key).Index(i), text)
			}
		}
		if len(flags) > 0 {
			checker := program.OnControlPlane(c, v, name, podspec.Main, folders)
			checker.Owned = distro.OwnedComponentFlags
			checker.CheckFlags(flags)
		}
	}
}

func checkAgentPrograms(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) {
	path := pool.Overrides.Field.Child("args")
	program.InPool(c, v, program.Kubelet, pool).CheckFlags(passedFlags(path, pool.Args, "kubelet-arg"))
	program.InPool(c, v, program.KubeProxy, pool).CheckFlags(passedFlags(path, pool.Args, "kube-proxy-arg"))
}

// passedFlags returns the flags that some of k3s's own flags pass on to a program.
func passedFlags(path *field.Path, args []string, names ...string) []program.Flag {
	var flags []program.Flag
	for _, flag := range cmdline.ParseFlags(args) {
		if slices.Contains(names, flag.Name) {
			flags = appendPassed(flags, path.Index(flag.Index), flag.Value)
		}
	}
	return flags
}

// appendPassed also reads name+=value and name-=value, with which k3s adds to a flag.
func appendPassed(flags []program.Flag, at *field.Path, text string) []program.Flag {
	flag := program.FlagAt(at, text)
	if flag.Name = strings.TrimRight(flag.Name, "+-"); flag.Name == "" {
		return flags
	}
	return append(flags, flag)
}
