package kubernetes

import (
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var folders = program.Folders{Filled: []string{pkiDir, dataDir + "/access"}, Writable: []string{dataDir}}

// checkPrograms refuses the flags and settings with which one of Kubernetes's programs would not start.
func checkPrograms(c *cluster.Cluster, v *validate.Validator, config config) {
	check := func(name program.List, container string, owned map[string]string, flags []program.Flag) {
		if len(flags) > 0 {
			checker := program.OnControlPlane(c, v, name, container, folders)
			checker.Owned = owned
			checker.CheckFlags(flags)
		}
	}
	extraArgs := func(key string, given programConfig) []program.Flag {
		return program.FromMap(distro.ConfigPath.Child(key, "extraArgs"), given.ExtraArgs)
	}
	check(program.APIServer, podspec.Main, ownedAPIServerFlags(c), append(extraArgs("apiServer", config.APIServer), program.FromArgs(distro.ArgsPath, c.ControlPlane.Args)...))
	check(program.ControllerManager, containerControllerManager, ownedControllerManagerFlags, extraArgs("controllerManager", config.ControllerManager))
	check(program.Scheduler, containerScheduler, ownedSchedulerFlags, extraArgs("scheduler", config.Scheduler))

	if len(config.Kubelet) > 0 {
		program.OnEveryNode(c, v, program.Kubelet).CheckKubeletConfig(distro.ConfigPath.Child("kubelet"), kubeletConfig(c, config.Kubelet), nil)
	}
	if config.hasKubeProxy() {
		program.OnEveryNode(c, v, program.KubeProxy).CheckGatesIn(distro.ConfigPath.Child("kubeProxy"), config.KubeProxy)
	}
}

// checkKubeletArgs checks a pool's args. A node's image is always the tenant's own, so its kubelet is
// known to be the cluster's version only if the image has that version's tag, or follows it by having none.
func checkKubeletArgs(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) {
	image := pool.Overrides.Image
	if _, tag, tagged := strings.Cut(image[strings.LastIndex(image, "/")+1:], ":"); !tagged || tag == c.Version.Tag() {
		pool.Overrides.Image = ""
	}
	program.InPool(c, v, program.Kubelet, pool).CheckFlags(program.FromArgs(pool.Overrides.Field.Child("args"), pool.Args))
}
