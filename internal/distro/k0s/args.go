package k0s

import (
	"regexp"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var ownedControllerFlags = map[string]string{
	"config":                "use spec.controlPlane.config",
	"-c":                    "use spec.controlPlane.config",
	"enable-dynamic-config": "spec.controlPlane.config would no longer take effect",
	"data-dir":              "the function manages paths",
	"status-socket":         "the function manages paths",
	"enable-worker":         "use spec.agents",
	"single":                "use spec.agents",
	"token-file":            "replicas share their keys and need no token",
	"init-only":             "the controller would exit",

	"kube-controller-manager-extra-args": "use spec.controllerManager.extraArgs in spec.controlPlane.config",
}

var ownedWorkerFlags = map[string]string{
	"token-file":       "the function manages the token",
	"data-dir":         "the function manages paths",
	"kubelet-root-dir": "the function manages paths",
}

var ownFlagsInForce = distro.InForce{"data-dir": dataDir, "enable-dynamic-config": "false", "enable-worker": "false", "single": "false"}

// nodeOnlyFlags lists the flags that a controller uses only if it also runs a worker, which ours never do.
var nodeOnlyFlags = []string{"cri-socket", "enable-cloud-provider", "iptables-mode", "kubelet-extra-args", "kubelet-root-dir", "labels", "no-taints", "profile", "taints"}

// controllerOnlyFlags lists the flags that a worker does not know, and would not start with.
var controllerOnlyFlags = []string{
	"api-server-stop-timeout", "disable-components", "enable-dynamic-config", "enable-k0s-cloud-provider", "enable-metrics-scraper", "enable-worker",
	"init-only", "k0s-cloud-provider-port", "k0s-cloud-provider-update-frequency", "kube-controller-manager-extra-args", "no-taints", "single",
}

func isScraper(flag cmdline.Flag) bool { return flag.Name == "enable-metrics-scraper" && !flag.IsOff() }

func checkArgs(c *cluster.Cluster, v *validate.Validator) {
	v.ForbidFlags(distro.ArgsPath, c.ControlPlane.Args, ownFlagsInForce.StillOwned(ownedControllerFlags, c.ControlPlane.Args))
	for i, arg := range c.ControlPlane.Args {
		if strings.Contains(arg, "applier-manager") {
			v.Forbid(distro.ArgsPath.Index(i), "the applier-manager cannot be disabled: it delivers manifests and join tokens")
		}
	}
	v.UnusableArgs(distro.ArgsPath, c.ControlPlane.Args, func(flag cmdline.Flag) string {
		switch {
		case isScraper(flag) && !c.Datastore.ThroughKine:
			return "stops k0s, whose scraper wants an etcd that k0s itself runs; for the control plane's metrics, use spec.addons.monitoring or spec.addons.cortex"
		case slices.Contains(nodeOnlyFlags, flag.Name) && !flag.IsOff():
			return "has no effect, since a control-plane pod is no node; set it in the args of spec.agents, or on each machine"
		}
		return ""
	})
}

const kubeletFlag = "--kubelet-extra-args"

func checkWorkerArgs(v *validate.Validator, pool cluster.Pool) {
	path := pool.Overrides.Field.Child("args")
	v.ForbidFlags(path, pool.Args, ownFlagsInForce.StillOwned(ownedWorkerFlags, pool.Args))
	v.UnusableArgs(path, pool.Args, func(flag cmdline.Flag) string {
		switch {
		case "--"+flag.Name == kubeletFlag:
			return distro.UnusableForKubelet(strings.Fields(joinValues(flag.Value))...)
		case flag.Name == "labels":
			return distro.UnusableNodeLabels(flag.Value)
		case slices.Contains(controllerOnlyFlags, flag.Name):
			return "is a controller's, and a worker does not start with it; remove it"
		}
		return ""
	})
}

var spacedValue = regexp.MustCompile(`((?:^|\s)--[-\w]+)\s+([^-\s])`)

// joinValues rewrites "--flag value" as "--flag=value", because k0s splits a
// string of flags at every space.
func joinValues(flags string) string { return spacedValue.ReplaceAllString(flags, "$1=$2") }

// disables reports whether the tenant's args turn one of k0s's components off.
func disables(c *cluster.Cluster, component string) bool {
	_, lists := cutFlag(c.ControlPlane.Args, "--disable-components")
	return slices.Contains(strings.Split(strings.Join(lists, ","), ","), component)
}

// cutFlag takes a flag out of args, and returns its values.
func cutFlag(args []string, flag string) (rest, found []string) {
	for i := 0; i < len(args); i++ {
		if value, ok := strings.CutPrefix(args[i], flag+"="); ok {
			found = append(found, value)
		} else if args[i] == flag && i+1 < len(args) {
			i++
			found = append(found, args[i])
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest, found
}
