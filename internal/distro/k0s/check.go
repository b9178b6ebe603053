package k0s

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// checkRelease refuses a version that k0s never released, unless the cluster has
// already started on that version.
func checkRelease(c *cluster.Cluster, v *validate.Validator) {
	version := c.Version
	unreleased := version.Patch == 0 && version.Minor >= 31 && version.Minor <= 36
	if unreleased && version.String() != c.StartedVersion && c.ControlPlane.Overrides.Image == "" {
		v.Invalid(cluster.Spec.Child("version"), version.String(), "k0s has no such release; its first of this minor version is 1.%d.1", version.Minor)
	}
}

// withCheckedConfig refuses a config that k0s would ignore, or would refuse only once its pod has started.
// It returns a copy of the cluster whose config is in the form that k0s reads.
func withCheckedConfig(c *cluster.Cluster, v *validate.Validator) *cluster.Cluster {
	config := tree.Merge(nil, c.ControlPlane.Config)
	checkDocument(v, config)
	for _, key := range []string{"spec.network.nodeLocalLoadBalancing.enabled", "spec.network.controlPlaneLoadBalancing.enabled"} {
		if tree.Get(config, key) == true {
			v.Invalid(cluster.ConfigField(key), true, "the API Service already balances the replicas; remove this")
		}
	}

	const sansKey, noWildcard = "spec.api.sans", "k0s does not start with a wildcard"
	if sans := v.SANs(cluster.ConfigField(sansKey), tree.Strings(tree.Get(config, sansKey))); len(sans) > 0 {
		distro.CheckWildcards(v, cluster.ConfigField(sansKey), sans, noWildcard)
		tree.Set(config, sansKey, sans)
	}
	distro.CheckWildcards(v, cluster.Spec.Child("endpoint", "sans"), c.Endpoint.SANs, noWildcard)

	for _, component := range []string{"spec.api", "spec.controllerManager", "spec.scheduler"} {
		for path, flag := range componentFlags(v, config, component) {
			distro.CheckComponentFlag(v, path, flag, inForce(c, component))
		}
		if key := component + ".rawArgs"; c.Version.Minor < 34 && len(tree.Strings(tree.Get(config, key))) > 0 {
			v.Unusable(cluster.ConfigField(key), "", "is not read before k0s 1.34; use extraArgs")
		}
	}
	checkStorage(c, v, config)
	if key := "spec.extensions.storage.type"; c.Version.Minor > 30 && tree.Get(config, key) == "openebs_local_storage" {
		v.Unusable(cluster.ConfigField(key), "", "is ignored from k0s 1.31 on; add OpenEBS's chart to spec.extensions.helm in the config")
	}

	checked := *c
	checked.ControlPlane.Config = config
	return &checked
}

// inForce returns the values that k0s gives to the owned flags of a component. With two families, the order of
// the ranges depends on k0s's version.
func inForce(c *cluster.Cluster, component string) distro.InForce {
	values := distro.InForce{}
	if !c.Network.DualStack() {
		values = distro.RangesInForce(c.Network)
	}
	if component == "spec.api" && advertisesPorts(c.Version) {
		values["secure-port"] = strconv.Itoa(cluster.DefaultAPIPort)
	}
	return values
}

var kubeadmKeys = map[string]string{
	"apiServer": "spec.api", "controllerManager": "spec.controllerManager", "scheduler": "spec.scheduler", "kubelet": "spec.workerProfiles", "kubeProxy": "spec.network.kubeProxy",
}

func checkDocument(v *validate.Validator, config tree.Map) {
	for key, value := range config {
		_, isMap := value.(tree.Map)
		switch at := cluster.ConfigField(key); {
		case key == "status", key == "kind" && value == "Cluster":
			// Both keys are harmless: kubectl adds status to an export, and
			// Cluster is the kind's older name.
			delete(config, key)
		case key == "apiVersion" && value != configAPIVersion:
			v.Invalid(at, value, "must be %s, or left out", configAPIVersion)
		case key == "kind" && value != configKind:
			v.Invalid(at, value, "must be %s, or left out", configKind)
		case (key == "spec" || key == "metadata") && !isMap:
			v.Forbid(at, "must be an object")
		case kubeadmKeys[key] != "":
			v.Forbid(at, "this is kubeadm's key; in a ClusterConfig, use %s", kubeadmKeys[key])
		case !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec"}, key):
			v.Forbid(at, "unknown field; a ClusterConfig has its settings under spec")
		}
	}
	if len(config) > 0 && strings.Contains(tree.JSON(config), dataSourcePlaceholder) {
		v.Forbid(distro.ConfigPath, "must not hold the data source's placeholder")
	}
}

// componentFlags checks a component's extraArgs and rawArgs, and rewrites them in config into the form
// that k0s reads. It returns each flag by its field path.
func componentFlags(v *validate.Validator, config tree.Map, component string) map[*field.Path]string {
	flags := map[*field.Path]string{}
	extra, isMap := tree.Get(config, component+".extraArgs").(tree.Map)
	if !isMap && tree.Get(config, component+".extraArgs") != nil {
		v.Unusable(cluster.ConfigField(component+".extraArgs"), "", "must give each flag's value by its name, as in {name: value}")
	}
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		at := cluster.ConfigField(component + ".extraArgs").Key(name)
		switch value := extra[name].(type) {
		case bool, int64, float64:
			v.Invalid(at, value, `must be a string; write "%v" in quotes`, value)
		case tree.Map, []any:
			v.Forbid(at, "must be a string; k0s passes each of these flags once, so separate the values with commas, or repeat the flag in rawArgs")
		}
		if flags[at] = name; !strings.Contains(name, "=") {
			flags[at] = fmt.Sprint(name, "=", extra[name])
		}

		// k0s puts two dashes before each name, so the tenant's dashes are removed. If a flag is given
		// both with and without them, the one without wins.
		if bare := strings.TrimLeft(name, "-"); bare != name {
			if extra[bare] == nil {
				extra[bare] = extra[name]
			}
			delete(extra, name)
		}
	}
	raw, _ := tree.Get(config, component+".rawArgs").([]any)
	for i, item := range raw {
		if arg, _ := item.(string); strings.HasPrefix(arg, "-") {
			raw[i] = cmdline.JoinFlag(arg)
			flag, _ := cmdline.NextFlag(tree.Strings(raw[i:min(i+2, len(raw))]))
			flags[cluster.ConfigField(component+".rawArgs").Index(i)] = cmdline.ParseFlag(arg).Name + "=" + flag.Value
		}
	}
	return flags
}

// checkStorage checks the flags for kine and etcd. It takes kine's flags out of config if one is unusable,
// so that a cluster which already has such a flag keeps running.
func checkStorage(c *cluster.Cluster, v *validate.Validator, config tree.Map) {
	const kine = "spec.storage.kine"
	extra, _ := tree.Get(config, kine+".extraArgs").(tree.Map)
	for name, value := range extra {
		if _, isText := value.(string); !isText {
			extra[name] = tree.JSON(value)
		}
	}
	for path, flag := range componentFlags(v, config, kine) {
		switch name := cmdline.ParseFlag(flag).Name; {
		case !c.Datastore.ThroughKine:
			v.Unusable(path, name, "has no effect, since the datastore is etcd; remove it")
		case c.Version.Minor < 35:
			v.Unusable(path, name, "has no effect, since k0s passes flags to kine only from 1.35 on; upgrade, or remove it")
		case name == "endpoint", name == "listen-address":
			v.Unusable(path, name, "would part the API server from its data; use spec.datastore.kine")
		default:
			continue
		}
		tree.Set(config, kine+".extraArgs", nil)
		tree.Set(config, kine+".rawArgs", nil)
	}
	for _, key := range []string{"spec.storage.etcd.extraArgs", "spec.storage.etcd.rawArgs"} {
		if value := tree.Get(config, key); value != nil && !slices.Contains([]string{"{}", "[]"}, tree.JSON(value)) {
			v.Unusable(cluster.ConfigField(key), "", "has no effect, since k0s runs no etcd here; for ours, set ETCD_ variables in spec.datastore.etcd.podTemplate")
		}
	}
}

var specKeys = []string{
	"api", "controllerManager", "extensions", "featureGates", "images", "installConfig",
	"konnectivity", "network", "scheduler", "storage", "telemetry", "workerProfiles",
}

// warnOfConfig warns of settings that may not take effect. An unknown key is not an error, because a later
// k0s may know it.
func warnOfConfig(c *cluster.Cluster, v *validate.Validator) {
	spec, _ := c.ControlPlane.Config["spec"].(tree.Map)
	for _, key := range slices.Sorted(maps.Keys(spec)) {
		if key == "podSecurityPolicy" {
			v.Warnf("%s is passed over by k0s, as Kubernetes has no such policies now; label namespaces for Pod Security admission", cluster.ConfigField("spec."+key))
		} else if !slices.Contains(specKeys, key) && (key != "metricsServer" || c.Version.Minor < 36) {
			v.Warnf("%s is not known, and k0s does not start with a key that it does not know", cluster.ConfigField("spec."+key))
		}
	}
	if c.Platform.Images.Registry != "" && tree.Get(spec, "extensions.helm.charts") != nil {
		v.Warnf("%s: the images of Helm charts are not moved to %s; set them in each chart's values", cluster.ConfigField("spec.extensions.helm"), c.Platform.Images.Registry)
	}
}
