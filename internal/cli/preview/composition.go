package preview

import (
	"encoding/json"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
)

// functionName is the end of the Function's name. Crossplane puts the repository before it when it
// installs the Function as a dependency.
const functionName = "function-managed-cluster"

type compositionSpec struct {
	CompositeTypeRef metav1.TypeMeta `json:"compositeTypeRef"`
	Mode             string          `json:"mode"`
	Pipeline         []step          `json:"pipeline"`

	WriteConnectionSecretsToNamespace string `json:"writeConnectionSecretsToNamespace"`
}

// A step is decoded strictly. Otherwise a misspelt `input` would be ignored, and the preview would
// use the default policy.
type step struct {
	Step        string `json:"step"`
	FunctionRef struct {
		Name string `json:"name"`
	} `json:"functionRef"`
	Input        map[string]any  `json:"input"`
	Credentials  json.RawMessage `json:"credentials"`
	Requirements json.RawMessage `json:"requirements"`
}

func (st step) isOurs() bool {
	return isInput(&unstructured.Unstructured{Object: st.Input}) || strings.HasSuffix(st.FunctionRef.Name, functionName)
}

func isInput(u *unstructured.Unstructured) bool {
	return u.GroupVersionKind().Group == v1alpha1.Group && u.GetKind() == v1beta1.Kind
}

func holdsInput(o *files.Object) bool {
	return isInput(&o.Unstructured) || (o.GroupVersionKind().Group == "apiextensions.crossplane.io" && o.GetKind() == "Composition")
}

// findInput takes the Input from the composite's Composition among objects, or
// from an Input that stands alone.
func (s *State) findInput(path string, objects []*files.Object) error {
	chosen, err := s.chooseComposition(path, objects)
	if err != nil {
		return err
	}
	s.validated = append(s.validated, chosen)
	if isInput(&chosen.Unstructured) {
		s.Input = chosen.Object
		return nil
	}

	var spec compositionSpec
	if err := decodeStrict(chosen.Object["spec"], &spec); err != nil {
		return fmt.Errorf("%s: %s: spec: %w", chosen.Source, chosen, err)
	}
	var ours []step
	for _, st := range spec.Pipeline {
		if st.isOurs() {
			ours = append(ours, st)
			continue
		}
		s.Notes = append(s.Notes, fmt.Sprintf("step %q (%s) is not run; `crossplane composition render` runs every step", st.Step, st.FunctionRef.Name))
	}
	if len(ours) != 1 {
		return fmt.Errorf("%s: %s must have one step that calls %s or has its Input, but has %d", chosen.Source, chosen, functionName, len(ours))
	}
	s.Input = ours[0].Input
	return nil
}

func (s *State) chooseComposition(path string, objects []*files.Object) (*files.Object, error) {
	all := filter(objects, holdsInput)
	if len(all) == 0 {
		return nil, missingKind(path, "Composition", objects)
	}
	want := s.Composite.GetAPIVersion() + " " + s.Composite.GetKind()
	fitting := filter(all, func(o *files.Object) bool { return isInput(&o.Unstructured) || composes(o) == want })
	if len(fitting) == 0 {
		return nil, fmt.Errorf("%s: the compositeTypeRef of %s is %q, but the cluster is a %q", all[0].Source, all[0], composes(all[0]), want)
	}
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	name, _, _ := unstructured.NestedString(s.Composite.Object, "spec", "crossplane", "compositionRef", "name")
	for _, o := range fitting {
		if name != "" && o.GetName() == name {
			return o, nil
		}
	}
	return nil, fmt.Errorf("%s: holds %s; name one in the cluster's spec.crossplane.compositionRef", files.Name(path), describe(fitting))
}

func composes(composition *files.Object) string {
	apiVersion, _, _ := unstructured.NestedString(composition.Object, "spec", "compositeTypeRef", "apiVersion")
	kind, _, _ := unstructured.NestedString(composition.Object, "spec", "compositeTypeRef", "kind")
	return strings.TrimSpace(apiVersion + " " + kind)
}
