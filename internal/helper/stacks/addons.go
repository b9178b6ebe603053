package stacks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// addonGroups have every kind that an add-on puts into the guest.
var addonGroups = []schema.GroupVersion{
	{Version: "v1"},
	{Group: "apps", Version: "v1"},
	{Group: "rbac.authorization.k8s.io", Version: "v1"},
	{Group: "batch", Version: "v1"},
	{Group: "policy", Version: "v1"},
	{Group: "networking.k8s.io", Version: "v1"},
}

// listAddons makes the add-ons' stack list the objects that provider-kubernetes applies
// too. An object thus stays in the stack when its add-on's delivery changes.
func (p *pass) listAddons(ctx context.Context) error {
	addons, i := p.bundle.Addons, slices.IndexFunc(p.stacks, func(s *stack) bool { return s.Name == protocol.StackAddons })
	if addons == nil || i < 0 {
		return nil
	}
	s := p.stacks[i]
	var resources []kube.Resource
	for _, group := range addonGroups {
		served, err := p.client.Resources(ctx, group)
		if err != nil {
			return fmt.Errorf("cannot look up the kinds of the add-ons: %w", err)
		}
		resources = append(resources, served...)
	}
	for _, object := range addons.Objects {
		kind, names, _ := strings.Cut(object, "/")
		name, namespace, _ := strings.Cut(names, "/")
		if i := slices.IndexFunc(resources, func(r kube.Resource) bool { return r.Kind == kind }); i >= 0 {
			s.lists[idIn(resources[i], namespace, name)] = true
		}
	}
	return nil
}

func idIn(resource kube.Resource, namespace, name string) id {
	return id{schema.GroupKind{Group: resource.Group, Kind: resource.Kind}, cmp.Or(namespace, metav1.NamespaceDefault), name}
}

// owns reports whether an object of a stack is ours to delete. One without our labels has
// been made anew by someone else, or taken for their own.
func (p *pass) owns(stack string, live *unstructured.Unstructured) bool {
	labels := live.GetLabels()
	if addons := p.bundle.Addons; addons != nil && (stack == protocol.StackAddons || stack == retainedEntry) {
		if generation, err := strconv.ParseInt(labels[addons.Label], 10, 32); err == nil {
			// provider-kubernetes applies a new generation before this replica hears of it.
			return stack == retainedEntry || int32(generation) < addons.Generation
		}
	}
	return labels[LabelApplied] != ""
}
