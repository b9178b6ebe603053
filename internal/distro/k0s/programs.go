package k0s

import (
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var folders = program.Folders{Filled: []string{dataDir, "/run/k0s"}, Writable: []string{dataDir, "/run"}}

// checkPrograms refuses the flags and settings with which one of the programs that k0s runs would not start.
func checkPrograms(c *cluster.Cluster, v *validate.Validator) {
	config := c.ControlPlane.Config
	for key, name := range map[string]program.List{"spec.api": program.APIServer, "spec.controllerManager": program.ControllerManager, "spec.scheduler": program.Scheduler} {
		if flags := flagsOf(c, key); len(flags) > 0 {
			checker := program.OnControlPlane(c, v, name, podspec.Main, folders)
			checker.Owned = distro.OwnedComponentFlags
			checker.CheckFlags(flags)
		}
	}
	program.OnEveryNode(c, v, program.KubeProxy).CheckFlags(flagsOf(c, "spec.network.kubeProxy"))

	// All of Kubernetes's programs have the same gates, so the API server stands for those that a gate names.
	server, kubeletGates := program.OnControlPlane(c, v, program.APIServer, podspec.Main, folders), tree.Map{}
	for i, gate := range mapsIn(config, "spec.featureGates") {
		name, on, components := tree.Text(gate, "name"), gate["enabled"] == true, tree.Strings(gate["components"])
		if server.CheckGate(cluster.ConfigField("spec.featureGates").Index(i), name, on); len(components) == 0 || slices.Contains(components, "kubelet") {
			kubeletGates[name] = on
		}
	}
	kubelet := program.OnEveryNode(c, v, program.Kubelet)
	for i, profile := range mapsIn(config, "spec.workerProfiles") {
		values, _ := profile["values"].(tree.Map)
		kubelet.CheckKubeletConfig(cluster.ConfigField("spec.workerProfiles").Index(i).Child("values"), values, kubeletGates)
	}
}

// flagsOf returns the flags that k0s passes on to the component at a key of its config.
func flagsOf(c *cluster.Cluster, component string) []program.Flag {
	extra, _ := tree.Get(c.ControlPlane.Config, component+".extraArgs").(tree.Map)
	flags := program.FromMap(cluster.ConfigField(component+".extraArgs"), extra)
	if c.Version.Minor < 34 {
		return flags
	}
	return append(flags, program.FromArgs(cluster.ConfigField(component+".rawArgs"), tree.Strings(tree.Get(c.ControlPlane.Config, component+".rawArgs")))...)
}

func mapsIn(config tree.Map, key string) []tree.Map {
	list, _ := tree.Get(config, key).([]any)
	entries := make([]tree.Map, len(list))
	for i, entry := range list {
		entries[i], _ = entry.(tree.Map)
	}
	return entries
}

func checkKubeletArgs(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) {
	var flags []program.Flag
	for _, flag := range cmdline.ParseFlags(pool.Args) {
		if "--"+flag.Name != kubeletFlag {
			continue
		}
		for word := range strings.FieldsSeq(joinValues(flag.Value)) {
			if strings.HasPrefix(word, "--") {
				flags = append(flags, program.FlagAt(pool.Overrides.Field.Child("args").Index(flag.Index), word))
			}
		}
	}
	program.InPool(c, v, program.Kubelet, pool).CheckFlags(flags)
}
