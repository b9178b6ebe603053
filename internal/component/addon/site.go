// Package addon has what the add-ons share. Each add-on is a component in a folder below this one.
package addon

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Site is where an add-on runs. It hides from a builder what differs between
// the guest and the host: names, the namespace and cluster-wide RBAC.
type Site struct {
	Delivery  v1alpha1.Delivery
	Namespace string

	c *cluster.Cluster
}

// NewSite checks the delivery and the node selector of the add-on at path, and returns where it runs.
func NewSite(c *cluster.Cluster, v *validate.Validator, path *field.Path, delivery v1alpha1.Delivery, guestNamespace string, nodeSelector map[string]string) Site {
	delivery = validate.OneOf(v, path.Child("delivery"), delivery, v1alpha1.DeliveryProvider, v1alpha1.DeliveryBundle, v1alpha1.DeliveryHost)
	v.Selector(path.Child("nodeSelector"), nodeSelector)
	if delivery != v1alpha1.DeliveryHost {
		return Site{Delivery: delivery, Namespace: guestNamespace, c: c}
	}
	if !c.Platform.Policy.AllowHostAddons {
		v.Forbid(path.Child("delivery"), "a Host add-on acts on the host's nodes, and this Composition does not allow that; use Provider or Bundle, or ask the platform team to set policy.allowHostAddons in the function's Input")
	}
	if len(nodeSelector) == 0 {
		v.Require(path.Child("nodeSelector"), "Host delivery needs the labels of the host nodes that are set aside for this cluster")
	}
	return Site{Delivery: delivery, Namespace: c.Namespace, c: c}
}

// OnHost reports whether the add-on runs on the host.
func (s Site) OnHost() bool { return s.Delivery == v1alpha1.DeliveryHost }

// Meta returns the metadata of one of the add-on's objects. In the guest the name is the role
// alone, because no other cluster's objects are there.
func (s Site) Meta(component, role string) metav1.ObjectMeta {
	meta := s.c.Meta(component, role)
	if !s.OnHost() {
		meta.Name, meta.Namespace = role, s.Namespace
	}
	return meta
}

// Namespaces returns the add-on's Namespace in the guest, or nothing on the host and for a built-in one. A
// namespace that is named after the component belongs to the add-on, and enforces the given Pod Security
// level. Any other namespace may hold the tenant's workloads, so it is never restricted or deleted.
func (s Site) Namespaces(component string, level api.Level) []manifest.Object {
	builtIn := []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease}
	if s.OnHost() || slices.Contains(builtIn, s.Namespace) {
		return nil
	}
	meta := s.Meta(component, component)
	meta.Name, meta.Namespace = s.Namespace, ""
	if s.Namespace == component {
		meta.Labels[api.EnforceLevelLabel] = string(level)
	}
	return []manifest.Object{&corev1.Namespace{ObjectMeta: meta}}
}

// IsSharedNamespace reports whether an object is a namespace that may hold the tenant's workloads too.
func IsSharedNamespace(object manifest.Object) bool {
	_, is := object.(*corev1.Namespace)
	return is && object.GetName() != object.GetLabels()[cluster.LabelComponent]
}

// Account returns a ServiceAccount, and in the guest the RBAC that gives it cluster-wide rules. A namespaced
// composite cannot grant those on the host, so there the platform team binds the ClusterRole of the same
// name in deploy/rbac.
func (s Site) Account(meta metav1.ObjectMeta, rules ...rbacv1.PolicyRule) []manifest.Object {
	account := &corev1.ServiceAccount{ObjectMeta: meta}
	if s.OnHost() {
		return []manifest.Object{account}
	}
	subject := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: meta.Name, Namespace: meta.Namespace}
	return append([]manifest.Object{account}, ClusterGrant(meta, subject, rules...)...)
}

// ClusterGrant builds a ClusterRole for the guest, and binds a subject to it.
func ClusterGrant(meta metav1.ObjectMeta, subject rbacv1.Subject, rules ...rbacv1.PolicyRule) []manifest.Object {
	meta.Name, meta.Namespace = cluster.ManagedBy+":"+meta.Labels[cluster.LabelRole], ""
	return []manifest.Object{
		&rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: meta,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: meta.Name},
			Subjects:   []rbacv1.Subject{subject},
		},
	}
}
