package stacks

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// builtInNamespaces can be given labels by a manifest, but never be removed.
var builtInNamespaces = []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, "kube-node-lease"}

// prune removes what the inventory has and no stack wants, namespaces and CRDs last.
func (p *pass) prune(ctx context.Context, v *inventory) {
	// An object may have moved into the stack that cannot be read.
	if slices.ContainsFunc(p.stacks, func(s *stack) bool { return s.unreadable != nil }) {
		return
	}
	kept := p.kept(v)
	for _, last := range []bool{false, true} {
		for _, s := range p.stacks {
			own := map[id]bool{}
			for _, m := range s.manifests {
				own[m.id] = true
			}
			for _, object := range v.Stacks[s.Name].Objects {
				if own[object] || object.holdsOthers() != last {
					continue
				}
				if err := p.remove(ctx, object, kept); err != nil {
					s.failures = append(s.failures, fmt.Sprintf("%s %s cannot be removed: %s", object.Kind, object.Name, answer(object, err)))
				} else {
					s.pruned[object] = true
				}
			}
		}
	}
}

// kept returns the objects that are wanted, or belong to a stack that is not listed.
func (p *pass) kept(v *inventory) []id {
	var kept []id
	for _, s := range p.stacks {
		for _, m := range s.manifests {
			kept = append(kept, m.id)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.Stacks)) {
		if !slices.ContainsFunc(p.stacks, func(s *stack) bool { return s.Name == name }) {
			kept = append(kept, v.Stacks[name].Objects...)
		}
	}
	return kept
}

// remove returns nil once the object is no longer this stack's to remove.
func (p *pass) remove(ctx context.Context, object id, kept []id) error {
	if !object.canExist() || slices.Contains(kept, object) || object.GroupKind == kindNamespace && slices.Contains(builtInNamespaces, object.Name) {
		return nil
	}
	resource, err := p.kinds.Find(ctx, object.WithVersion(""))
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	// A manifest may have gained or lost a namespace that its kind ignores.
	if !resource.Namespaced && slices.ContainsFunc(kept, func(k id) bool { return k.GroupKind == object.GroupKind && k.Name == object.Name }) {
		return nil
	}

	client := p.client.In(resource, object.Namespace)
	live, err := client.Get(ctx, object.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if live.GetLabels()[LabelApplied] == "" || live.GetDeletionTimestamp() != nil {
		return nil
	}
	if err := p.checkEmpty(ctx, object, kept); err != nil {
		return err
	}
	err = client.Delete(ctx, object.Name, metav1.DeleteOptions{
		Preconditions:     &metav1.Preconditions{UID: new(live.GetUID())},
		PropagationPolicy: new(metav1.DeletePropagationBackground),
	})
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	slog.Info("Pruned", "kind", object.Kind, "namespace", live.GetNamespace(), "name", object.Name)
	return nil
}

// checkEmpty refuses to remove a namespace or a CRD that would take a wanted object along.
func (p *pass) checkEmpty(ctx context.Context, holder id, kept []id) error {
	holds := func(object id, resource kube.Resource) bool {
		if holder.GroupKind == kindNamespace {
			return resource.Namespaced && object.Namespace == holder.Name
		}
		return resource.GroupResource().String() == holder.Name
	}
	for _, object := range kept {
		if !holder.holdsOthers() || object.Namespace != holder.Name && !strings.HasSuffix(holder.Name, "."+object.Group) {
			continue
		}
		resource, err := p.kinds.Find(ctx, object.WithVersion(""))
		if err != nil && !meta.IsNoMatchError(err) {
			return err
		}
		if err == nil && holds(object, resource) {
			return fmt.Errorf("it holds %s %s, which the manifests still have; list it again, or remove that too", object.Kind, object.Name)
		}
	}
	return nil
}
