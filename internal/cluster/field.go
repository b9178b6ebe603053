package cluster

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Spec is the root of every field path in a ManagedCluster.
var Spec = field.NewPath("spec")

// ConfigField is the field path of a dotted key of the control plane's config.
func ConfigField(key string) *field.Path { return Spec.Child("controlPlane", "config", key) }

// ValueAt returns what a spec has at a field path, or nil.
func ValueAt(spec tree.Map, path string) any {
	var value any = tree.Map{"spec": spec}
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		switch parent := value.(type) {
		case tree.Map:
			value = parent[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}
