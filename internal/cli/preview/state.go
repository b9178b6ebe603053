// Package preview plays Crossplane's part for the commands that need no cluster. It reads what a host
// would hold from files, and calls the function with that as Crossplane would.
package preview

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
)

// Crossplane puts this annotation and this label on every composed resource.
const (
	AnnotationResourceName = "crossplane.io/composition-resource-name"
	LabelComposite         = "crossplane.io/composite"
)

// Masked replaces a Secret's values in a preview. It is not base64, so that an API server refuses a
// masked Secret rather than storing it over a real one.
const Masked = "(masked)"

// A State is what Crossplane would find on the host.
type State struct {
	Composite *files.Object

	// NamesNamespace is set if the composite's own file says which namespace it is in.
	NamesNamespace bool

	// Input is the function's Input. HasComposition is set if a file has supplied it, even as empty.
	Input          map[string]any
	HasComposition bool

	// Observed has the composite's resources, by key.
	Observed map[string]*files.Object

	// Existing holds all that the function may ask for, observed or not.
	Existing []*files.Object

	// Notes say what the preview leaves out.
	Notes []string

	// validated holds the composite and the Composition, whose fields a Fatal result may name.
	validated []*files.Object
}

// Sources are the paths from which a State is read. Only Composite is required.
type Sources struct {
	Composite, Composition string

	// Observed may be the same path as Composite. Without it, the cluster does not exist yet.
	Observed string
	Required []string

	// Name picks the composite out of a file that has several. Namespace is for a composite that names none.
	Name, Namespace string
}

// Load reads a State.
func Load(reader *files.Reader, from Sources) (*State, error) {
	first, err := reader.File(from.Composite)
	if err != nil {
		return nil, err
	}
	second := first
	if from.Composition != "" {
		if second, err = reader.File(from.Composition); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(first, isComposite) && slices.ContainsFunc(second, isComposite) {
		return nil, fmt.Errorf("the arguments are swapped: give %s, which holds the cluster, before %s",
			files.Name(from.Composition), files.Name(from.Composite))
	}

	s := &State{Observed: map[string]*files.Object{}}
	if s.Composite, err = findComposite(from.Composite, from.Name, first); err != nil {
		return nil, err
	}
	// This check comes first, or a misspelt kind would be reported as a Composition that does not
	// match.
	if err := checkTypeAndMetadata(s.Composite); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Composite.Source, err)
	}
	s.validated = append(s.validated, s.Composite)
	if s.HasComposition = from.Composition != "" || slices.ContainsFunc(first, holdsInput); s.HasComposition {
		if err := s.findInput(cmp.Or(from.Composition, from.Composite), second); err != nil {
			return nil, err
		}
	}
	s.NamesNamespace = s.Composite.GetNamespace() != ""
	prepareComposite(s.Composite, cmp.Or(from.Namespace, metav1.NamespaceDefault), from.Observed != "")

	// kubectl would apply a Secret in the composite's file along with it.
	if err := s.addExisting(first); err != nil {
		return nil, err
	}
	for _, path := range from.Required {
		objects, err := reader.FileOrFolder(path)
		if err != nil {
			return nil, err
		}
		if err := s.addExisting(objects); err != nil {
			return nil, err
		}
	}
	switch from.Observed {
	case "":
		return s, nil
	case from.Composite: // A pipe can be read only once.
		return s, s.observe(filter(first, IsComposed))
	}
	objects, err := reader.FileOrFolder(from.Observed)
	if err != nil {
		return nil, err
	}
	if err := s.addExisting(objects); err != nil {
		return nil, err
	}
	return s, s.observe(objects)
}

// IsComposed reports whether Crossplane has composed an object, for whichever composite.
func IsComposed(o *files.Object) bool { return o.GetAnnotations()[AnnotationResourceName] != "" }

// Hints explains the values that a Fatal result names. The function sees 1.3 where the file says 1.30,
// so each hint says how such a value was written.
func (s *State) Hints(message string) []string {
	var hints []string
	for _, o := range s.validated {
		for _, r := range o.Coercions() {
			if strings.Contains(message, r.Key) && strings.Contains(message, r.Read) {
				hints = append(hints, fmt.Sprintf("Line %d of the %s has %s: %s, which YAML reads as %s; as text, that is %q.",
					r.Line, o.GetKind(), r.Key, r.Written, r.Read, r.Written))
			}
		}
	}
	return hints
}

// addExisting puts objects on the host. As with kubectl apply, a later one replaces
// an earlier one of the same name.
func (s *State) addExisting(objects []*files.Object) error {
	for _, o := range objects {
		if isComposite(o) || holdsInput(o) {
			continue
		}
		if o.GetName() == "" {
			return fmt.Errorf("%s: the %s has no metadata.name", o.Source, o.GetKind())
		}
		if IsSecret(o.Object) {
			if err := storeSecret(o.Object); err != nil {
				return fmt.Errorf("%s: %s: %w", o.Source, o, err)
			}
		}
		s.Existing = append(s.Existing, o)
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
			if text == Masked {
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
func (s *State) observe(objects []*files.Object) error {
	for _, o := range objects {
		// A ReplicaSet inherits its Deployment's annotations, and a namespace may hold other clusters.
		owner := metav1.GetControllerOf(o)
		if isComposite(o) || (owner != nil && (owner.Kind != s.Composite.GetKind() || owner.Name != s.Composite.GetName())) {
			continue
		}
		key, _, _ := unstructured.NestedString(o.Object, "metadata", "annotations", AnnotationResourceName)
		if key == "" {
			s.Notes = append(s.Notes, fmt.Sprintf("%s: %s is not observed, as it has no annotation %s", o.Source, o, AnnotationResourceName))
			continue
		}
		if other := s.Observed[key]; other != nil {
			return fmt.Errorf("%s: %s has the same %s, %q, as %s at %s", o.Source, o, AnnotationResourceName, key, other, other.Source)
		}
		if o.GetNamespace() == "" {
			o.SetNamespace(s.Composite.GetNamespace())
		}
		if o.GetNamespace() != s.Composite.GetNamespace() {
			return fmt.Errorf("%s: %s is in namespace %q, but %s is in %q", o.Source, o, o.GetNamespace(), s.Composite, s.Composite.GetNamespace())
		}
		// The composite's file need not say which UID the host gave it.
		if owner != nil && owner.UID != "" {
			s.Composite.SetUID(owner.UID)
		}
		s.Observed[key] = o
	}
	return nil
}

// IsSecret reports whether an object is a Secret.
func IsSecret(object map[string]any) bool {
	return object["apiVersion"] == "v1" && object["kind"] == "Secret"
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
