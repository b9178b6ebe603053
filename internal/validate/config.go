package validate

import (
	"encoding/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func (k *Check) fixedConfig(c *cluster.Cluster) {
	config := tree.Merge(nil, c.ControlPlane.Config)
	recorded := k.recordedConfig()
	if recorded == nil {
		recorded = tree.Map{}
		for _, setting := range c.Distribution.FixedSettings {
			value := tree.Get(config, setting.Key)
			if value == nil && k.Recorded.StartedVersion == "" {
				value = setting.Initial
			}
			tree.Set(recorded, setting.Key, value)
		}
	}
	for _, setting := range c.Distribution.FixedSettings {
		key := setting.Key
		wanted, was := tree.Get(config, key), tree.Get(recorded, key)
		if wanted == nil && was == nil {
			continue
		}
		if path, inForce := cluster.ConfigField(key), setting.InForce(c, was); k.Written(path) && setting.InForce(c, wanted) != inForce {
			k.Invalid(path, wanted, "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", inForce)
		}
		tree.Set(config, key, was)
	}
	c.ControlPlane.Config, k.Choices.FixedConfig = config, tree.JSON(recorded)
}

// recordedConfig returns the fixed settings on record, or nil if they are absent or damaged.
func (k *Check) recordedConfig() tree.Map {
	var recorded tree.Map
	if json.Unmarshal([]byte(k.Recorded.FixedConfig), &recorded) != nil {
		return nil
	}
	return recorded
}
