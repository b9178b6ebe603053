// Package cleanup corrects in the guest what no manifest can: the objects of
// add-ons that were turned off, and the port of the API's Endpoints. Of ours it
// imports protocol and kube.
package cleanup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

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

// Addons removes the objects of add-ons that were turned off. Those of a generation
// that this pod has not heard of yet are left alone.
func Addons(ctx context.Context, client *kube.Client, addons *protocol.Addons) error {
	if addons == nil {
		return nil
	}
	resources := map[string]kube.Resource{}
	for _, group := range addonGroups {
		served, err := client.Resources(ctx, group)
		if err != nil {
			return err
		}
		for _, resource := range served {
			resources[resource.Resource] = resource
		}
	}

	selector := fmt.Sprintf("%s<%d", addons.Label, addons.Generation)
	if addons.Oldest > 0 {
		selector += fmt.Sprintf(",%s>%d", addons.Label, addons.Oldest-1)
	}
	var problems []error
	for _, kind := range addons.Kinds {
		if resource, served := resources[kind]; served {
			problems = append(problems, removeOthers(ctx, client, resource, selector, addons.Objects))
		} else {
			problems = append(problems, fmt.Errorf("the kind %s is not known", kind))
		}
	}
	return errors.Join(problems...)
}

func removeOthers(ctx context.Context, client *kube.Client, resource kube.Resource, selector string, wanted []string) error {
	list, err := client.In(resource, metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return err
	}
	var problems []error
	for _, object := range list.Items {
		name := resource.Kind + "/" + object.GetName() + "/" + object.GetNamespace()
		if slices.Contains(wanted, name) || object.GetDeletionTimestamp() != nil {
			continue
		}
		// An object that has changed since may belong to a later generation.
		err := client.In(resource, object.GetNamespace()).Delete(ctx, object.GetName(), metav1.DeleteOptions{
			Preconditions: &metav1.Preconditions{ResourceVersion: new(object.GetResourceVersion())},
		})
		if err == nil {
			slog.Info("Removed an add-on's " + name)
		} else if !apierrors.IsNotFound(err) {
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}

// Endpoints sets the port of the Endpoints `kubernetes`. k0s rewrites them when the
// address changes, but not the port alone.
func Endpoints(ctx context.Context, client *kube.Client, port int32) error {
	if port == 0 {
		return nil
	}
	endpoints := client.Resource(kube.Core("endpoints")).Namespace(metav1.NamespaceDefault)
	object, err := endpoints.Get(ctx, "kubernetes", metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if actual := first(first(object.Object, "subsets"), "ports")["port"]; actual == nil || actual == int64(port) {
		return nil
	}
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/subsets/0/ports/0/port", "value": %d}]`, port)
	_, err = endpoints.Patch(ctx, "kubernetes", types.JSONPatchType, patch, metav1.PatchOptions{})
	return err
}

func first(object map[string]any, list string) map[string]any {
	items, _, _ := unstructured.NestedSlice(object, list)
	if len(items) == 0 {
		return nil
	}
	item, _ := items[0].(map[string]any)
	return item
}
