package validate

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Limits on a tenant's input, well above real use.
const (
	maxItems         = 100
	maxMergedItems   = 250
	maxManifests     = 1000
	maxSources       = 32
	maxConfigBytes   = 128 << 10
	maxMetaBytes     = 16 << 10
	maxMetaEntries   = 64
	maxTemplateItems = 1000
	maxSpecBytes     = 1 << 20
	maxDepth         = 64

	// maxSpecDepth leaves room for the fields above the deepest config or podTemplate.
	maxSpecDepth = maxDepth + 8
)

// AtMost checks the length of a list.
func (k *Check) AtMost(path *field.Path, length, most int) bool {
	if length > most {
		k.Add(field.TooMany(path, length, most))
	}
	return length <= most
}

// Config checks the size of another program's config. It returns nil for too much.
func (k *Check) Config(path *field.Path, config tree.Map) tree.Map {
	if !k.measure(path, config, maxConfigBytes, maxDepth) {
		return nil
	}
	return config
}

// everywhere checks the size of labels or annotations that go on every object, of
// which there can be thousands. It returns nil for too much.
func (k *Check) everywhere(path *field.Path, entries map[string]string) map[string]string {
	size := 0
	for key, value := range entries {
		size += len(key) + len(value)
	}
	if size > maxMetaBytes {
		k.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, maxMetaBytes>>10)
		return nil
	}
	if !k.AtMost(path, len(entries), maxMetaEntries) {
		return nil
	}
	return entries
}

func (k *Check) measure(path *field.Path, value tree.Map, most, deepest int) bool {
	size, depth := tree.Measure(value)
	if size > most {
		k.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, most>>10)
	}
	if depth > deepest {
		k.Forbid(path, "nests %d levels deep, and the limit is %d", depth, deepest)
	}
	return size <= most && depth <= deepest
}
