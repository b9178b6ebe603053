package guest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A stack is a YAML stream of manifests.
type stack []byte

// newStack returns an empty stack. Its comment keeps a reader from taking the stream for JSON.
func newStack() stack { return stack("# Written by function-managed-cluster.\n") }

// find returns the stack's manifest for an object, or nil.
func (s stack) find(object manifest.Object) tree.Map {
	kind := manifest.KindOf(object).Kind
	for line := range bytes.Lines(s) {
		var m tree.Map
		if bytes.Contains(line, []byte(`"kind":"`+kind+`"`)) && utiljson.Unmarshal(line, &m) == nil && m["kind"] == kind &&
			tree.Text(m, "metadata.name") == object.GetName() && tree.Text(m, "metadata.namespace") == object.GetNamespace() {
			return m
		}
	}
	return nil
}

func (s stack) withObjects(objects ...manifest.Object) stack {
	for _, object := range objects {
		s = s.with(manifest.EncodeObject(object))
	}
	return s
}

// with adds a manifest as JSON, which is YAML too and far quicker to write.
func (s stack) with(m tree.Map) stack {
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	utilruntime.Must(encoder.Encode(m)) // Every manifest came from JSON.

	s = append(slices.Grow(s, document.Len()+4), "---\n"...)
	for _, r := range document.String() {
		switch {
		case r < 0x7f:
			s = append(s, byte(r))
		// JSON allows these characters in a string, while YAML refuses or folds them.
		case r <= 0x9f, r == 0xfeff, r == 0xfffe, r == 0xffff:
			s = fmt.Appendf(s, `\u%04x`, r)
		default:
			s = utf8.AppendRune(s, r)
		}
	}
	return s
}
