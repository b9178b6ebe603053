package delivery

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A Stack is a YAML stream of manifests.
type Stack []byte

// Find returns the stack's manifest for an object.
func (s Stack) Find(object workload.Object) wire.Doc {
	kind, name := workload.Typed(object).Kind, object.GetName()
	for line := range bytes.Lines(s) {
		var manifest tree.Map
		if bytes.Contains(line, []byte(`"kind":"`+kind+`"`)) && json.Unmarshal(line, &manifest) == nil && manifest["kind"] == kind &&
			tree.Text(manifest, "metadata.name") == name && tree.Text(manifest, "metadata.namespace") == object.GetNamespace() {
			return wire.Encode(manifest)
		}
	}
	return wire.Doc{}
}

// NewStack returns an empty stack. Its comment keeps readers from taking the
// stream for JSON.
func NewStack() Stack { return Stack("# Written by function-managed-cluster.\n") }

// With returns the stack with typed objects added.
func (s Stack) With(objects ...workload.Object) Stack {
	for _, object := range objects {
		workload.Typed(object)
		s = s.with(wire.Encode(object).Value())
	}
	return s
}

// with writes a document as JSON, which is YAML too and far quicker to make.
func (s Stack) with(manifest any) Stack {
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(manifest); err != nil {
		panic(err) // every manifest came from JSON
	}

	s = append(s, "---\n"...)
	for _, r := range document.String() {
		switch {
		case r < 0x7f:
			s = append(s, byte(r))
		// JSON allows these in a string, while YAML refuses or folds them.
		case r <= 0x9f, r == 0xfeff, r == 0xfffe, r == 0xffff:
			s = fmt.Appendf(s, `\u%04x`, r)
		default:
			s = utf8.AppendRune(s, r)
		}
	}
	return s
}
