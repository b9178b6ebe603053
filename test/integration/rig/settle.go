package rig

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const maxPasses = 12

// A Run is the way of a new cluster to rest.
type Run struct {
	Passes []Pass

	// Composite is the ManagedCluster as the API server holds it at rest.
	Composite *unstructured.Unstructured

	// AtRest previews the cluster with the objects that it has at rest.
	AtRest Example
}

// Last returns the pass that changed nothing.
func (r Run) Last() Pass { return r.Passes[len(r.Passes)-1] }

// Settle creates the example's cluster in a new namespace and plays Crossplane,
// through the composer's credentials, and the host's controllers, for which
// everything turns healthy at once. It ends when a pass causes no write.
func (h *Host) Settle(tb testing.TB, composer *Host, server *Server, e Example, namespace string) Run {
	tb.Helper()
	h.Namespace(tb, namespace, nil)
	xr := Read(tb, e.Composite)[0]
	xr.SetNamespace(namespace)
	xr, err := h.Put(tb, "kubectl", xr)
	Must(tb, err)

	var required []*unstructured.Unstructured
	for _, path := range e.RequiredResources {
		required = append(required, Read(tb, path)...)
	}
	for _, u := range required {
		if u.GetNamespace() != "" {
			u.SetNamespace(namespace)
		}
	}
	e.RequiredResources = []string{WriteObjects(tb, required...)}

	var (
		run      Run
		observed []*unstructured.Unstructured
	)
	for range maxPasses {
		e.Composite, e.ObservedResources = WriteObjects(tb, xr), WriteObjects(tb, observed...)
		before := versions(append(observed, xr))
		pass := e.Preview(tb, server)
		run.Passes = append(run.Passes, pass)

		observed = nil
		for _, u := range pass.Composed {
			live, err := composer.Put(tb, "apiextensions.crossplane.io/composed", u)
			if err != nil {
				tb.Fatalf("pass %d: %s %s: %v", len(run.Passes), u.GetKind(), u.GetName(), err)
			}
			h.makeHealthy(tb, live)
			observed = append(observed, live)
		}
		h.reportHealthy(tb, observed)
		xr = h.report(tb, pass)
		if versions(append(observed, xr)) == before {
			run.Composite, run.AtRest = xr, e
			return run
		}
	}
	tb.Fatalf("%s still causes writes after %d passes", e.Name, maxPasses)
	return run
}

// report writes to the composite what Crossplane writes after a pass.
func (h *Host) report(tb testing.TB, pass Pass) *unstructured.Unstructured {
	tb.Helper()
	const manager = "apiextensions.crossplane.io/composite"
	var refs []any
	for _, u := range pass.Composed {
		refs = append(refs, unstructuredOf(tb, &corev1.ObjectReference{APIVersion: u.GetAPIVersion(), Kind: u.GetKind(), Name: u.GetName()}))
	}
	xr := identity(pass.Composite)
	Must(tb, unstructured.SetNestedSlice(xr.Object, refs, "spec", "crossplane", "resourceRefs"))
	xr, err := h.Put(tb, manager, xr)
	Must(tb, err)

	status, _, err := unstructured.NestedMap(pass.Composite.Object, "status")
	Must(tb, err)
	conditions, _ := status["conditions"].([]any)
	for _, c := range conditions {
		c.(map[string]any)["lastTransitionTime"] = xr.GetCreationTimestamp()
	}
	h.putStatus(tb, manager, xr, status)
	return xr
}

func versions(objects []*unstructured.Unstructured) string {
	var all string
	for _, u := range objects {
		all += u.GetResourceVersion() + " "
	}
	return all
}

// WriteObjects puts a YAML stream in a file that is removed after the test.
func WriteObjects(tb testing.TB, objects ...*unstructured.Unstructured) string {
	tb.Helper()
	var stream []byte
	for _, u := range objects {
		document, err := u.MarshalJSON()
		Must(tb, err)
		stream = append(append(stream, "---\n"...), document...)
	}
	return WriteFile(tb, stream)
}
