package stacks

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// builtInNamespaces can be given labels by a manifest, but never be removed.
var builtInNamespaces = []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, "kube-node-lease"}

// An outcome says what happens to an object that has left its stack.
type outcome int

const (
	released  outcome = iota // it is gone, is in another stack, or is no longer ours
	deleted                  // this pass has deleted it
	retained                 // it stays because it holds data
	protected                // it stays because its annotation says so
	waiting                  // it stays until what may replace it has been applied
)

// A removal is an object that has left its stack.
type removal struct {
	id
	stack   string
	outcome outcome

	// title names the object in reports.
	title string
}

// prune decides the outcome of each object that the inventory has and its stack no longer lists. An
// object that cannot be deleted is added to the stack's failures instead.
func (p *pass) prune(ctx context.Context, v *inventory) []removal {
	// Nothing is pruned while a stack cannot be read, because an object may have moved into it.
	if len(p.stacks) == 0 || slices.ContainsFunc(p.stacks, func(s *stack) bool { return s.unreadable != nil }) {
		return nil
	}
	var removals []removal
	kept, decided := p.kept(v), map[id]outcome{}
	pruneEntry := func(name string, s *stack, last bool, mustWait func() bool) {
		for _, object := range v.Stacks[name].Objects {
			if object.holdsOthers() != last || name == s.Name && s.lists[object] {
				continue
			}
			r := removal{id: object, stack: name}
			if earlier, seen := decided[object]; seen && earlier == waiting {
				continue
			} else if !seen {
				if err := p.remove(ctx, &r, kept, mustWait); err != nil {
					s.failures = append(s.failures, fmt.Sprintf("%s %s cannot be removed: %s", object.Kind, object.Name, describeError(object, err)))
					continue
				}
				decided[object] = r.outcome
			}
			if r.outcome == protected {
				kept = append(kept, object) // so that it is not deleted with its namespace or CRD
			}
			removals = append(removals, r)
		}
	}

	// Namespaces and CRDs go last, when it is known which of their objects stay.
	for _, last := range []bool{false, true} {
		for _, s := range p.stacks {
			pruneEntry(s.Name, s, last, sync.OnceValue(func() bool { return p.mustWait(ctx, s) }))
		}
		pruneEntry(retainedEntry, p.stacks[len(p.stacks)-1], last, func() bool { return false })
	}
	for i, r := range removals {
		if namespace, seen := decided[id{kindNamespace, metav1.NamespaceDefault, r.Namespace}]; r.GroupKind == kindClaim && seen && namespace == deleted {
			removals[i].outcome = deleted
		}
	}
	return removals
}

// kept returns the objects that are wanted, or belong to a stack that is not listed.
func (p *pass) kept(v *inventory) []id {
	var kept []id
	for _, s := range p.stacks {
		kept = slices.AppendSeq(kept, maps.Keys(s.lists))
	}
	for name, entry := range v.Stacks {
		if name != retainedEntry && !slices.ContainsFunc(p.stacks, func(s *stack) bool { return s.Name == name }) {
			kept = append(kept, entry.Objects...)
		}
	}
	slices.SortFunc(kept, id.compare) // a report must name the same object on every pass
	return kept
}

// mustWait reports whether an object that has left a stack may be meant to stay. A mistyped
// kind or namespace makes a manifest name another object, which the guest then refuses.
// The tenant's stacks wait for each other, because objects move between them. The system
// stack never waits, because it holds the tokens that expire.
func (p *pass) mustWait(ctx context.Context, s *stack) bool {
	switch {
	case s.Name == protocol.StackSystem:
		return false
	case s.isTenants() && p.bundle.ManifestsIncomplete:
		return true
	}
	for _, other := range p.stacks {
		for _, m := range other.manifests {
			if p.errors[m] == nil || other != s && (!s.isTenants() || !other.isTenants()) {
				continue
			}
			if _, live, err := p.find(ctx, m.id); err != nil || live == nil || live.GetLabels()[LabelApplied] == "" {
				return true
			}
		}
	}
	return false
}

// find returns a nil object if the guest has none.
func (p *pass) find(ctx context.Context, object id) (kube.Resource, *unstructured.Unstructured, error) {
	if !object.canExist() {
		return kube.Resource{}, nil, nil
	}
	resource, err := p.kinds.Find(ctx, object.WithVersion(""))
	var live *unstructured.Unstructured
	if err == nil {
		live, err = p.client.In(resource, object.Namespace).Get(ctx, object.Name, metav1.GetOptions{})
	}
	if meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
		return resource, nil, nil
	}
	return resource, live, err
}

// remove sets a removal's outcome, and deletes the object unless it must stay or wait.
func (p *pass) remove(ctx context.Context, r *removal, kept []id, mustWait func() bool) error {
	if slices.Contains(kept, r.id) || r.isBuiltIn() {
		return nil
	}
	resource, live, err := p.find(ctx, r.id)
	if err != nil || live == nil || live.GetDeletionTimestamp() != nil || !p.owns(r.stack, live) {
		return err
	}
	// A manifest may have gained or lost a namespace that its kind ignores.
	if !resource.Namespaced && slices.ContainsFunc(kept, func(k id) bool { return k.GroupKind == r.GroupKind && k.Name == r.Name }) {
		return nil
	}

	r.title = title(r.Kind, live.GetNamespace(), r.Name)
	if r.outcome = r.spared(live); r.outcome == released && !r.grantsAccess() && mustWait() {
		r.outcome = waiting
	}
	if r.outcome != released {
		return nil
	}

	if err := p.checkEmpty(ctx, r.id, kept); err != nil {
		return err
	}
	preconditions := &metav1.Preconditions{UID: new(live.GetUID())}
	if r.stack == protocol.StackAddons {
		// provider-kubernetes may have taken the object for a later generation since it was read.
		preconditions.ResourceVersion = new(live.GetResourceVersion())
	}
	err = p.client.In(resource, r.Namespace).Delete(ctx, r.Name, metav1.DeleteOptions{
		Preconditions: preconditions, PropagationPolicy: new(metav1.DeletePropagationBackground),
	})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	r.outcome = deleted
	slog.Info("Pruned", "kind", r.Kind, "namespace", live.GetNamespace(), "name", r.Name)
	return nil
}

func (i id) isBuiltIn() bool {
	return i.GroupKind == kindNamespace && slices.Contains(builtInNamespaces, i.Name)
}

// spared returns why an object stays for good after it has left its stack, or else released.
func (i id) spared(object metav1.Object) outcome {
	switch annotation, annotated := object.GetAnnotations()[protocol.AnnotationPrune]; {
	case annotated && annotation != "true":
		return protected
	case !annotated && i.holdsData():
		return retained
	}
	return released
}

// checkEmpty returns an error if deleting a namespace or a CRD would also delete an object that is
// to stay.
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
			return fmt.Errorf("it holds %s %s, which is to stay; list it again, or remove that too", object.Kind, object.Name)
		}
	}
	return nil
}
