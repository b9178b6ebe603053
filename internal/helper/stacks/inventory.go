package stacks

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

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

	// retainedEntry lists the objects that left a stack and were not deleted. It is stored like a
	// stack, because helpers of every version spare the objects of a stack that their bundle does
	// not list.
	retainedEntry = "retained"

	// A deletion is reported for a day. The limit keeps the ConfigMap within its size.
	deletionMaxAge = 24 * time.Hour
	maxDeletions   = 1000
)

// An inventory lists every object that a stack may have put into the guest. An
// object enters it before it is applied, and leaves it after it is pruned.
type inventory struct {
	Lineage string           `json:"lineage"`
	Stacks  map[string]entry `json:"stacks"`

	// Deletions are stored so that every replica reports them, also after a restart.
	Deletions []deletion `json:"deletions,omitempty"`
}

type deletion struct {
	Title string    `json:"title"`
	At    time.Time `json:"at"`
}

type entry struct {
	Revision int32 `json:"revision"`
	Objects  []id  `json:"objects,omitempty"`
}

// ahead reports whether another replica has a later bundle.
func (v *inventory) ahead(stacks []protocol.Stack) bool {
	return slices.ContainsFunc(stacks, func(s protocol.Stack) bool { return v.Stacks[s.Name].Revision > s.Revision })
}

// add adds objects to a stack's entry. It never lowers the revision.
func (v *inventory) add(stack string, revision int32, objects ...id) {
	e := v.Stacks[stack]
	e.Revision, e.Objects = max(e.Revision, revision), slices.Concat(e.Objects, objects)
	slices.SortFunc(e.Objects, id.compare)
	e.Objects = slices.Compact(e.Objects)
	v.Stacks[stack] = e
}

// enter adds every object that the stacks list.
func (v *inventory) enter(stacks []*stack) {
	for _, s := range stacks {
		v.add(s.Name, s.Revision, slices.Collect(maps.Keys(s.lists))...)
	}
}

// remove takes objects out of their stacks, except those that are waiting. It moves those that stay
// in the guest to retainedEntry.
func (v *inventory) remove(removals []removal) {
	var staying []id
	for _, r := range removals {
		if e, listed := v.Stacks[r.stack]; listed && r.outcome != waiting {
			e.Objects = slices.DeleteFunc(e.Objects, func(object id) bool { return object == r.id })
			v.Stacks[r.stack] = e
		}
		if r.outcome == retained || r.outcome == protected {
			staying = append(staying, r.id)
		}
	}
	if len(staying) > 0 {
		v.add(retainedEntry, 0, staying...)
	}
}

// addDeletions adds deletions, and drops the old ones.
func (v *inventory) addDeletions(deletions []deletion, now time.Time) {
	v.Deletions = slices.DeleteFunc(slices.Concat(v.Deletions, deletions), func(d deletion) bool { return now.Sub(d.At) > deletionMaxAge })
	v.Deletions = v.Deletions[max(0, len(v.Deletions)-maxDeletions):]
}

// updateInventory applies change to the inventory, and writes the result if it differs, retrying on
// a conflict. It returns the changed inventory even if the guest refuses the write, and nil if it
// cannot read the inventory.
func updateInventory(ctx context.Context, client *kube.Client, lineage string, change func(*inventory)) (*inventory, error) {
	configMaps := client.Resource(kube.Core("configmaps")).Namespace(metav1.NamespaceSystem)
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

	var result *inventory
	err := kube.Retry(retry.DefaultRetry, raced, func() error {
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
