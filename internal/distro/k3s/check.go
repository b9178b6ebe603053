package k3s

import (
	"maps"
	"net/netip"
	"regexp"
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

// keyPattern matches only a flag's full name. k3s turns any key into an argument, so `t`, `token+` and
// `token=x` would each get around our check and set the token.
var keyPattern = regexp.MustCompile(`^(v|[a-z][-a-z0-9]+)$`)

var componentArgKeys = []string{"kube-apiserver-arg", "kube-controller-arg", "kube-controller-manager-arg"}

var kubeadmKeys = map[string]string{"apiServer": apiServerArg, "controllerManager": "kube-controller-manager-arg", "scheduler": "kube-scheduler-arg"}

// isList reports whether a key takes several values. The tenant can add to such a list with key+.
func isList(key string) bool {
	return strings.HasSuffix(key, "-arg") || slices.Contains([]string{"disable", "tls-san", "node-label", "node-taint"}, key)
}

// withCheckedConfig refuses a config that k3s would ignore, or would refuse only once its pod has started.
// It returns a copy of the cluster in whose config each key+ is merged into its key.
func withCheckedConfig(c *cluster.Cluster, v *validate.Validator) *cluster.Cluster {
	config := tree.Merge(nil, c.ControlPlane.Config)
	for _, written := range slices.Sorted(maps.Keys(config)) {
		at, value := cluster.ConfigField(written), config[written]
		key, adds := strings.CutSuffix(written, "+")
		switch _, isMap := value.(tree.Map); {
		case key == "apiVersion" || key == "kind" || key == "spec":
			v.Forbid(at, "this is a k0s ClusterConfig's field; k3s takes the keys of its config.yaml")
		case kubeadmKeys[key] != "" && isMap:
			v.Forbid(at, "this is kubeadm's key; k3s takes a list of flags, as in %s: [name=value]", kubeadmKeys[key])
		case !keyPattern.MatchString(key), adds && !isList(key):
			v.Forbid(at, "must be the full name of a k3s flag, such as kube-apiserver-arg, with no dashes before it, and a + after it only for a list")
		case isMap && !strings.HasSuffix(key, "-arg"):
			v.Forbid(at, "must be a value or a list of values")
		case isMap:
			v.Forbid(at, "must be a list of flags, each written as name=value")
		default:
			config[written] = checkValue(c, v, at, key, value)
		}
		if adds {
			if key == "disable" && config[key] == nil {
				config[key] = disabledByDefault
			}
			// The plain key's values go last, because the last value of a flag wins and the
			// platform may enforce the plain key.
			config[key] = slices.Concat(tree.Strings(config[written]), tree.Strings(config[key]))
			delete(config, written)
		}
	}
	checkWildcards(c, v, cluster.Spec.Child("endpoint", "sans"), c.Endpoint.SANs)

	checked := *c
	checked.ControlPlane.Config, checked.ControlPlane.Args = config, joinPassedFlags(c.ControlPlane.Args)
	return &checked
}

// checkValue checks one key of the config, and returns its value in the form that k3s reads.
func checkValue(c *cluster.Cluster, v *validate.Validator, at *field.Path, key string, value any) any {
	values := flagValues(value)
	if len(values) == 0 {
		return value
	}
	if why := unusableOnServer(cmdline.Flag{Name: key, Value: values[len(values)-1]}); why != "" {
		v.Unusable(at, "", "%s", why)
	}
	switch {
	case key == "cluster-dns":
		checkDNS(c, v, at, values)
	case key == "tls-san":
		sans := v.SANs(at, values)
		checkWildcards(c, v, at, sans)
		return sans
	case strings.HasSuffix(key, "-arg"):
		if slices.ContainsFunc(tree.AsList(value), func(item any) bool { _, isMap := item.(tree.Map); return isMap }) {
			v.Unusable(at, "", "must be a list of flags, each written as name=value")
			return nil
		}
		joined := make([]string, len(values))
		for i, arg := range values {
			if joined[i] = cmdline.JoinFlag(arg); slices.Contains(componentArgKeys, key) {
				distro.CheckComponentFlag(v, at.Index(i), arg, distro.RangesInForce(c.Network))
			}
		}
		if !slices.Equal(joined, values) {
			return joined
		}
	}
	return value
}

// checkDNS refuses a cluster-dns outside the Services' range, as in a config that was written for k3s's
// default range, which differs from ours. k3s would give the address to CoreDNS's Service, and only log
// that the API server refuses it.
func checkDNS(c *cluster.Cluster, v *validate.Validator, path *field.Path, values []string) {
	// A restore is not checked, because the snapshot brings its own range.
	if !c.Network.ServiceCIDR.IsValid() || disables(c, "coredns") || c.Restore.Spec != nil {
		return
	}
	for _, text := range splitValues(values) {
		address, err := netip.ParseAddr(text)
		inRange := func(services netip.Prefix) bool { return services.Contains(address) }
		if err == nil && !slices.ContainsFunc(c.Network.ServiceCIDRs(), inRange) {
			v.Unusable(path, "", "puts the guest's DNS at %s, outside the Services' range %s, so it would have none; in a new cluster, leave this out, or disable coredns and bring your own",
				address, cluster.JoinCIDRs(c.Network.ServiceCIDRs()))
		}
	}
}

func checkWildcards(c *cluster.Cluster, v *validate.Validator, path *field.Path, sans []string) {
	if !c.Version.Since(map[int]int{36: 3}) {
		distro.CheckWildcards(v, path, sans, "k3s leaves a wildcard out of its certificate before 1.36.3")
	}
}

// unusableOnServer says why a key of the config, or a flag, would do nothing or stop the server.
func unusableOnServer(flag cmdline.Flag) string {
	const noEtcd, noNode = "acts only on k3s's embedded etcd, which does not run here; ", "has no effect, since a control-plane pod is no node; "
	switch name := flag.Name; {
	case flag.IsOff():
		return ""
	case strings.HasPrefix(name, "etcd-s3"), strings.HasPrefix(name, "etcd-snapshot-"):
		return noEtcd + "use spec.datastore.backup"
	case name == "etcd-arg", name == "etcd-expose-metrics":
		return noEtcd + "for ours, set ETCD_ variables in spec.datastore.etcd.podTemplate"
	case name == "node-label", name == "node-taint":
		return noNode + "use nodeLabels and nodeTaints of spec.agents or spec.join"
	case slices.Contains(nodeOnlyKeys, name):
		return noNode + "set it in the args of spec.agents, or on each machine"
	case name == "vpn-auth", name == "vpn-auth-file":
		return "needs Tailscale beside k3s, which the pod lacks; expose the API with spec.endpoint"
	}
	return ""
}

var ownFlagsInForce = distro.InForce{"data-dir": dataDir, "disable-agent": "true", "https-listen-port": strconv.Itoa(cluster.DefaultAPIPort)}

func checkServerArgs(c *cluster.Cluster, v *validate.Validator) {
	args, path := c.ControlPlane.Args, distro.ArgsPath
	if len(args) == 0 {
		return
	}
	owned := mirroredFlags(c)
	for _, key := range slices.Concat(ownedKeys, []string{"c", "d", "o", "s", "t"}) {
		owned[key] = "the function manages it"
	}
	const inConfig = "set it in spec.controlPlane.config, when the cluster is made"
	d := c.Distribution
	owned[d.PodCIDRKey], owned[d.ServiceCIDRKey], owned[d.ClusterDomainKey] = inConfig, inConfig, inConfig
	for _, setting := range d.FixedSettings {
		owned[setting.Key] = inConfig
	}
	v.ForbidFlags(path, args, ownFlagsInForce.StillOwned(owned, args))
	v.UnusableArgs(path, args, unusableOnServer)

	for _, flag := range cmdline.ParseFlags(args) {
		if slices.Contains(componentArgKeys, flag.Name) {
			distro.CheckComponentFlag(v, path.Index(flag.Index), flag.Value, distro.RangesInForce(c.Network))
		}
	}
}

func checkAgentArgs(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) {
	path, owned := pool.Overrides.Field.Child("args"), mirroredFlags(c)
	for _, flag := range []string{"config", "c", "server", "s", "token", "t", "token-file", "data-dir", "d"} {
		owned[flag] = "the function manages it"
	}
	for _, flag := range []string{"node-name", "with-node-id"} {
		owned[flag] = "each Node has the name of its pod"
	}
	v.ForbidFlags(path, pool.Args, ownFlagsInForce.StillOwned(owned, pool.Args))
	v.UnusableArgs(path, pool.Args, func(flag cmdline.Flag) string {
		switch name := flag.Name; {
		case owned[name] != "":
		case name == "kubelet-arg":
			return distro.UnusableForKubelet(flag.Value)
		case name == "node-label":
			return distro.UnusableNodeLabels(flag.Value)
		case slices.Contains(serverOnlyKeys, name):
			return "is a server's, and an agent does not start with it; set it in spec.controlPlane.config"
		}
		return ""
	})
}

// joinPassedFlags adds the missing = to flags that are passed on to a component, as
// in --kubelet-arg="max-pods 50".
func joinPassedFlags(args []string) []string {
	args = slices.Clone(args)
	for _, flag := range cmdline.ParseFlags(args) {
		if at := flag.Index; flag.PassesFlags() && flag.Value != "" {
			if !strings.Contains(args[at], "=") {
				at++
			}
			args[at] = strings.TrimSuffix(args[at], flag.Value) + cmdline.JoinFlag(flag.Value)
		}
	}
	return args
}

// mirroredFlags returns the flags that a tenant may not set because they would
// bypass the platform's registry.
func mirroredFlags(c *cluster.Cluster) map[string]string {
	flags := map[string]string{}
	if c.Platform.Images.Registry != "" {
		for _, key := range imageKeys {
			flags[key] = "images come from the platform's registry"
		}
	}
	return flags
}
