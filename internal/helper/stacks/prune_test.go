package stacks

import (
	"fmt"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const mistyped = `{apiVersion: v1, kind: Configmap, metadata: {name: old}}`

func TestPruningWaitsOnlyForANewObjectThatMayReplaceTheOld(t *testing.T) {
	const tenants, others = "manifests", "manifests-from"
	for _, c := range []struct {
		old, refusedIn, refused string
		waits                   bool
	}{
		{tenants, tenants, mistyped, true},
		{tenants, others, mistyped, true},
		{protocol.StackAddons, protocol.StackAddons, mistyped, true},
		{tenants, tenants, configMap("applied"), false},
		{tenants, protocol.StackAddons, mistyped, false},
		{protocol.StackAddons, tenants, mistyped, false},
		{protocol.StackSystem, protocol.StackSystem, mistyped, false},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newReplica(t)
			r.applyNamed(map[string][]string{c.old: {configMap("old"), configMap("applied")}})
			r.applier.Forget()
			r.api.Refuse("PATCH "+configMaps+"applied", apierrors.NewBadRequest("no"))
			next := map[string][]string{c.old: {configMap("applied")}}
			next[c.refusedIn] = append(next[c.refusedIn], c.refused)
			r.applyNamed(next)
			ht.Equal(t, r.api.Get(configMaps+"old") != nil, c.waits)

			r.applier = Applier{} // a restart must not end the wait
			r.applyNamed(next)
			ht.Equal(t, r.api.Get(configMaps+"old") != nil, c.waits)
		})
	}
}

func (r *replica) applyNamed(stacks map[string][]string) {
	r.t.Helper()
	var names []string
	var manifests [][]string
	for name, stack := range stacks {
		names, manifests = append(names, name), append(manifests, stack)
	}
	bundle := r.bundle(manifests...)
	for i, name := range names {
		bundle.Stacks[i].Name = name
	}
	r.applyBundle(bundle)
}

func TestANamespaceThatMayBePrunedTakesAlongAllButAProtectedObject(t *testing.T) {
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: orders, namespace: shop}}`
	r := newReplica(t)
	r.apply([]string{withPrune(shop, "true"), withPrune(claim, "false")})
	for range 2 {
		ht.Contains(t, r.apply(nil), "Namespace shop cannot be removed: it holds PersistentVolumeClaim orders")
	}
	ht.Equal(t, r.api.Writes("DELETE"), nil)

	r.apply([]string{withPrune(shop, "true"), claim})
	ht.Equal(t, r.apply(nil), "")
	ht.Equal(t, r.pruning, protocol.Pruning{Deleted: protocol.ObjectList{Names: []string{"Namespace shop", "PersistentVolumeClaim shop/orders"}}})
}

func TestADeletionIsReportedForADayByEveryReplica(t *testing.T) {
	r := newReplica(t)
	r.apply([]string{configMap("a")})
	bundle := r.bundle(nil)
	r.api.Refuse("PUT "+inventoryPath, apierrors.NewBadRequest("not now"))
	_, err := r.applier.Apply(t.Context(), r.api.Client, bundle)
	ht.Contains(t, fmt.Sprint(err), "not now")
	r.api.Refuse("PUT "+inventoryPath, nil)
	r.applyBundle(bundle)

	for _, c := range []struct {
		later time.Duration
		want  []string
	}{{23 * time.Hour, []string{"ConfigMap default/a"}}, {25 * time.Hour, nil}} {
		r.applier = Applier{Now: func() time.Time { return time.Now().Add(c.later) }}
		r.applyBundle(bundle)
		ht.Equal(t, r.pruning.Deleted.Names, c.want)
	}
}

func TestAReportCountsTheObjectsThatItCannotName(t *testing.T) {
	r := newReplica(t)
	var many []string
	for i := range protocol.MaxListed + 2 {
		many = append(many, configMap(fmt.Sprint("c", i)))
	}
	r.apply(many)
	r.apply(nil)
	ht.Equal(t, []int{len(r.pruning.Deleted.Names), r.pruning.Deleted.More}, []int{protocol.MaxListed, 2})
}

func TestARetainedObjectIsNamedUntilItIsGoneAndCausesNoWrite(t *testing.T) {
	r := newReplica(t)
	r.apply([]string{shop})
	bundle := r.bundle(nil)
	r.applyBundle(bundle)
	r.api.Writes("")
	r.applyBundle(bundle)
	ht.Equal(t, r.api.Writes(""), nil)
	ht.Equal(t, r.pruning.Retained.Names, []string{"Namespace shop"})

	r.api.Put(t, "/api/v1/namespaces/shop", `{kind: Namespace}`) // recreated
	r.applyBundle(bundle)
	ht.Equal(t, r.pruning, protocol.Pruning{})
}
