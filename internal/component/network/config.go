package network

import (
	"encoding/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// keepFixedConfig records the immutable settings of the distribution's config in the first call. In
// later calls it applies the recorded values, and refuses a tenant's change to one.
func keepFixedConfig(v *validate.Validator, c *cluster.Cluster, s *section) {
	config := tree.Merge(nil, c.ControlPlane.Config)
	recorded := s.fixedConfig()
	if recorded == nil {
		recorded = tree.Map{}
		for _, setting := range c.Distribution.FixedSettings {
			value := tree.Get(config, setting.Key)
			if value == nil && c.StartedVersion == "" {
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
		if path, inForce := cluster.ConfigField(key), setting.Effective(c, was); v.Written(path) && setting.Effective(c, wanted) != inForce {
			v.Invalid(path, wanted, "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", inForce)
		}
		tree.Set(config, key, was)
	}
	c.ControlPlane.Config, s.FixedConfig = config, tree.JSON(recorded)
}

// fixedConfig returns the fixed settings on record, or nil if they are absent or damaged.
func (s section) fixedConfig() tree.Map {
	var recorded tree.Map
	if json.Unmarshal([]byte(s.FixedConfig), &recorded) != nil {
		return nil
	}
	return recorded
}
