package kubernetes

import (
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	usePodTemplate = "use spec.controlPlane.podTemplate"
	useAPIServer   = "in the extraArgs of apiServer"
	lifetimeIsOurs = "the function renews the certificates itself; remove this"

	extraArgsForms = "must give each flag's value by its name, as in {event-ttl: 2h}, or be a list with one flag in each entry, " +
		"as in [--event-ttl=2h] or [{name: event-ttl, value: 2h}]"
)

// pasted says what to write in place of the keys that tenants copy from kubeadm's ClusterConfiguration
// or from Kamaji's TenantControlPlane. A * stands for any program.
var pasted = map[string]string{
	"apiVersion": "must be kubeadm's, such as " + kubeadmVersion + ", or left out",
	"kind":       "must be ClusterConfiguration, or left out; a KubeletConfiguration goes under kubelet, and a KubeProxyConfiguration under kubeProxy",

	"caCertificateValidityPeriod": lifetimeIsOurs,
	"certificateValidityPeriod":   lifetimeIsOurs,
	"certificatesDir":             "remove this; to bring keys of your own, " + useKeys,
	"clusterName":                 "the cluster has the name of its ManagedCluster; remove this",
	"controlPlaneEndpoint":        "use spec.endpoint.address",
	"dns":                         "to change CoreDNS, put a Deployment kube-system/coredns in spec.manifests",
	"encryptionAlgorithm":         "remove this; to bring keys of your own, " + useKeys,
	"etcd":                        useDatastore,
	"featureGates":                "these are kubeadm's own gates; for Kubernetes's, set feature-gates in each program's extraArgs",
	"imageRepository":             "ask the platform team to set images.registry in the function's Input",
	"kubernetesVersion":           "use spec.version",
	"networking":                  "use podCIDR, serviceCIDR and clusterDomain of spec.network",
	"proxy":                       "use kubeProxy",

	"admissionControllers": "set enable-admission-plugins " + useAPIServer,
	"certSANs":             "use spec.endpoint.sans",
	"extraArgs":            "put each program's flags under its own key, as in {apiServer: {extraArgs: [--event-ttl=2h]}}",
	"version":              "use spec.version",

	"*.certSANs":               "use spec.endpoint.sans",
	"*.extraEnvs":              usePodTemplate,
	"*.extraVolumes":           usePodTemplate + ", with a ConfigMap or a Secret in place of a host's path",
	"*.timeoutForControlPlane": "only `kubeadm init` waits for this long; remove it",

	"kubelet.cgroupfs":                 "use cgroupDriver",
	"kubelet.configurationJSONPatches": "write the fields that the patches would set",
	"kubelet.extraArgs":                "write the fields of a KubeletConfiguration, such as maxPods, or use the args of spec.agents",
	"kubelet.preferredAddressTypes":    "set kubelet-preferred-address-types " + useAPIServer,
}

// withoutBoilerplate returns a config without the keys of a pasted ClusterConfiguration that set nothing.
func withoutBoilerplate(config tree.Map) tree.Map {
	config = withoutEmpty(config, "")
	for _, name := range []string{"apiServer", "controllerManager", "scheduler"} {
		if fields, isMap := config[name].(tree.Map); isMap {
			config[name] = withoutEmpty(fields, "*.")
		}
	}
	if strings.HasPrefix(tree.Text(config, "apiVersion"), "kubeadm.k8s.io/") {
		delete(config, "apiVersion")
	}
	if config["kind"] == "ClusterConfiguration" {
		delete(config, "kind")
	}
	return config
}

func withoutEmpty(fields tree.Map, prefix string) tree.Map {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(key string, value any) bool {
		if pasted[prefix+key] == "" {
			return false
		}
		text := tree.JSON(value)
		return text == "{}" || text == "[]" || text == `""`
	})
	return fields
}

// adviseOnPasted gives a problem with a pasted key the form to use.
func adviseOnPasted(problem *field.Error) {
	key := strings.TrimPrefix(problem.Field, distro.ConfigPath.String()+".")
	_, inProgram, _ := strings.Cut(key, ".")
	switch {
	case inProgram == "extraArgs" && problem.Type == field.ErrorTypeTypeInvalid:
		problem.Detail = extraArgsForms
	case pasted[key] != "":
		problem.Detail = pasted[key]
	case pasted["*."+inProgram] != "":
		problem.Detail = pasted["*."+inProgram]
	}
}
