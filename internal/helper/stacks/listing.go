package stacks

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Listed object is one that the guest is to have. It lets a preview tell, without a guest, what
// the applier would prune.
type Listed struct {
	// Object is the manifest as it is applied, which is without its namespace.
	Object *unstructured.Unstructured

	Stack, Title string

	// Stays is set if the object is left in the guest once no stack lists it. HoldsData is set if
	// its deletion loses what no manifest can bring back.
	Stays, HoldsData bool
}

// List returns the objects of a bundle, and those that provider-kubernetes applies for the add-ons.
// The keys identify an object in any API version.
func List(bundle *configfile.Bundle, provided []*unstructured.Unstructured) (map[string]Listed, error) {
	all := map[string]Listed{}
	add := func(stack string, m *manifest) {
		object := &unstructured.Unstructured{}
		_ = json.Unmarshal(m.body, &object.Object) // newManifest has encoded it.
		key, _ := m.MarshalText()
		all[string(key)] = Listed{Object: object, Stack: stack, Title: m.title, Stays: m.isBuiltIn() || m.spared(object) != released, HoldsData: m.holdsData()}
	}
	for _, object := range provided {
		add(protocol.StackAddons, newManifest(object.DeepCopy()))
	}
	for _, stack := range bundle.Stacks {
		manifests, err := read(bundle.Files, stack.File)
		if err != nil {
			return nil, fmt.Errorf("the bundle's %s cannot be read: %w", stack.File, err)
		}
		for _, m := range manifests {
			add(stack.Name, m)
		}
	}
	return all, nil
}
