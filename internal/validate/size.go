package validate

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Checking a spec takes time by the number of its values, by the length of the paths that
// name them, and by the text that patterns are run over. Manifests are only copied.
const (
	maxManifestValues = 60_000
	maxSettingValues  = 20_000
	maxSettingsBytes  = 512 << 10
	maxPathBytes      = 1 << 10
)

// CallBudget is what a call may spend on one spec and its manifests, in estimated microseconds
// of processor time. It is charged by what they hold, so every call gives the same answer.
const CallBudget = 850_000

const (
	costPerSetting       = 25
	costPerManifestValue = 5
	costPerObject        = 200
	costPerLabel         = 20
)

// Budget returns what the spec leaves of CallBudget for reading Secrets.
func (k *Check) Budget() *decode.Budget { return &decode.Budget{Left: CallBudget - k.spent} }

// affordable refuses a spec that would be slow to check, before anything else reads it.
func (k *Check) affordable(spec tree.Map) bool {
	before := len(k.problems)
	if !k.measure(cluster.Spec, spec, maxSpecBytes, maxSpecDepth) {
		return false
	}
	if values := countValues(spec["manifests"]); values > maxManifestValues {
		k.Forbid(cluster.Spec.Child("manifests"), "has %d values, and the limit is %d", values, maxManifestValues)
	}

	settings := maps.Clone(spec)
	delete(settings, "manifests")
	if values := countValues(settings); values > maxSettingValues {
		k.Forbid(heaviest(settings, countValues), "has the most of the spec's %d values, and the limit is %d, not counting manifests", values, maxSettingValues)
	}
	if size := countBytes(settings); size > maxSettingsBytes {
		k.Forbid(heaviest(settings, countBytes), "is the most of the spec's %d KiB, and the limit is %d KiB, not counting manifests", size>>10, maxSettingsBytes>>10)
	}
	if length := longestPath(settings); length > maxPathBytes {
		k.Forbid(heaviest(settings, longestPath), "has a key that takes %d bytes with those above it, and the limit is %d", length, maxPathBytes)
	}
	k.spent += costPerSetting*countValues(settings) + costPerManifestValue*countValues(spec["manifests"])
	return len(k.problems) == before
}

// affordablePools charges for the pools' objects, each of which has the spec's labels and
// annotations. The builders run even for an invalid spec, so it drops pools that cost too much.
func (k *Check) affordablePools(c *cluster.Cluster) {
	objects := 0
	for _, pool := range c.Agents {
		objects += 4
		if !pool.Volume.Ephemeral {
			objects += int(pool.Replicas)
		}
	}
	k.spent += objects * (costPerObject + costPerLabel*(len(c.Labels)+len(c.Annotations)))
	if objects > 0 && k.spent > CallBudget {
		k.Forbid(cluster.Spec.Child("agents"), "would take too long to compose with the rest of the spec; use fewer pools or agents with storage, fewer labels and annotations, or smaller podTemplates")
		c.Agents = nil
	}
}

// heaviest names the field that weighs most, and within it any that has most of that weight.
func heaviest(fields tree.Map, weigh func(any) int) *field.Path {
	path := cluster.Spec
	for level := 0; level < 4 && len(fields) > 0; level++ {
		name, most := "", -1
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if weight := weigh(fields[key]); weight > most {
				name, most = key, weight
			}
		}
		if level > 0 && most <= weigh(fields)/2 {
			break
		}
		path = path.Child(name[:min(len(name), 64)])
		fields, _ = fields[name].(tree.Map)
	}
	return path
}

func countBytes(value any) int {
	size, _ := tree.Measure(value)
	return size
}

func countValues(value any) int {
	count := 1
	switch v := value.(type) {
	case tree.Map:
		for _, item := range v {
			count += countValues(item)
		}
	case []any:
		for _, item := range v {
			count += countValues(item)
		}
	}
	return count
}

func longestPath(value any) (longest int) {
	switch v := value.(type) {
	case tree.Map:
		for key, item := range v {
			longest = max(longest, len(key)+1+longestPath(item))
		}
	case []any:
		for _, item := range v {
			longest = max(longest, longestPath(item))
		}
	}
	return longest
}
