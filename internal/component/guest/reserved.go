package guest

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// An identity names an object in the guest, in any version of its API.
type identity struct {
	schema.GroupKind
	namespace, name string
}

func identityOf(manifest tree.Map) identity {
	kind := schema.FromAPIVersionAndKind(tree.Text(manifest, "apiVersion"), tree.Text(manifest, "kind"))
	return identity{kind.GroupKind(), tree.Text(manifest, "metadata.namespace"), tree.Text(manifest, "metadata.name")}
}

// covers reports whether applying other may change this object. The guest ignores the namespace
// of a cluster-scoped object, and any kind that is not in namespacedKinds may be cluster-scoped.
func (i identity) covers(other identity) bool {
	anywhere := i.namespace == "" && !slices.Contains(namespacedKinds, i.Kind)
	return i.GroupKind == other.GroupKind && i.name == other.name &&
		(anywhere || cmp.Or(i.namespace, metav1.NamespaceDefault) == cmp.Or(other.namespace, metav1.NamespaceDefault))
}

// reservedBy lists the objects in the guest that the platform enforces.
func reservedBy(in component.Input, addons []component.Result) []identity {
	c := in.Cluster
	var reserved []identity
	for _, manifest := range in.Spec.EnforcedManifests {
		reserved = append(reserved, identityOf(manifest))
	}
	enforced := func(w component.Workload) bool {
		return slices.ContainsFunc(w.Settings, func(path *field.Path) bool { return cluster.ValueAt(c.Platform.Enforced, path.String()) != nil })
	}
	for _, result := range addons {
		if !slices.ContainsFunc(result.Workloads, enforced) {
			continue
		}
		for _, object := range slices.DeleteFunc(result.All(), addon.IsSharedNamespace) {
			reserved = append(reserved, identity{manifest.KindOf(object).GroupKind(), object.GetNamespace(), object.GetName()})
		}
	}
	return reserved
}

// adminBinding is reserved in every cluster: a copy from an export would keep a revoked kubeconfig working.
var adminBinding = identity{GroupKind: schema.GroupKind{Group: rbacv1.GroupName, Kind: "ClusterRoleBinding"}, name: cluster.AdminBinding}

// isCompanions is true of the names of companions' roles and bindings. They are all reserved, since a copy
// from an export would keep the rights of a companion that has been removed.
func (i identity) isCompanions() bool {
	return i.Group == rbacv1.GroupName && strings.HasPrefix(i.name, cluster.CompanionPrefix)
}

// A filter drops the tenant's manifests that would replace reserved objects.
type filter struct {
	reserved []identity
	dropped  []string
}

func (f *filter) admits(manifest tree.Map) bool {
	given := identityOf(manifest)
	if adminBinding.covers(given) || given.isCompanions() || slices.ContainsFunc(f.reserved, func(object identity) bool { return object.covers(given) }) {
		f.dropped = append(f.dropped, given.Kind+" "+given.name)
		return false
	}
	return true
}

func (f *filter) warning(source string) string {
	if len(f.dropped) == 0 {
		return ""
	}
	return source + " has objects that the function needs or the platform enforces, whose own are applied instead: " + validate.JoinNames(f.dropped)
}
