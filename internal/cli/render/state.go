package render

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
)

// Crossplane puts this annotation and this label on every composed resource.
const (
	annotationResourceName = "crossplane.io/composition-resource-name"
	labelComposite         = "crossplane.io/composite"
)

// A hostState is what Crossplane would find on the host.
type hostState struct {
	composite *files.Object
	input     map[string]any
	observed  map[string]*files.Object

	// existing holds all that the function may ask for, observed or not.
	existing []*files.Object

	// validated holds the composite and the Composition, whose fields a Fatal result may name.
	validated []*files.Object

	notes []string
}

func (c *Command) load(stdin io.Reader) (*hostState, error) {
	reader := files.NewReader(stdin)
	first, err := reader.File(c.Composite)
	if err != nil {
		return nil, err
	}
	second := first
	if c.Composition != "" {
		if second, err = reader.File(c.Composition); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(first, isComposite) && slices.ContainsFunc(second, isComposite) {
		return nil, fmt.Errorf("the arguments are swapped: give %s, which holds the cluster, before %s",
			files.Name(c.Composition), files.Name(c.Composite))
	}

	s := &hostState{observed: map[string]*files.Object{}}
	if s.composite, err = findComposite(c.Composite, first); err != nil {
		return nil, err
	}
	// This check comes first, or a misspelt kind would be reported as a Composition that does not
	// match.
	if err := checkTypeAndMetadata(s.composite); err != nil {
		return nil, fmt.Errorf("%s: %w", s.composite.Source, err)
	}
	s.validated = append(s.validated, s.composite)
	if c.Composition != "" || slices.ContainsFunc(first, holdsInput) {
		if err := s.findInput(cmp.Or(c.Composition, c.Composite), second); err != nil {
			return nil, err
		}
	}
	prepareComposite(s.composite, c.ObservedResources != "")

	// kubectl would apply a Secret in the composite's file along with it.
	if err := s.addExisting(first); err != nil {
		return nil, err
	}
	for _, path := range c.RequiredResources {
		objects, err := reader.FileOrFolder(path)
		if err != nil {
			return nil, err
		}
		if err := s.addExisting(objects); err != nil {
			return nil, err
		}
	}
	if c.ObservedResources == "" {
		return s, nil
	}
	objects, err := reader.FileOrFolder(c.ObservedResources)
	if err != nil {
		return nil, err
	}
	if err := s.addExisting(objects); err != nil {
		return nil, err
	}
	return s, s.observe(objects)
}

// addExisting puts objects on the host. As with kubectl apply, a later one replaces
// an earlier one of the same name.
func (s *hostState) addExisting(objects []*files.Object) error {
	for _, o := range objects {
		if isComposite(o) || holdsInput(o) {
			continue
		}
		if o.GetName() == "" {
			return fmt.Errorf("%s: the %s has no metadata.name", o.Source, o.GetKind())
		}
		if isSecret(o.Object) {
			if err := storeSecret(o.Object); err != nil {
				return fmt.Errorf("%s: %s: %w", o.Source, o, err)
			}
		}
		s.existing = append(s.existing, o)
	}
	return nil
}

// storeSecret does what the API server does with a Secret: it checks data and
// folds stringData into it.
func storeSecret(secret map[string]any) error {
	data := map[string]any{}
	for _, field := range []string{"data", "stringData"} {
		values, ok := secret[field].(map[string]any)
		if !ok && secret[field] != nil {
			return fmt.Errorf("%s must be a map", field)
		}
		for _, key := range sortedKeys(values) {
			text, ok := values[key].(string)
			if !ok && values[key] != nil {
				return fmt.Errorf("%s.%s must be text; put quotes around it", field, key)
			}
			if text == masked {
				return fmt.Errorf("%s.%s is masked; make this file with --show-secrets", field, key)
			}
			if field == "stringData" {
				text = base64.StdEncoding.EncodeToString([]byte(text))
			} else if _, err := base64.StdEncoding.DecodeString(text); err != nil {
				return fmt.Errorf("data.%s is not base64; encode it, or move it to stringData", key)
			}
			data[key] = text
		}
	}
	secret["data"] = data
	delete(secret, "stringData")
	return nil
}

// observe picks the composite's own resources out of objects.
func (s *hostState) observe(objects []*files.Object) error {
	for _, o := range objects {
		// A ReplicaSet inherits its Deployment's annotations, and a namespace may hold other clusters.
		owner := metav1.GetControllerOf(o)
		if isComposite(o) || (owner != nil && (owner.Kind != s.composite.GetKind() || owner.Name != s.composite.GetName())) {
			continue
		}
		key, _, _ := unstructured.NestedString(o.Object, "metadata", "annotations", annotationResourceName)
		if key == "" {
			s.notes = append(s.notes, fmt.Sprintf("%s: %s is not observed, as it has no annotation %s", o.Source, o, annotationResourceName))
			continue
		}
		if other := s.observed[key]; other != nil {
			return fmt.Errorf("%s: %s has the same %s, %q, as %s at %s", o.Source, o, annotationResourceName, key, other, other.Source)
		}
		if o.GetNamespace() == "" {
			o.SetNamespace(s.composite.GetNamespace())
		}
		if o.GetNamespace() != s.composite.GetNamespace() {
			return fmt.Errorf("%s: %s is in namespace %q, but %s is in %q", o.Source, o, o.GetNamespace(), s.composite, s.composite.GetNamespace())
		}
		// The composite's file need not say which UID the host gave it.
		if owner != nil && owner.UID != "" {
			s.composite.SetUID(owner.UID)
		}
		s.observed[key] = o
	}
	return nil
}

func isSecret(object map[string]any) bool {
	return object["apiVersion"] == "v1" && object["kind"] == "Secret"
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
