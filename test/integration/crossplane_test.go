// Package integration checks the examples against the real programs that will
// read them: Crossplane and the API server.
package integration

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

func TestCrossplaneAgreesWithThePreview(t *testing.T) {
	server := rig.Function(t)
	for _, e := range rig.Examples(t) {
		t.Run(e.Name, func(t *testing.T) {
			preview := e.Preview(t, server)
			compare(t, crossplaneRender(t, server, e), preview, forgetFreshKeys)

			// Once the keys exist nothing is random, so the Secrets must agree too.
			e.ObservedResources = rig.WriteObjects(t, withObserved(t, e, preview.Composed)...)
			compare(t, crossplaneRender(t, server, e), e.Preview(t, server), func(*unstructured.Unstructured) {})
		})
	}
}

func crossplaneRender(t *testing.T, server *rig.Server, e rig.Example) []*unstructured.Unstructured {
	t.Helper()
	args := []string{
		"composition", "render", e.Composite, e.Composition, filepath.Join(rig.Root, "example", "functions.yaml"),
		"--xrd", rig.XRD, "--crossplane-binary", rig.Program(t, "crossplane-core"),
		"--function-annotations", "render.crossplane.io/runtime-development-target=" + server.Address,
	}
	if e.ObservedResources != "" {
		args = append(args, "--observed-resources", e.ObservedResources)
	}
	for _, path := range e.RequiredResources {
		args = append(args, "--required-resources", path)
	}
	return rig.Parse(t, rig.Output(t, "crossplane", args...))
}

// withObserved returns the composed objects, with those that the example gives as observed in their place.
func withObserved(t *testing.T, e rig.Example, composed []*unstructured.Unstructured) []*unstructured.Unstructured {
	t.Helper()
	if e.ObservedResources == "" {
		return composed
	}
	all := rig.Read(t, e.ObservedResources)
	for _, u := range composed {
		if !slices.ContainsFunc(all, func(o *unstructured.Unstructured) bool { return describe(o) == describe(u) }) {
			all = append(all, u)
		}
	}
	return all
}

func compare(t *testing.T, crossplane []*unstructured.Unstructured, preview rig.Pass, forget func(*unstructured.Unstructured)) {
	t.Helper()
	var both [2][]map[string]any
	for i, objects := range [][]*unstructured.Unstructured{crossplane, append([]*unstructured.Unstructured{preview.Composite}, preview.Composed...)} {
		for j, u := range objects {
			u = u.DeepCopy()
			if j == 0 {
				forgetBookkeeping(t, u)
			}
			forget(u)
			both[i] = append(both[i], u.Object)
		}
	}
	if diff := cmp.Diff(both[0], both[1]); diff != "" {
		t.Errorf("-crossplane +preview:\n%s", diff)
	}
}

// forgetBookkeeping removes from a composite what only Crossplane prints.
func forgetBookkeeping(t *testing.T, xr *unstructured.Unstructured) {
	t.Helper()
	delete(xr.Object, "spec")
	conditions, _, err := unstructured.NestedSlice(xr.Object, "status", "conditions")
	rig.Must(t, err)
	byType := map[string]any{}
	for _, c := range conditions {
		fields := c.(map[string]any)
		delete(fields, "lastTransitionTime")
		byType[fields["type"].(string)] = fields
	}
	if synced, ok := byType["Synced"].(map[string]any); ok && synced["status"] != "True" {
		t.Errorf("Crossplane could not compose: %v", synced["message"])
	}
	delete(byType, "Synced")
	delete(byType, "Responsive")
	rig.Must(t, unstructured.SetNestedMap(xr.Object, byType, "status", "conditions"))
}

func forgetFreshKeys(u *unstructured.Unstructured) {
	unstructured.RemoveNestedField(u.Object, "status", "certificatesExpireAt")
	if data, ok := u.Object["data"].(map[string]any); ok && u.GetKind() == "Secret" {
		for key := range data {
			data[key] = ""
		}
	}
}

func describe(u *unstructured.Unstructured) string {
	return u.GetKind() + " " + u.GetName()
}
