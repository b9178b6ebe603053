package files

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
)

// aliasBudget is how many bytes YAML aliases may add to a file. It is the size of the largest
// response that Crossplane accepts.
const aliasBudget = 4 << 20

// Parse returns the objects in the content of the named file. A List or an array is replaced by its
// items.
func Parse(name string, data []byte) ([]*Object, error) {
	var objects []*Object
	// UTF-16 grows by up to a half when it is decoded.
	for document, err := range decode.Documents(data, len(data)*3/2+aliasBudget) {
		if errors.Is(err, decode.ErrTooLarge) {
			return nil, fmt.Errorf("%s: aliases expand to more than %d MiB, or an anchor contains itself", name, aliasBudget>>20)
		}
		var found []map[string]any
		if err == nil {
			found, err = objectsIn(document)
		}
		line := document.Line
		if fault, ok := errors.AsType[*decode.SyntaxError](err); ok {
			line = fault.Line
		}
		source := fmt.Sprintf("%s:%d", name, line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		for _, fields := range found {
			objects = append(objects, &Object{Unstructured: unstructured.Unstructured{Object: fields}, Source: source, document: document})
		}
	}
	return objects, nil
}

func objectsIn(document decode.Document) ([]map[string]any, error) {
	if err := checkKeys(document); err != nil {
		return nil, err
	}
	var value any
	repeated, err := kjson.UnmarshalStrict(document.JSON, &value, kjson.DisallowDuplicateFields)
	if err != nil {
		return nil, err
	}
	if len(repeated) > 0 {
		return nil, fmt.Errorf("%w; keep one", repeated[0])
	}

	root, _ := value.(map[string]any)
	if items, isArray := value.([]any); isArray {
		root = map[string]any{"kind": "List", "items": items}
	}
	objects := decode.OpenLists(root)
	for i, fields := range objects {
		err := checkType(fields)
		if err != nil && root["items"] != nil {
			err = fmt.Errorf("item %d: %w", i+1, err)
		}
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func checkType(fields map[string]any) error {
	switch u := (unstructured.Unstructured{Object: fields}); {
	case fields == nil:
		return errors.New("expected a Kubernetes object, with apiVersion and kind, but found a single value")
	case u.GetAPIVersion() == "":
		return errors.New("the object has no apiVersion")
	case u.GetKind() == "":
		return errors.New("the object has no kind")
	}
	return nil
}
