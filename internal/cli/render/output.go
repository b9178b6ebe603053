package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	xpresource "github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
)

// A condition omits lastTransitionTime, which would differ between runs.
type condition struct {
	Type    string                 `json:"type"`
	Status  metav1.ConditionStatus `json:"status"`
	Reason  string                 `json:"reason"`
	Message string                 `json:"message,omitempty"`
}

// compositeFrom returns the composite's identity and new status. It leaves out the spec, which the
// user has already and which may hold a password.
func compositeFrom(s *preview.State, rsp *fnv1.RunFunctionResponse) *unstructured.Unstructured {
	status := rsp.GetDesired().GetComposite().GetResource().GetFields()["status"].GetStructValue().AsMap()
	var conditions []condition
	for _, c := range rsp.GetConditions() {
		conditions = append(conditions, condition{Type: c.GetType(), Status: cmp.Or(conditionStatuses[c.GetStatus()], metav1.ConditionUnknown), Reason: c.GetReason(), Message: c.GetMessage()})
	}
	status["conditions"] = append(conditions, readiness(rsp.GetDesired()))

	xr := &unstructured.Unstructured{Object: map[string]any{"status": status}}
	xr.SetGroupVersionKind(s.Composite.GroupVersionKind())
	xr.SetNamespace(s.Composite.GetNamespace())
	xr.SetName(s.Composite.GetName())
	return xr
}

var conditionStatuses = map[fnv1.Status]metav1.ConditionStatus{
	fnv1.Status_STATUS_CONDITION_TRUE:  metav1.ConditionTrue,
	fnv1.Status_STATUS_CONDITION_FALSE: metav1.ConditionFalse,
}

// readiness is the Ready condition that Crossplane would set.
func readiness(desired *fnv1.State) condition {
	var unready []string
	for key, r := range desired.GetResources() {
		if r.GetReady() != fnv1.Ready_READY_TRUE {
			unready = append(unready, key)
		}
	}
	ready := condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Creating"}
	switch verdict := desired.GetComposite().GetReady(); {
	case verdict == fnv1.Ready_READY_FALSE:
	case verdict == fnv1.Ready_READY_TRUE || len(unready) == 0:
		ready.Status, ready.Reason = metav1.ConditionTrue, "Available"
	default:
		ready.Message = "Unready resources: " + xpresource.StableNAndSomeMore(xpresource.DefaultFirstN, unready)
	}
	return ready
}

// composedFrom returns the composed resources, in the order of their keys, as
// Crossplane would apply them.
func composedFrom(s *preview.State, rsp *fnv1.RunFunctionResponse) []*unstructured.Unstructured {
	owner := metav1.NewControllerRef(s.Composite, s.Composite.GroupVersionKind())
	desired := rsp.GetDesired().GetResources()
	var composed []*unstructured.Unstructured
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		u := &unstructured.Unstructured{Object: desired[key].GetResource().AsMap()}
		if observed := s.Observed[key]; observed != nil {
			u.SetName(observed.GetName())
		}
		u.SetNamespace(s.Composite.GetNamespace())
		u.SetAnnotations(labels.Merge(u.GetAnnotations(), labels.Set{preview.AnnotationResourceName: key}))
		u.SetLabels(labels.Merge(u.GetLabels(), labels.Set{preview.LabelComposite: s.Composite.GetLabels()[preview.LabelComposite]}))
		u.SetOwnerReferences(append(u.GetOwnerReferences(), *owner))
		composed = append(composed, u)
	}
	return composed
}

func encodeYAML(objects []map[string]any) ([]byte, error) {
	var out []byte
	for _, object := range objects {
		document, err := yaml.Marshal(object)
		if err != nil {
			return nil, fmt.Errorf("cannot encode YAML: %w", err)
		}
		out = append(append(out, "---\n"...), document...)
	}
	return out, nil
}

func encodeJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("cannot encode JSON: %w", err)
	}
	return out.Bytes(), nil
}
