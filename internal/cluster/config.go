package cluster

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// configKeys are the keys of a distribution's config that hold a fixed choice.
type configKeys struct {
	podCIDR, serviceCIDR, clusterDomain string

	// A change to one of these cuts the guest's pods off from each other, or
	// stops a new replica from starting beside the old ones.
	others []string
}

func configKeysOf(d v1alpha1.Distribution) configKeys {
	if d == v1alpha1.DistributionK3s {
		return configKeys{"cluster-cidr", "service-cidr", "cluster-domain", []string{
			"cluster-dns", "disable-cloud-controller", "disable-helm-controller", "disable-network-policy",
			"egress-selector-mode", "embedded-registry", "flannel-backend", "flannel-external-ip",
			"flannel-ipv6-masq", "secrets-encryption",
		}}
	}
	return configKeys{"spec.network.podCIDR", "spec.network.serviceCIDR", "spec.network.clusterDomain", []string{
		"spec.network.provider", "spec.network.dualStack",
	}}
}

// FixedConfigKeys lists the keys of a distribution's config that cannot change,
// apart from those that spec.network holds.
func FixedConfigKeys(d v1alpha1.Distribution) []string { return configKeysOf(d).others }

// ConfigField is the field path of a dotted key of the control plane's config.
func ConfigField(key string) *field.Path { return Spec.Child("controlPlane", "config", key) }

func (k *Check) fixedConfig(c *Cluster) {
	config, keys := tree.Merge(nil, c.ControlPlane.Config), FixedConfigKeys(c.Distribution)
	var recorded tree.Map
	if json.Unmarshal([]byte(k.Recorded.FixedConfig), &recorded) != nil || recorded == nil {
		recorded = tree.Map{}
		// k3s's cloud controller leaves the old address on the Node of a replaced pod.
		if c.Distribution == v1alpha1.DistributionK3s && k.Recorded.StartedVersion == "" && config["disable-cloud-controller"] == nil {
			config["disable-cloud-controller"] = true
		}
		for _, key := range keys {
			tree.Set(recorded, key, tree.Get(config, key))
		}
	}
	for _, key := range keys {
		wanted, was := tree.Get(config, key), tree.Get(recorded, key)
		if wanted == nil && was == nil {
			continue
		}
		// Spelling out k0s's default provider changes nothing.
		if path := ConfigField(key); k.Written(path) && !tree.Equal(wanted, was) && (was != nil || wanted != "kuberouter") {
			from := "its default"
			if was != nil {
				from = tree.JSON(was)
			}
			k.Invalid(path, wanted, "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", from)
		}
		tree.Set(config, key, was)
	}
	c.ControlPlane.Config, k.State.FixedConfig = config, tree.JSON(recorded)
}
