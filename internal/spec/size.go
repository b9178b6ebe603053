package spec

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// The time to check a spec grows with the number of its values, the length of their paths, and the
// length of the text that patterns are matched against. Manifests are only copied, so they may have
// more values.
const (
	maxSpecBytes      = 1 << 20
	maxManifestValues = 60_000
	maxSettingValues  = 20_000
	maxSettingsBytes  = 512 << 10
	maxPathBytes      = 1 << 10
)

const (
	costPerSetting       = 25
	costPerManifestValue = 5
)

// measure refuses a spec that would be slow to check, before anything else reads it. It returns
// how much of cluster.CallBudget the spec takes.
func measure(spec tree.Map) (cost int, tooLarge field.ErrorList) {
	v := validate.New(nil, nil, nil)
	// The depth leaves room for the fields above the deepest config or podTemplate.
	if !v.Measure(cluster.Spec, spec, maxSpecBytes, validate.MaxDepth+8) {
		return 0, v.Findings().Errors
	}
	if values := countValues(spec["manifests"]); values > maxManifestValues {
		v.Forbid(cluster.Spec.Child("manifests"), "has %d values, and the limit is %d", values, maxManifestValues)
	}

	settings := maps.Clone(spec)
	delete(settings, "manifests")
	if values := countValues(settings); values > maxSettingValues {
		v.Forbid(largestField(settings, countValues), "has the most of the spec's %d values, and the limit is %d, not counting manifests", values, maxSettingValues)
	}
	if size := countBytes(settings); size > maxSettingsBytes {
		v.Forbid(largestField(settings, countBytes), "is the most of the spec's %d KiB, and the limit is %d KiB, not counting manifests", size>>10, maxSettingsBytes>>10)
	}
	if length := longestPath(settings); length > maxPathBytes {
		v.Forbid(largestField(settings, longestPath), "has a key that takes %d bytes with those above it, and the limit is %d", length, maxPathBytes)
	}
	return costPerSetting*countValues(settings) + costPerManifestValue*countValues(spec["manifests"]), v.Findings().Errors
}

// largestField returns the top-level field with the greatest weight. It descends into a field that
// has more than half of its parent's weight.
func largestField(fields tree.Map, weigh func(any) int) *field.Path {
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
	switch typed := value.(type) {
	case tree.Map:
		for _, item := range typed {
			count += countValues(item)
		}
	case []any:
		for _, item := range typed {
			count += countValues(item)
		}
	}
	return count
}

func longestPath(value any) (longest int) {
	switch typed := value.(type) {
	case tree.Map:
		for key, item := range typed {
			longest = max(longest, len(key)+1+longestPath(item))
		}
	case []any:
		for _, item := range typed {
			longest = max(longest, longestPath(item))
		}
	}
	return longest
}
