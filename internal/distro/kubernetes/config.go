package kubernetes

import (
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// config is the type of spec.controlPlane.config for this distribution.
type config struct {
	APIServer         programConfig `json:"apiServer"`
	ControllerManager programConfig `json:"controllerManager"`
	Scheduler         programConfig `json:"scheduler"`
	Konnectivity      programConfig `json:"konnectivity"`
	Kine              programConfig `json:"kine"`

	// Kubelet is a KubeletConfiguration. KubeProxy is a KubeProxyConfiguration, or
	// has only `disabled`.
	Kubelet   v1alpha1.Object `json:"kubelet"`
	KubeProxy v1alpha1.Object `json:"kubeProxy"`
}

type programConfig struct {
	// ExtraArgs has a value, or a list of them, for each flag.
	ExtraArgs v1alpha1.Object `json:"extraArgs"`
}

func (c config) hasKubeProxy() bool { return c.KubeProxy["disabled"] != true }

func decodeConfig(c *cluster.Cluster) (decoded config, problems field.ErrorList) {
	problems = decode.Strict(distro.ConfigPath, withoutBoilerplate(c.ControlPlane.Config), &decoded)
	return decoded, problems
}

func readConfig(c *cluster.Cluster, v *validate.Validator) config {
	decoded, problems := decodeConfig(c)
	for _, problem := range problems {
		adviseOnPasted(problem)
	}
	v.Add(problems...)
	return decoded
}

// oldestMinor is the first release of Kubernetes that this distribution runs.
const oldestMinor = 32

// checkRelease refuses a version, a Service range or a data source that this
// distribution cannot start with.
func checkRelease(c *cluster.Cluster, v *validate.Validator) {
	if version := c.Version; version != (cluster.Version{}) && version.Minor < oldestMinor {
		v.Invalid(cluster.Spec.Child("version"), version.String(), "must be of Kubernetes 1.%d or later", oldestMinor)
	}
	if services := c.Network.ServiceCIDR; services.IsValid() && !services.Contains(distro.DNSAddress(services).Next()) {
		v.Invalid(cluster.Spec.Child("network", "serviceCIDR"), services.String(), "is too small: its tenth address is that of the guest's DNS")
	}
	// In a list of NATS servers, kine reads the options from the first URL only.
	first, _, _ := strings.Cut(c.Datastore.DataSource, ",")
	if source, err := url.Parse(first); err == nil && source.Scheme == "nats" && !source.Query().Has("noEmbed") {
		v.Forbid(cluster.Spec.Child("datastore", "kine"), "without ?noEmbed in the data source, kine runs a NATS server of its own and keeps the data in its pod; add that option")
	}
}

func checkConfig(c *cluster.Cluster, v *validate.Validator, config config) {
	owned := ownedAPIServerFlags(c)
	v.ForbidFlags(distro.ArgsPath, c.ControlPlane.Args, apiServerInForce(c).StillOwned(owned, c.ControlPlane.Args))
	checkExtraArgs(v, "apiServer", config.APIServer, owned, apiServerInForce(c))
	checkExtraArgs(v, "controllerManager", config.ControllerManager, ownedControllerManagerFlags, controllerManagerInForce(c))
	checkExtraArgs(v, "scheduler", config.Scheduler, ownedSchedulerFlags, schedulerInForce)
	checkExtraArgs(v, "konnectivity", config.Konnectivity, ownedKonnectivityFlags, konnectivityInForce)
	checkExtraArgs(v, "kine", config.Kine, ownedKineFlags, nil)
	if at := distro.ConfigPath.Child("kine"); !c.Datastore.ThroughKine && v.Written(at) {
		v.Forbid(at, "has no effect on a cluster that is on etcd; remove it, or use spec.datastore.kine")
	}
	checkAPIServerFlags(c, v, givenAPIServerFlags(c, config))
}

// checkAPIServerFlags refuses values that would turn off the authorization and
// admission that the cluster relies on. It also warns of a value that breaks the join command.
func checkAPIServerFlags(c *cluster.Cluster, v *validate.Validator, given flags) {
	at := cluster.Spec.Child("controlPlane")
	if modes := given.list("authorization-mode"); modes != nil &&
		(!slices.Contains(modes, "Node") || !slices.Contains(modes, "RBAC") || slices.Contains(modes, "AlwaysAllow")) {
		v.Forbid(at, `the flag "authorization-mode" must have Node and RBAC, and not AlwaysAllow, or nodes could not work and no kubeconfig could be revoked; add to them, as in Node,RBAC,Webhook`)
	}
	if slices.Contains(given.list("disable-admission-plugins"), "NodeRestriction") {
		v.Forbid(at, `the flag "disable-admission-plugins" cannot have NodeRestriction, which keeps each kubelet to its own Node; remove it`)
	}
	anonymousOff := c.Access.Anonymous == cluster.AnonymousNowhere || (c.Access.Anonymous == "" && slices.Contains(given["anonymous-auth"], "false"))
	if len(c.MachinePools) > 0 && anonymousOff {
		v.Forbid(cluster.Spec.Child("machinePools"), "with anonymous requests off, a machine's `kubeadm join` cannot read the cluster's CA; "+
			"enable them for some paths in spec.authentication.anonymous.conditions")
	}
	if c.Join != nil && c.Access.Anonymous == cluster.AnonymousNowhere {
		v.Warnf("spec.authentication.anonymous: with anonymous requests off, the published `kubeadm join` cannot read the cluster's CA; enable them with conditions, or join with --discovery-file")
	} else if c.Join != nil && c.Access.Anonymous == "" && slices.Contains(given["anonymous-auth"], "false") {
		v.Warnf("%s: with anonymous-auth off, the published `kubeadm join` cannot read the cluster's CA; join with --discovery-file", distro.ConfigPath.Child("apiServer"))
	}
}

func checkExtraArgs(v *validate.Validator, name string, given programConfig, owned map[string]string, inForce distro.InForce) {
	for flag, value := range given.ExtraArgs {
		at := distro.ConfigPath.Child(name, "extraArgs").Key(flag)
		values, ok := flagValues(value)
		if !ok {
			v.Forbid(at, "must be a value, or a list of values for a flag that is repeated")
		}
		if flagName(flag) == "" || strings.ContainsAny(flag, "= \t\n") {
			v.Forbid(at, `must be a flag's name alone, as in {event-ttl: "2h"}`)
		}
		changes := slices.ContainsFunc(values, func(value string) bool { return !inForce.Has(flagName(flag), value) })
		if instead, refused := owned[flagName(flag)]; refused && changes {
			v.Forbid(at, "the flag %q cannot be set here; %s", flagName(flag), instead)
		}
	}
}
