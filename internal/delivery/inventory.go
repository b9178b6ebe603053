package delivery

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// No Object may delete what it made: it would hang when the guest is gone. The
// control plane's sidecar removes what was turned off instead.
const (
	// LabelGeneration is on every object that an add-on has in the guest. The
	// sidecar learns of a new object later than the provider creates it, and by
	// this label tells it from an old one.
	LabelGeneration = cluster.Prefix + "generation"

	// AddonKinds are the kinds among which the sidecar looks, in the order of removal.
	AddonKinds = "daemonsets,deployments,services,configmaps,secrets,rolebindings,roles,clusterrolebindings,clusterroles,serviceaccounts,namespaces"
)

// All returns an add-on's objects, workloads last.
func (a *Addon) All() []workload.Object {
	all := slices.Clone(a.Objects)
	for _, w := range a.Workloads {
		all = append(all, w.Object)
	}
	return all
}

// Inventory labels the objects that add-ons have in the guest, and returns their
// list for the sidecar, under its generation. It is empty if there never were any.
func Inventory(addons []*Addon, state *cluster.State) []byte {
	var objects []workload.Object
	var names []string
	for _, addon := range addons {
		for _, object := range addon.All() {
			if !addon.Site.OnHost() && !sharedNamespace(object) {
				objects = append(objects, object)
				names = append(names, workload.Typed(object).Kind+"/"+object.GetName()+"/"+object.GetNamespace())
			}
		}
	}
	if len(objects) == 0 && state.GuestGeneration == 0 {
		return nil
	}
	if hash := cluster.Hash(names...); hash != state.GuestObjects {
		state.GuestObjects = hash
		state.GuestGeneration++
	}

	generation := strconv.Itoa(int(state.GuestGeneration))
	for _, object := range objects {
		object.SetLabels(cluster.With(object.GetLabels(), map[string]string{LabelGeneration: generation}))
	}
	return []byte(generation + "\n" + strings.Join(names, "\n") + "\n")
}

// maxBundled is what the bundle Secret's 1 MiB leaves beside the manifests, the
// tokens and the lists. The host would refuse a larger one, and no token be renewed.
const maxBundled = corev1.MaxSecretSize - cluster.MaxManifestBytes - 32<<10

// Bundled returns the stack of the add-ons with Bundle delivery. A namespace that
// may hold the tenant's work stays in it for good, as leaving would delete it.
func Bundled(addons []*Addon, k *cluster.Check) Stack {
	var objects []workload.Object
	kept := strings.Fields(k.State.GuestNamespaces)
	for _, addon := range addons {
		if addon.Site.Delivery != v1alpha1.DeliveryBundle {
			continue
		}
		for _, object := range addon.All() {
			if !sharedNamespace(object) {
				objects = append(objects, object)
			} else if !slices.Contains(kept, object.GetName()) {
				kept = append(kept, object.GetName())
			}
		}
	}
	k.State.GuestNamespaces = strings.Join(kept, " ")

	stack := NewStack()
	for _, name := range kept {
		if !slices.ContainsFunc(objects, func(o workload.Object) bool { return o.GetNamespace() == "" && o.GetName() == name }) {
			stack = stack.With(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		}
	}
	if stack = stack.With(objects...); len(stack) > maxBundled {
		k.Forbid(cluster.Spec.Child("addons"), "those with Bundle delivery take %d KiB, and the limit is %d KiB; use Provider delivery", len(stack)>>10, maxBundled>>10)
	}
	return stack
}
