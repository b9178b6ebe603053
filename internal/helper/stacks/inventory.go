package stacks

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// InventoryName is the ConfigMap in the guest's kube-system that says what was applied.
	InventoryName = "managed-cluster-inventory"
	inventoryKey  = "inventory.json"
)

// An inventory lists every object that a stack may have put into the guest. An
// object enters it before it is applied, and leaves it after it is pruned.
type inventory struct {
	Lineage string           `json:"lineage"`
	Stacks  map[string]entry `json:"stacks"`
}

type entry struct {
	Revision int32 `json:"revision"`
	Objects  []id  `json:"objects"`
}

// ahead reports whether another replica has a later bundle.
func (v *inventory) ahead(stacks []protocol.Stack) bool {
	return slices.ContainsFunc(stacks, func(s protocol.Stack) bool { return v.Stacks[s.Name].Revision > s.Revision })
}

// add never lowers a revision.
func (v *inventory) add(s *stack) {
	e := v.Stacks[s.Name]
	e.Revision, e.Objects = max(e.Revision, s.Revision), slices.Clone(e.Objects)
	for _, m := range s.manifests {
		e.Objects = append(e.Objects, m.id)
	}
	slices.SortFunc(e.Objects, func(a, b id) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	e.Objects = slices.Compact(e.Objects)
	v.Stacks[s.Name] = e
}

func (v *inventory) remove(stack string, gone map[id]bool) {
	e := v.Stacks[stack]
	e.Objects = slices.DeleteFunc(e.Objects, func(i id) bool { return gone[i] })
	v.Stacks[stack] = e
}

// updateInventory writes only a change, and only over the version that it read. It
// returns the changed inventory even if the guest then refuses it.
func updateInventory(ctx context.Context, client *kube.Client, lineage string, change func(*inventory)) (*inventory, error) {
	configMaps := client.Resource(kube.Core("configmaps")).Namespace(metav1.NamespaceSystem)
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

	var result *inventory
	err := retry.OnError(retry.DefaultRetry, raced, func() error {
		object, err := configMaps.Get(ctx, InventoryName, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			object = &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": InventoryName}}}
		} else if err != nil {
			return err
		}

		before, _, _ := unstructured.NestedString(object.Object, "data", inventoryKey)
		result = &inventory{}
		if json.Unmarshal([]byte(before), result) != nil || result.Lineage != lineage || result.Stacks == nil {
			result = &inventory{Lineage: lineage, Stacks: map[string]entry{}}
		}
		change(result)
		after, err := json.Marshal(result)
		if err != nil || bytes.Equal(after, []byte(before)) {
			return err
		}

		object.Object["data"] = map[string]any{inventoryKey: string(after)}
		if object.GetResourceVersion() == "" {
			_, err = configMaps.Create(ctx, object, metav1.CreateOptions{})
		} else {
			_, err = configMaps.Update(ctx, object, metav1.UpdateOptions{})
		}
		return err
	})
	if err != nil {
		err = fmt.Errorf("ConfigMap kube-system/%s, which lists what was applied: %w", InventoryName, err)
	}
	return result, err
}
