package rig

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
)

// An Example is a set of files to render.
type Example struct {
	Name string
	render.Command
}

// Examples returns the example at the top of example/ and those in its folders.
func Examples(tb testing.TB) []Example {
	tb.Helper()
	top := filepath.Join(Root, "example")
	nested, err := filepath.Glob(filepath.Join(top, "*", "xr.yaml"))
	Must(tb, err)
	var examples []Example
	for _, xr := range append(nested, filepath.Join(top, "xr.yaml")) {
		dir := filepath.Dir(xr)
		e := Example{Name: filepath.Base(dir), Command: render.Command{Composite: xr, Composition: filepath.Join(top, "composition.yaml")}}
		if path := filepath.Join(dir, "composition.yaml"); exists(path) {
			e.Composition = path
		}
		if path := filepath.Join(dir, "observed.yaml"); exists(path) {
			e.ObservedResources = path
		}
		if path := filepath.Join(dir, "required.yaml"); exists(path) {
			e.RequiredResources = []string{path}
		}
		examples = append(examples, e)
	}
	return examples
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A Pass is what one reconcile of a composite asks for.
type Pass struct {
	Composite *unstructured.Unstructured
	Composed  []*unstructured.Unstructured
	Calls     []Call
}

// Last returns the call whose response counts.
func (p Pass) Last() Call { return p.Calls[len(p.Calls)-1] }

// Preview renders the example, with its Secrets in the clear.
func (e Example) Preview(tb testing.TB, server *Server) Pass {
	tb.Helper()
	pass, err := e.TryPreview(tb, server)
	Must(tb, err)
	return pass
}

// TryPreview is Preview for a spec that may be refused.
func (e Example) TryPreview(tb testing.TB, server *Server) (Pass, error) {
	tb.Helper()
	e.ShowSecrets, e.Output = true, "json"
	fn := &recorder{server: server}
	var out bytes.Buffer
	if err := e.Execute(tb.Context(), fn, nil, &out, io.Discard); err != nil {
		return Pass{}, err
	}
	objects := Parse(tb, out.Bytes())
	return Pass{Composite: objects[0], Composed: objects[1:], Calls: fn.calls}, nil
}

// Parse returns the objects in YAML or JSON.
func Parse(tb testing.TB, data []byte) []*unstructured.Unstructured {
	tb.Helper()
	parsed, err := files.Parse("manifests", data)
	Must(tb, err)
	objects := make([]*unstructured.Unstructured, len(parsed))
	for i, o := range parsed {
		objects[i] = &o.Unstructured
	}
	return objects
}

// Read returns the objects in a file.
func Read(tb testing.TB, path string) []*unstructured.Unstructured {
	tb.Helper()
	data, err := os.ReadFile(path)
	Must(tb, err)
	return Parse(tb, data)
}
