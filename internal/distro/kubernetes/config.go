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
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// config is the type of spec.controlPlane.config for this distribution.
type config struct {
	APIServer         program `json:"apiServer"`
	ControllerManager program `json:"controllerManager"`
	Scheduler         program `json:"scheduler"`
	Konnectivity      program `json:"konnectivity"`
	Kine              program `json:"kine"`

	// Kubelet is a KubeletConfiguration. KubeProxy is a KubeProxyConfiguration, or
	// has only `disabled`.
	Kubelet   v1alpha1.Object `json:"kubelet"`
	KubeProxy v1alpha1.Object `json:"kubeProxy"`
}

type program struct {
	// ExtraArgs has a value, or a list of them, for each flag.
	ExtraArgs v1alpha1.Object `json:"extraArgs"`
}

func (c config) hasKubeProxy() bool { return c.KubeProxy["disabled"] != true }

func decodeConfig(c *cluster.Cluster) (decoded config, problems field.ErrorList) {
	problems = decode.Strict(distro.ConfigPath, tree.Map(c.ControlPlane.Config), &decoded)
	return decoded, problems
}

func readConfig(c *cluster.Cluster, v *validate.Validator) config {
	decoded, problems := decodeConfig(c)
	for _, problem := range problems {
		key := problem.Field[strings.LastIndex(problem.Field, ".")+1:]
		if key == "extraArgs" && problem.Type == field.ErrorTypeTypeInvalid {
			problem.Detail = `must give each flag's value by its name, as in {event-ttl: "2h"}`
		} else if instead, known := fromKubeadm[key]; known {
			problem.Detail = instead
		}
	}
	v.Add(problems...)
	return decoded
}

// fromKubeadm says what to write in place of the keys that tenants copy from
// kubeadm's ClusterConfiguration.
var fromKubeadm = map[string]string{
	"certSANs":     "use spec.endpoint.sans",
	"extraEnvs":    "use spec.controlPlane.podTemplate",
	"extraVolumes": "use spec.controlPlane.podTemplate",
	"networking":   "use spec.network",
	"etcd":         useDatastore,
}

// checkRelease refuses a version, a Service range or a data source that this
// distribution cannot start with.
func checkRelease(c *cluster.Cluster, v *validate.Validator) {
	if version := c.Version; version != (cluster.Version{}) && coreDNSTags[version.Minor] == "" {
		v.Invalid(cluster.Spec.Child("version"), version.String(), "must be of Kubernetes 1.32 to 1.36")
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
	v.ForbidFlags(distro.ArgsPath, c.ControlPlane.Args, owned)
	checkExtraArgs(v, "apiServer", config.APIServer, owned)
	checkExtraArgs(v, "controllerManager", config.ControllerManager, ownedControllerManagerFlags)
	checkExtraArgs(v, "scheduler", config.Scheduler, ownedSchedulerFlags)
	checkExtraArgs(v, "konnectivity", config.Konnectivity, ownedKonnectivityFlags)
	checkExtraArgs(v, "kine", config.Kine, ownedKineFlags)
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
	if c.Join != nil && slices.Contains(given["anonymous-auth"], "false") {
		v.Warnf("%s: with anonymous-auth off, the published `kubeadm join` cannot read the cluster's CA; join with --discovery-file", distro.ConfigPath.Child("apiServer"))
	}
}

func checkExtraArgs(v *validate.Validator, name string, given program, owned map[string]string) {
	for flag, value := range given.ExtraArgs {
		at := distro.ConfigPath.Child(name, "extraArgs").Key(flag)
		if _, ok := flagValues(value); !ok {
			v.Forbid(at, "must be a value, or a list of values for a flag that is repeated")
		}
		if flagName(flag) == "" || strings.ContainsAny(flag, "= \t\n") {
			v.Forbid(at, `must be a flag's name alone, as in {event-ttl: "2h"}`)
		}
		if instead, refused := owned[flagName(flag)]; refused {
			v.Forbid(at, "the flag %q cannot be set here; %s", flagName(flag), instead)
		}
	}
}
