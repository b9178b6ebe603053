package stacks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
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

// listAddons adds the objects that provider-kubernetes applies to the add-ons' stack. An object
// thus stays in the stack when its add-on's delivery changes.
//
// It also finds add-on objects that may be missing from the inventory. The provider can create an
// object, and its add-on can be turned off again, before any replica has seen the bundle that lists
// it.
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
	for _, kind := range addons.Kinds {
		if err := p.findEarlier(ctx, s, resources, kind); err != nil {
			s.failures = append(s.failures, fmt.Sprintf("the %s of earlier add-ons cannot be listed: %s", kind, quote.Text(err.Error())))
		}
	}
	return nil
}

// findEarlier finds the objects of one kind that have the label of an earlier generation.
func (p *pass) findEarlier(ctx context.Context, s *stack, resources []kube.Resource, kind string) error {
	i := slices.IndexFunc(resources, func(r kube.Resource) bool { return r.Resource == kind })
	if i < 0 {
		return errors.New("the guest does not serve them")
	}
	addons := p.bundle.Addons
	selector := fmt.Sprintf("%s<%d", addons.Label, addons.Generation)
	if addons.Oldest > 0 {
		selector += fmt.Sprintf(",%s>%d", addons.Label, addons.Oldest-1)
	}
	list, err := p.client.In(resources[i], metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return err
	}
	for _, live := range list.Items {
		// An object that a stack lists, or that is not to be pruned, would enter and leave the
		// inventory on every pass.
		object := idIn(resources[i], live.GetNamespace(), live.GetName())
		if p.wanted[object] == nil && live.GetDeletionTimestamp() == nil && cmp.Or(live.GetAnnotations()[protocol.AnnotationPrune], "true") == "true" {
			s.found = append(s.found, object)
		}
	}
	return nil
}

func idIn(resource kube.Resource, namespace, name string) id {
	return id{schema.GroupKind{Group: resource.Group, Kind: resource.Kind}, cmp.Or(namespace, metav1.NamespaceDefault), name}
}

// owns reports whether the helper may delete an object of a stack. An object without our labels has
// been recreated or adopted by someone else.
func (p *pass) owns(stack string, live *unstructured.Unstructured) bool {
	labels := live.GetLabels()
	if addons := p.bundle.Addons; addons != nil && (stack == protocol.StackAddons || stack == retainedEntry) {
		if generation, err := strconv.ParseInt(labels[addons.Label], 10, 32); err == nil {
			// provider-kubernetes may apply a new generation before this replica's bundle has it.
			return stack == retainedEntry || int32(generation) < addons.Generation
		}
	}
	return labels[LabelApplied] != ""
}
