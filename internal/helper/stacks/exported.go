package stacks

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// removeExported removes what `kubectl get -o yaml` or a console writes, and what belongs to the cluster
// that the object came from.
func removeExported(object *unstructured.Unstructured) {
	// Only an export has these. Its owners are not in the guest, whose garbage collector would delete it,
	// and the guest's controllers keep counts of their own in the annotations.
	if object.GetUID() != "" || object.GetResourceVersion() != "" {
		object.SetOwnerReferences(nil)
		for _, key := range []string{"deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation"} {
			unstructured.RemoveNestedField(object.Object, "metadata", "annotations", key)
		}
	}
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "managedFields", "selfLink"} {
		unstructured.RemoveNestedField(object.Object, "metadata", field)
	}

	// The guest selects a Job's pods by the Job's UID, and refuses a selector or labels with another.
	if manual, _, _ := unstructured.NestedBool(object.Object, "spec", "manualSelector"); object.GroupVersionKind().GroupKind() == kindJob && !manual {
		for _, label := range []string{"controller-uid", "batch.kubernetes.io/controller-uid"} {
			unstructured.RemoveNestedField(object.Object, "metadata", "labels", label)
			unstructured.RemoveNestedField(object.Object, "spec", "selector", "matchLabels", label)
			unstructured.RemoveNestedField(object.Object, "spec", "template", "metadata", "labels", label)
		}
		// An empty selector would replace the guest's own in every later apply.
		if labels, found, _ := unstructured.NestedMap(object.Object, "spec", "selector", "matchLabels"); found && len(labels) == 0 {
			unstructured.RemoveNestedField(object.Object, "spec", "selector")
		}
	}
}
