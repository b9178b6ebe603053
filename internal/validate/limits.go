package validate

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Limits on a tenant's input, well above real use.
const (
	MaxItems       = 100
	MaxConfigBytes = 128 << 10
	MaxDepth       = 64

	maxManifests   = 1000
	maxMetaBytes   = 16 << 10
	maxMetaEntries = 64
)

// AtMost checks the length of a list.
func (v *Validator) AtMost(path *field.Path, length, most int) bool {
	if length > most {
		v.Add(field.TooMany(path, length, most))
	}
	return length <= most
}

// Config checks the size of another program's config. It returns nil if the config is too large.
func (v *Validator) Config(path *field.Path, config tree.Map) tree.Map {
	if !v.Measure(path, config, MaxConfigBytes, MaxDepth) {
		return nil
	}
	return config
}

// MetadataSize checks the size of labels or annotations that are copied to every object, of which
// there can be thousands. It returns nil if they are too large.
func (v *Validator) MetadataSize(path *field.Path, entries map[string]string) map[string]string {
	size := 0
	for key, value := range entries {
		size += len(key) + len(value)
	}
	if size > maxMetaBytes {
		v.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, maxMetaBytes>>10)
		return nil
	}
	if !v.AtMost(path, len(entries), maxMetaEntries) {
		return nil
	}
	return entries
}

// Measure checks the size of open-ended settings in bytes, and how deeply they nest.
func (v *Validator) Measure(path *field.Path, value tree.Map, most, deepest int) bool {
	size, depth := tree.Measure(value)
	if size > most {
		v.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, most>>10)
	}
	if depth > deepest {
		v.Forbid(path, "nests %d levels deep, and the limit is %d", depth, deepest)
	}
	return size <= most && depth <= deepest
}
