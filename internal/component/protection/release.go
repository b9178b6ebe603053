package protection

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// annotationReleased tells the policy in deploy/rbac/data-protection.yaml that the function is
// dropping a resource on purpose. The policy denies Crossplane's deletion of a resource without it,
// because a faulty Composition also leaves resources out of the desired state.
const annotationReleased = cluster.Prefix + "released"

// ReleaseBeforeDropping keeps a resource that is no longer wanted in the desired state, with
// annotationReleased, until the annotation has been observed on it. It removes the annotation from a
// resource that is wanted again. It reports whether any resource is being released, in which case the
// next call drops that resource.
func ReleaseBeforeDropping(host *observed.Host, desired map[string]component.Resource) (releasing bool) {
	for key, stored := range host.AllComposed("") {
		resource, wanted := desired[key]
		switch released := stored.Annotations[annotationReleased] == "true"; {
		case wanted && released:
			unstructured.RemoveNestedField(resource.Object, "metadata", "annotations", annotationReleased)
		case !wanted && !released && host.Controls(stored) && !stored.Terminating():
			desired[key], releasing = component.Resource{Object: stored.Unchanged(), Ready: true}, true
			manifest.Annotate(metadataOf(desired[key]), annotationReleased, "true")
		}
	}
	keepRolesOfBindings(host, desired)
	return releasing
}

// keepRolesOfBindings gives an empty Role to each RoleBinding that is still being released, if its own
// Role is gone or about to go. The API server refuses any change to a binding that has no Role, and
// that refusal would end every reconcile.
func keepRolesOfBindings(host *observed.Host, desired map[string]component.Resource) {
	for key, binding := range host.AllComposed("RoleBinding") {
		roleKey := host.Ref(&rbacv1.Role{}, binding.Labels[cluster.LabelRole]).Key()
		resource, kept := desired[key]
		if _, hasRole := desired[roleKey]; kept && !hasRole && metadataOf(resource).GetAnnotations()[annotationReleased] == "true" {
			desired[roleKey] = component.Resource{Ready: true, Object: manifest.EncodeObject(&rbacv1.Role{ObjectMeta: metav1.ObjectMeta{
				Name: binding.Name, Namespace: binding.Namespace, Labels: binding.Labels, Annotations: map[string]string{annotationReleased: "true"},
			}})}
		}
	}
}
