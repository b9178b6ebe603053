package files

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
)

// A Coercion is an unquoted scalar such as 1.30, 0755 or yes, which YAML reads as a number or a
// boolean that prints differently from what was written.
type Coercion struct {
	Line    int
	Key     string
	Written string
	Read    string
}

// Coercions lists the coerced scalars in the object's document.
func (o *Object) Coercions() []Coercion {
	var found []Coercion
	eachMapping(o.document.Syntax, func(mapping *yaml.Node) {
		for entry := range slices.Chunk(mapping.Content, 2) {
			key, values := entry[0], entry[1:]
			if entry[1].Kind == yaml.SequenceNode {
				values = entry[1].Content
			}
			for _, n := range values {
				var value any
				if n.Kind != yaml.ScalarNode || n.Style != 0 || utilyaml.Unmarshal([]byte(n.Value), &value) != nil {
					continue
				}
				switch value.(type) {
				case bool, int64, float64:
					if read := fmt.Sprint(value); read != n.Value {
						found = append(found, Coercion{Line: o.document.LineOf(n), Key: key.Value, Written: n.Value, Read: read})
					}
				}
			}
		}
	})
	return found
}

// checkKeys refuses the keys of a YAML document that kubectl would misread
// without an error.
func checkKeys(document decode.Document) error {
	var first error
	eachMapping(document.Syntax, func(mapping *yaml.Node) {
		lines := map[string]int{}
		for entry := range slices.Chunk(mapping.Content, 2) {
			key, line := entry[0], document.LineOf(entry[0])
			switch earlier, repeated := lines[key.Value]; {
			case first != nil:
				return
			case repeated && key.Tag != "!!merge":
				first = &decode.SyntaxError{Line: line, Cause: fmt.Sprintf("the key %q is already set on line %d; keep one, or put --- between two objects", key.Value, earlier)}
			case key.Style == 0 && strings.HasPrefix(key.Value, "\u00A0"):
				first = &decode.SyntaxError{Line: line, Cause: "the line is indented with no-break spaces, as text copied from a web page can be; YAML needs plain spaces"}
			}
			lines[key.Value] = line
		}
	})
	return first
}

// eachMapping visits the mappings under n, parents first, and follows no alias.
func eachMapping(n *yaml.Node, visit func(*yaml.Node)) {
	if n == nil {
		return
	}
	if n.Kind == yaml.MappingNode {
		visit(n)
	}
	for _, child := range n.Content {
		eachMapping(child, visit)
	}
}
