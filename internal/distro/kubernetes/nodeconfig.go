package kubernetes

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/validation/field"
	proxyv1alpha1 "k8s.io/kube-proxy/config/v1alpha1"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// laterKubeletKeys maps the keys that the kubelet's config has gained since 1.35 to the minor version that brought them.
var laterKubeletKeys = map[string]int{"memoryReservationPolicy": 36, "tlsCurvePreferences": 36, "defaultPodSysctls": 37}

// A nodeConfig is the config file of a program that runs on every node. We check it, because the program
// would only log an unknown key, and would not start with a value of the wrong type.
type nodeConfig struct {
	key         string
	given, ours tree.Map

	// into points to a value of the file's type.
	into any

	// owned maps each key that a tenant may not change to advice on what to do instead.
	owned map[string]string
}

// checkNodeConfigs checks the configs of the kubelet and kube-proxy.
func checkNodeConfigs(c *cluster.Cluster, v *validate.Validator, config config) {
	if disabled, given := config.KubeProxy["disabled"]; given && disabled != true && disabled != false {
		v.Invalid(distro.ConfigPath.Child("kubeProxy", "disabled"), disabled, "must be true or false")
	}
	if !config.hasKubeProxy() && !c.Network.NoPlugin {
		v.Forbid(distro.ConfigPath.Child("kubeProxy", "disabled"), "Services would not work; set spec.network.plugin to None, and bring a plugin that replaces kube-proxy")
	}
	for key, since := range laterKubeletKeys {
		if config.Kubelet[key] != nil && c.Version.Minor < since {
			v.Forbid(distro.ConfigPath.Child("kubelet", key), "the kubelet has this key only from 1.%d on; upgrade, or remove it", since)
		}
	}
	proxy := maps.Clone(config.KubeProxy)
	delete(proxy, "disabled")

	nodeConfig{
		key: "kubelet", given: config.Kubelet, ours: kubeletConfig(c, nil), into: &kubeletv1beta1.KubeletConfiguration{},
		owned: map[string]string{"clusterDomain": "use spec.network.clusterDomain"},
	}.check(c, v)
	nodeConfig{
		key: "kubeProxy", given: proxy, ours: kubeProxyConfig(c, nil), into: &proxyv1alpha1.KubeProxyConfiguration{},
		owned: map[string]string{
			"clusterCIDR":                 "use spec.network.podCIDR",
			"clientConnection.kubeconfig": "it signs in with its ServiceAccount",
			"hostnameOverride":            "each has the name of its Node",
		},
	}.check(c, v)
}

func (n nodeConfig) check(c *cluster.Cluster, v *validate.Validator) {
	at := distro.ConfigPath.Child(n.key)
	for _, key := range []string{"apiVersion", "kind"} {
		if value := n.given[key]; value != nil && value != n.ours[key] {
			v.Invalid(at.Child(key), value, "must be %s, or left out", n.ours[key])
		}
	}
	for key, instead := range n.owned {
		if value := tree.Get(n.given, key); value != nil && value != "" && !tree.Equal(value, tree.Get(n.ours, key)) {
			v.Forbid(at.Child(key), "cannot be set here; %s", instead)
		}
	}
	for _, problem := range decode.Strict(at, n.given, n.into) {
		adviseOnPasted(problem)
		switch isUnknown := problem.Type == field.ErrorTypeForbidden; {
		case isUnknown && c.Version.Minor > cluster.NewestMinor:
			v.Warnf("%.200s is not a key that the function knows, and is passed on unchecked", problem.Field)
		case isUnknown && c.Version.Minor > 35:
			// A cluster may have got the key while its version was newer than the function.
			v.Unusable(field.NewPath(problem.Field), "", "%s", problem.Detail)
		default:
			v.Add(problem)
		}
	}
}
