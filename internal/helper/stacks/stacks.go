// Package stacks applies the bundle's manifests to the guest by server-side apply,
// and prunes what has left them. Of ours it imports protocol, orders, kube, quote
// and loop.
package stacks

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/orders"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// LabelApplied is on all that a stack has applied. An object without it is never
// pruned: someone has made it anew, or taken it for their own.
const LabelApplied = "managedcluster.fn.crossplane.io/applied"

const maxErrors = 3

// ErrBehind says that another replica has applied a later bundle.
var ErrBehind = errors.New("the guest has a later revision of the manifests than this replica. If this lasts, delete ConfigMap kube-system/" + InventoryName + " in the guest")

// An Applier remembers what it has applied, and sends only what has changed or failed.
type Applier struct {
	applied map[id][sha256.Size]byte
}

// Forget makes the next pass send everything, which undoes changes in the guest.
func (a *Applier) Forget() { a.applied = nil }

type stack struct {
	protocol.Stack
	manifests []*manifest

	// unreadable is why the file gave no manifests.
	unreadable error

	// pruned are the objects that can leave the inventory.
	pruned   map[id]bool
	failures []string
}

// A pass is one attempt to make the guest match a bundle.
type pass struct {
	client *kube.Client
	kinds  kube.Kinds
	stacks []*stack

	// wanted has the last manifest of each object, as a later apply would win.
	wanted map[id]*manifest

	mu     sync.Mutex
	errors map[*manifest]error
}

// Apply makes one pass. An object that fails is in the reports, and holds back no
// other. The error is for the pass as a whole.
func (a *Applier) Apply(ctx context.Context, client *kube.Client, bundle *orders.Bundle) ([]protocol.StackReport, error) {
	p := &pass{client: client, kinds: kube.Kinds{Client: client}, wanted: map[id]*manifest{}, errors: map[*manifest]error{}}
	for _, listed := range bundle.Stacks {
		s := &stack{Stack: listed, pruned: map[id]bool{}}
		s.manifests, s.unreadable = read(bundle.Files, listed.File)
		p.stacks = append(p.stacks, s)
		for _, m := range s.manifests {
			p.wanted[m.id] = m
		}
	}

	// A guest that refuses the inventory still gets its manifests, which may be the cure.
	before, err := updateInventory(ctx, client, bundle.Lineage, func(v *inventory) {
		if !v.ahead(bundle.Stacks) {
			p.enter(v)
		}
	})
	if before == nil {
		return nil, err
	}
	if before.ahead(bundle.Stacks) {
		a.Forget()
		return nil, ErrBehind
	}
	a.apply(ctx, p)

	// Applying takes time, in which a later bundle may have brought an object back.
	// It may also have pruned one that we then made again, so ours are entered anew.
	now, err := updateInventory(ctx, client, bundle.Lineage, p.enter)
	if now == nil {
		return nil, err
	}
	if now.ahead(bundle.Stacks) {
		a.Forget()
		return nil, ErrBehind
	}
	p.prune(ctx, now)
	_, err = updateInventory(ctx, client, bundle.Lineage, func(v *inventory) {
		if !v.ahead(bundle.Stacks) {
			p.enter(v)
			for _, s := range p.stacks {
				v.remove(s.Name, s.pruned)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return p.reports(), nil
}

func (p *pass) enter(v *inventory) {
	for _, s := range p.stacks {
		v.add(s)
	}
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
			failures = append(failures, fmt.Sprintf("the bundle's %s cannot be read: %s", s.File, quote.Text(rootCause(s.unreadable).Error())))
		}
		for _, m := range s.manifests {
			if err := p.errors[m]; err != nil {
				failures = append(failures, m.title+": "+answer(m.id, err))
			}
		}
		failures = slices.Concat(failures, s.failures)
		reports = append(reports, protocol.StackReport{Name: s.Name, Revision: s.Revision, Failed: len(failures), Errors: failures[:min(len(failures), maxErrors)]})
	}
	return reports
}

// rootCause leaves out the path, which has the time of the kubelet's last update.
func rootCause(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}
