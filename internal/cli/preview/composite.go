package preview

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	kjson "sigs.k8s.io/json"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// isComposite looks at the spec as well as the kind, since a platform team may publish the API under
// a kind of its own.
func isComposite(o *files.Object) bool {
	spec, _ := o.Object["spec"].(map[string]any)
	return o.GetKind() == v1alpha1.Kind || spec["distribution"] != nil
}

// isOfAPlatform reports whether an object's API group is neither Kubernetes's nor Crossplane's.
func isOfAPlatform(o *files.Object) bool {
	group := o.GroupVersionKind().Group
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") && !strings.HasSuffix(group, ".crossplane.io")
}

func findComposite(path, name string, objects []*files.Object) (*files.Object, error) {
	found := filter(objects, isComposite)
	if len(found) == 0 && len(objects) == 1 && isOfAPlatform(objects[0]) {
		found = objects // It leaves the distribution to the Input.
	}
	if named := filter(found, func(o *files.Object) bool { return o.GetName() == name }); len(named) > 0 {
		found = named
	}
	switch {
	case len(found) == 0:
		return nil, missingKind(path, v1alpha1.Kind, objects)
	case len(found) > 1:
		return nil, fmt.Errorf("%s: holds %d clusters, %s; give one at a time", files.Name(path), len(found), describe(found))
	}
	return found[0], nil
}

// missingKind is the error for a file whose objects include none of the expected kind.
func missingKind(path, kind string, objects []*files.Object) error {
	if len(objects) == 0 {
		return fmt.Errorf("%s: is empty; expected a %s", files.Name(path), kind)
	}
	return fmt.Errorf("%s: expected a %s, but found only %s", files.Name(path), kind, describe(objects))
}

// prepareComposite makes the composite what Crossplane would send. Unless the
// cluster exists, its status and the metadata that an API server sets are dropped.
func prepareComposite(xr *files.Object, namespace string, exists bool) {
	if xr.GetNamespace() == "" {
		xr.SetNamespace(namespace)
	}
	unstructured.RemoveNestedField(xr.Object, "spec", "crossplane")
	// This annotation repeats the spec, which may hold a password.
	unstructured.RemoveNestedField(xr.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if !exists {
		delete(xr.Object, "status")
		xr.Object["metadata"] = manifest.Encode(&metav1.ObjectMeta{Name: xr.GetName(), Namespace: xr.GetNamespace(), Labels: xr.GetLabels(), Annotations: xr.GetAnnotations()})
	}
	if xr.GetLabels()[LabelComposite] == "" {
		xr.SetLabels(labels.Merge(xr.GetLabels(), labels.Set{LabelComposite: xr.GetName()}))
	}
	if xr.GetUID() == "" {
		// Crossplane's CLI derives the same UID, so either's output can be the other's observed resources.
		identity := strings.Join([]string{xr.GroupVersionKind().String(), xr.GetNamespace(), xr.GetName()}, "\x00")
		xr.SetUID(types.UID(uuid.NewSHA1(uuid.Nil, []byte(identity)).String()))
	}
}

// checkTypeAndMetadata checks what the API server would check outside the spec.
func checkTypeAndMetadata(xr *files.Object) error {
	for _, key := range sortedKeys(xr.Object) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status"}, key) {
			return fmt.Errorf("unknown field %q at the top level; if it belongs under spec or metadata, indent it", key)
		}
	}
	gvk := xr.GroupVersionKind()
	if gvk.Group == "" || (gvk.Group == v1alpha1.Group && (gvk.Version != v1alpha1.Version || gvk.Kind != v1alpha1.Kind)) {
		return fmt.Errorf("there is no kind %s in %s; write apiVersion: %s/%s and kind: %s",
			xr.GetKind(), xr.GetAPIVersion(), v1alpha1.Group, v1alpha1.Version, v1alpha1.Kind)
	}
	var meta metav1.ObjectMeta
	if err := decodeStrict(xr.Object["metadata"], &meta); err != nil {
		return fmt.Errorf("metadata: %w", err)
	}
	if meta.Name == "" {
		return errors.New("metadata.name is required")
	}
	if problems := validation.IsDNS1123Subdomain(meta.Name); len(problems) > 0 {
		return fmt.Errorf("metadata.name: %q is not a legal name: %s", meta.Name, problems[0])
	}
	if problems := validation.IsDNS1123Label(meta.Namespace); meta.Namespace != "" && len(problems) > 0 {
		return fmt.Errorf("metadata.namespace: %q is not a legal name: %s", meta.Namespace, problems[0])
	}
	return nil
}

// decodeStrict decodes value into a struct, and refuses any field that the struct does not have.
func decodeStrict(value, into any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	unknown, err := kjson.UnmarshalStrict(data, into, kjson.DisallowUnknownFields)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Type.String() == "string" && (mismatch.Value == "number" || mismatch.Value == "bool") {
			return fmt.Errorf("%s has a %s where text is needed; put quotes around it", mismatch.Field, mismatch.Value)
		}
		return errors.New(strings.TrimSpace(fmt.Sprintf("%s cannot be of type %s", mismatch.Field, mismatch.Value)))
	}
	return errors.Join(append(unknown, err)...)
}

func filter(objects []*files.Object, keep func(*files.Object) bool) []*files.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *files.Object) bool { return !keep(o) })
}

// describe names the first few objects.
func describe(objects []*files.Object) string {
	const few = 3
	var names []string
	for _, o := range objects[:min(few, len(objects))] {
		names = append(names, o.String())
	}
	if len(objects) > few {
		names = append(names, fmt.Sprintf("%d more", len(objects)-few))
	}
	return strings.Join(names, " and ")
}
