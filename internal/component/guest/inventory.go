package guest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// provider-kubernetes must not delete the objects that it creates, because its finalizer would hang once the
// guest is gone. So the control plane's helper removes the objects of an add-on that is turned off.

// labelGeneration is on every object that an add-on has in the guest. The provider may create a new
// object before the helper's config lists it, and this label keeps the helper from pruning it.
const labelGeneration = cluster.Prefix + "generation"

// addonKinds are the kinds among which the helper looks for objects to delete. Namespaces
// are not among them, because a tenant may keep objects in an add-on's namespace.
var addonKinds = strings.Fields("daemonsets deployments services configmaps secrets rolebindings roles clusterrolebindings clusterroles serviceaccounts")

// An inventory is what the record says of the add-ons' objects in the guest.
type inventory struct {
	// Generation counts the changes to the set of objects, whose hash is Objects.
	Generation int32  `json:"guestGeneration,string"`
	Objects    string `json:"guestObjects"`

	// Oldest is the first generation after a restore. Objects of earlier ones are never removed.
	Oldest int32 `json:"guestOldest,string"`

	// Namespaces may hold the tenant's objects, so they stay in the bundle after their add-on is turned off.
	Namespaces string `json:"guestNamespaces"`
}

// inherit starts a new generation for a restored cluster, so that the snapshot's objects are not pruned.
func inherit(snapshot state.Record) state.Record {
	restored := state.Read[inventory](snapshot)
	if restored.Objects, restored.Oldest = "", 0; restored.Generation > 0 {
		restored.Oldest = restored.Generation + 1
	}
	return state.Of(restored)
}

// label puts labelGeneration on the add-ons' objects. It returns their list for the helper,
// which is nil if there have never been any, and the next inventory.
func label(addons []component.Result, next inventory) (*protocol.Addons, inventory) {
	var objects []manifest.Object
	var names []string
	shared := strings.Fields(next.Namespaces)
	for _, result := range addons {
		for _, object := range result.All() {
			switch {
			case !addon.IsSharedNamespace(object):
				objects = append(objects, object)
				names = append(names, manifest.KindOf(object).Kind+"/"+object.GetName()+"/"+object.GetNamespace())
			case result.Delivery == v1alpha1.DeliveryBundle && !slices.Contains(shared, object.GetName()):
				shared = append(shared, object.GetName())
			}
		}
	}
	if next.Namespaces = strings.Join(shared, " "); len(objects) == 0 && next.Generation == 0 {
		return nil, next
	}

	if hash := cluster.Hash(names...); hash != next.Objects {
		next.Objects, next.Generation = hash, next.Generation+1
	}
	for _, object := range objects {
		object.SetLabels(manifest.With(object.GetLabels(), map[string]string{labelGeneration: strconv.Itoa(int(next.Generation))}))
	}
	return &protocol.Addons{Label: labelGeneration, Oldest: next.Oldest, Generation: next.Generation, Kinds: addonKinds, Objects: names}, next
}
