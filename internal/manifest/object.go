// Package manifest works on any typed Kubernetes object. It finds the object's kind and pod
// template, annotates the object, and encodes it for Crossplane.
package manifest

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// An Object is a typed Kubernetes object. Builders leave the kind of a built-in one unset.
type Object = metav1.Object

// scheme knows the built-in kinds that the function composes or reads. client-go's own
// scheme would register every API group at each start of the function.
var scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(admissionv1.AddToScheme, apiextensionsv1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme,
		corev1.AddToScheme, networkingv1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme, storagev1.AddToScheme)
	utilruntime.Must(groups.AddToScheme(scheme))
	return scheme
}()

// KindOf returns the kind of a built-in object, or the kind that a custom resource states.
func KindOf(object Object) schema.GroupVersionKind {
	if kind := object.(schema.ObjectKind).GroupVersionKind(); !kind.Empty() {
		return kind
	}
	kinds, _, err := scheme.ObjectKinds(object.(runtime.Object))
	utilruntime.Must(err) // The builder of a new kind must add its group to the scheme.
	return kinds[0]
}

// Describe names an object in a message.
func Describe(object Object) string { return KindOf(object).Kind + " " + object.GetName() }

// Copy returns a deep copy of a built-in object.
func Copy(object Object) Object { return object.(runtime.Object).DeepCopyObject().(Object) }

// PodTemplate returns the pod template of a workload, or nil for another kind of object.
func PodTemplate(object Object) *corev1.PodTemplateSpec {
	switch o := object.(type) {
	case *appsv1.StatefulSet:
		return &o.Spec.Template
	case *appsv1.Deployment:
		return &o.Spec.Template
	case *appsv1.DaemonSet:
		return &o.Spec.Template
	case *batchv1.Job:
		return &o.Spec.Template
	case *batchv1.CronJob:
		return &o.Spec.JobTemplate.Spec.Template
	}
	return nil
}

// Replicas points to the replicas of a StatefulSet or a Deployment, and is otherwise nil.
func Replicas(object Object) *int32 {
	switch o := object.(type) {
	case *appsv1.StatefulSet:
		return o.Spec.Replicas
	case *appsv1.Deployment:
		return o.Spec.Replicas
	}
	return nil
}

// Annotate sets one annotation. It replaces the map, which other objects may share.
func Annotate(object Object, key, value string) {
	object.SetAnnotations(With(object.GetAnnotations(), map[string]string{key: value}))
}

// With returns a copy of some labels or annotations, with more entries. It returns nil
// if there are none.
func With(base, more map[string]string) map[string]string {
	if len(base)+len(more) == 0 {
		return nil
	}
	return labels.Merge(base, more)
}
