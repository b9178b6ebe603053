// Package cleanup corrects in the guest what no manifest can: the port of the API's
// Endpoints. Of ours it imports only kube.
package cleanup

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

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
