package delivery

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// No Object may delete what it made: it would hang when the guest is gone. The
// control plane's helper removes what was turned off instead.

// LabelGeneration is on every object that an add-on has in the guest. The helper
// learns of a new object later than the provider creates it, and by this label
// tells it from an old one.
const LabelGeneration = cluster.Prefix + "generation"

// addonKinds are the kinds among which the helper looks for objects to delete. Namespaces
// are not among them, because a tenant may keep objects in an add-on's namespace.
var addonKinds = strings.Fields("daemonsets deployments services configmaps secrets rolebindings roles clusterrolebindings clusterroles serviceaccounts")

// Inventory labels the objects that add-ons have in the guest. It returns their
// list for the helper, and what is to be recorded of them.
// The list is nil if there never were any.
func Inventory(addons []workload.Set, recorded record.Guest) (*protocol.Addons, record.Guest) {
	var objects []workload.Object
	var names []string
	kept := strings.Fields(recorded.GuestNamespaces)
	for _, addon := range addons {
		for _, object := range addon.All() {
			switch {
			case !sharedNamespace(object):
				objects = append(objects, object)
				names = append(names, workload.Typed(object).Kind+"/"+object.GetName()+"/"+object.GetNamespace())
			case addon.Delivery == v1alpha1.DeliveryBundle && !slices.Contains(kept, object.GetName()):
				kept = append(kept, object.GetName())
			}
		}
	}
	guest := recorded
	guest.GuestNamespaces = strings.Join(kept, " ")
	if len(objects) == 0 && guest.GuestGeneration == 0 {
		return nil, guest
	}
	if hash := cluster.Hash(names...); hash != guest.GuestObjects {
		guest.GuestObjects = hash
		guest.GuestGeneration++
	}

	generation := strconv.Itoa(int(guest.GuestGeneration))
	for _, object := range objects {
		object.SetLabels(cluster.With(object.GetLabels(), map[string]string{LabelGeneration: generation}))
	}
	return &protocol.Addons{Label: LabelGeneration, Oldest: guest.GuestOldest, Generation: guest.GuestGeneration, Kinds: addonKinds, Objects: names}, guest
}

// Bundled returns the stack of the add-ons with Bundle delivery. A namespace that
// may hold the tenant's work stays in it for good, as leaving would delete it.
func Bundled(addons []workload.Set, guest record.Guest) Stack {
	var objects []workload.Object
	for _, addon := range addons {
		if addon.Delivery == v1alpha1.DeliveryBundle {
			objects = append(objects, slices.DeleteFunc(addon.All(), sharedNamespace)...)
		}
	}
	stack := NewStack()
	for name := range strings.FieldsSeq(guest.GuestNamespaces) {
		if !slices.ContainsFunc(objects, func(o workload.Object) bool { return o.GetNamespace() == "" && o.GetName() == name }) {
			stack = stack.With(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		}
	}
	return stack.With(objects...)
}
