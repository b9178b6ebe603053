// Package stacks applies the bundle's manifests to the guest by server-side apply, and prunes what
// has left them or the add-ons. It is the only code that deletes such objects.
package stacks

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// LabelApplied is on every object that a stack has applied.
const LabelApplied = "managedcluster.fn.crossplane.io/applied"

const maxErrors = 3

// ErrBehind says that another replica has applied a later bundle.
var ErrBehind = errors.New("the guest has a later revision of the manifests than this replica. If this lasts, delete ConfigMap kube-system/" + InventoryName + " in the guest")

// An Applier remembers what it has applied, and sends only what has changed or failed.
type Applier struct {
	// Now, if set, replaces the system's clock.
	Now func() time.Time

	applied map[id][sha256.Size]byte

	// unrecorded are the deletions that have yet to be written to the inventory.
	unrecorded []deletion
}

// A Result is a pass's part of the pod's report.
type Result struct {
	Stacks  []protocol.StackReport
	Pruning protocol.Pruning
}

// Forget makes the next pass send everything, which undoes changes in the guest.
func (a *Applier) Forget() { a.applied = nil }

type stack struct {
	protocol.Stack
	manifests []*manifest

	// lists has the objects that belong to the stack.
	lists map[id]bool

	// found are objects in the guest that belonged to the stack, and may be missing from the
	// inventory.
	found []id

	// unreadable is the error from reading the stack's file.
	unreadable error

	failures []string
}

func (s *stack) isTenants() bool {
	return s.Name != protocol.StackSystem && s.Name != protocol.StackAddons
}

// A pass is one attempt to make the guest match a bundle.
type pass struct {
	client *kube.Client
	kinds  kube.Kinds
	bundle *configfile.Bundle
	stacks []*stack

	// wanted has the last manifest of each object, which would overwrite any earlier one.
	wanted map[id]*manifest

	mu     sync.Mutex
	errors map[*manifest]error
}

func newPass(client *kube.Client, bundle *configfile.Bundle) *pass {
	p := &pass{client: client, kinds: kube.Kinds{Client: client}, bundle: bundle, wanted: map[id]*manifest{}, errors: map[*manifest]error{}}
	for _, listed := range bundle.Stacks {
		s := &stack{Stack: listed, lists: map[id]bool{}}
		s.manifests, s.unreadable = read(bundle.Files, listed.File)
		p.stacks = append(p.stacks, s)
		for _, m := range s.manifests {
			p.wanted[m.id], s.lists[m.id] = m, true
		}
	}
	return p
}

// ApplyEarly applies the function's own stacks to an API server that answers but is not ready yet, and returns
// whether all of them went through. That spares the first pass most of its work. It prunes nothing and leaves the
// tenant's stacks alone, since such a server may not know all of the guest's kinds.
func (a *Applier) ApplyEarly(ctx context.Context, client *kube.Client, bundle *configfile.Bundle) bool {
	p := newPass(client, bundle)
	p.stacks = slices.DeleteFunc(p.stacks, (*stack).isTenants)
	if before, err := p.enter(ctx); err != nil || before.ahead(bundle.Stacks) {
		return false
	}
	a.apply(ctx, p)
	return len(p.errors) == 0
}

// enter lists the pass's objects in the inventory, unless another replica has applied a later bundle.
func (p *pass) enter(ctx context.Context) (*inventory, error) {
	return updateInventory(ctx, p.client, p.bundle.Lineage, func(v *inventory) {
		if !v.ahead(p.bundle.Stacks) {
			v.enter(p.stacks)
		}
	})
}

// Apply makes one pass. An object that fails is in the reports, and keeps no other
// from being applied. The error is for the pass as a whole.
func (a *Applier) Apply(ctx context.Context, client *kube.Client, bundle *configfile.Bundle) (*Result, error) {
	p := newPass(client, bundle)

	// The manifests are applied even if the guest refuses the inventory, because they may remove
	// the cause.
	before, err := p.enter(ctx)
	if before == nil {
		return nil, err
	}
	if before.ahead(bundle.Stacks) {
		a.Forget()
		return nil, ErrBehind
	}
	a.apply(ctx, p)
	if err := p.listAddons(ctx); err != nil {
		return nil, err
	}

	// While this pass was applying, a replica with a later bundle may have brought an object back,
	// so the inventory is read again. That replica may also have pruned an object that this pass
	// then recreated, so this bundle's objects are entered again.
	now, err := updateInventory(ctx, client, bundle.Lineage, func(v *inventory) {
		v.enter(p.stacks)
		for _, s := range p.stacks {
			v.add(s.Name, s.Revision, s.found...)
		}
	})
	if now == nil {
		return nil, err
	}
	if now.ahead(bundle.Stacks) {
		a.Forget()
		return nil, ErrBehind
	}
	return a.conclude(ctx, p, p.prune(ctx, now))
}

// conclude writes what was pruned to the inventory, and makes the pass's report.
func (a *Applier) conclude(ctx context.Context, p *pass, removals []removal) (*Result, error) {
	now := time.Now()
	if a.Now != nil {
		now = a.Now()
	}
	titles := map[outcome][]string{}
	for _, r := range removals {
		titles[r.outcome] = append(titles[r.outcome], r.title)
		// Tokens leave the system stack as they expire, and a tenant need not be told of that.
		if r.outcome == deleted && r.stack != protocol.StackSystem {
			a.unrecorded = append(a.unrecorded, deletion{r.title, now.UTC().Truncate(time.Second)})
		}
	}
	v, err := updateInventory(ctx, p.client, p.bundle.Lineage, func(v *inventory) {
		v.addDeletions(a.unrecorded, now)
		if !v.ahead(p.bundle.Stacks) {
			v.enter(p.stacks)
			v.remove(removals)
		}
	})
	if err != nil {
		return nil, err
	}
	a.unrecorded = nil

	var latestFirst []string
	for _, d := range slices.Backward(v.Deletions) {
		if !slices.Contains(latestFirst, d.Title) {
			latestFirst = append(latestFirst, d.Title)
		}
	}
	return &Result{
		Stacks:  p.reports(),
		Pruning: protocol.Pruning{Deleted: listOf(latestFirst), Retained: listOf(slices.Sorted(slices.Values(titles[retained]))), Waiting: listOf(titles[waiting])},
	}, nil
}

func listOf(titles []string) protocol.ObjectList {
	named := min(len(titles), protocol.MaxListed)
	return protocol.ObjectList{Names: titles[:named], More: len(titles) - named}
}

func (a *Applier) apply(ctx context.Context, p *pass) {
	applied := map[id][sha256.Size]byte{}
	var due []*manifest
	for _, s := range p.stacks {
		for _, m := range s.manifests {
			if p.wanted[m.id] != m {
				continue
			}
			if applied[m.id] = sha256.Sum256(m.body); applied[m.id] != a.applied[m.id] {
				due = append(due, m)
			}
		}
	}
	p.applyAll(ctx, due)
	for m := range p.errors {
		delete(applied, m.id)
	}
	a.applied = applied
}

func (p *pass) reports() []protocol.StackReport {
	var reports []protocol.StackReport
	for _, s := range p.stacks {
		var failures []string
		if s.unreadable != nil {
			// The outer error has the file's path, which changes whenever the kubelet updates the bundle.
			cause := cmp.Or(errors.Unwrap(s.unreadable), s.unreadable)
			failures = append(failures, fmt.Sprintf("the bundle's %s cannot be read: %s", s.File, quote.Text(cause.Error())))
		}
		for _, m := range s.manifests {
			if err := p.errors[m]; err != nil {
				failures = append(failures, m.title+": "+describeError(m.id, err))
			}
		}
		failures = slices.Concat(failures, s.failures)
		reports = append(reports, protocol.StackReport{Name: s.Name, Revision: s.Revision, Failed: len(failures), Errors: failures[:min(len(failures), maxErrors)]})
	}
	return reports
}
