package snapshot

import (
	"context"
	"path"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Chains are those of one ManagedCluster in a store.
type Chains struct {
	Store Store

	// Folder is that of a Draft, and Owner is a protocol.Owner.
	Folder, Owner string
}

func (c Chains) list(ctx context.Context) (chains, scheduled []file, err error) {
	files, err := listFiles(ctx, c.Store, c.Folder)
	for _, f := range files {
		switch {
		case f.owner != protocol.ParseOwner(c.Owner), f.unverified:
		case isChain(f.path):
			chains = append(chains, f)
		default:
			scheduled = append(scheduled, f)
		}
	}
	return chains, scheduled, err
}

// Coverage returns the moments that the chains can restore.
func (c Chains) Coverage(ctx context.Context) (Coverage, error) {
	chains, _, err := c.list(ctx)
	if err != nil {
		return nil, err
	}
	var covered Coverage
	for _, f := range chains {
		listed, err := listChain(ctx, c.Store, f)
		if err != nil {
			return nil, err
		}
		covered = covered.With(listed.coverage()...)
	}
	return covered, nil
}

// Prune removes the chains that are not needed to go back keep days. If the oldest of keep scheduled
// snapshots is younger, that is as far back as the chains need go. The rule is about time, because
// restarts and rotations begin many chains in a day.
func (c Chains) Prune(ctx context.Context, keep int, now time.Time) error {
	chains, scheduled, err := c.list(ctx)
	if err != nil {
		return err
	}
	horizon := now.AddDate(0, 0, -keep)
	if len(scheduled) >= keep && scheduled[0].start().After(horizon) {
		horizon = scheduled[0].start()
	}
	superseded := false
	for i := len(chains) - 1; i >= 0; i-- {
		if !superseded && chains[i].start().After(horizon) {
			continue
		}
		listed, err := listChain(ctx, c.Store, chains[i])
		if err == nil && superseded {
			err = listed.remove(ctx, c.Store)
		}
		if err != nil {
			return err
		}
		superseded = superseded || listed.base != ""
	}
	return nil
}

// remove begins with the base, so that no part of the chain is on offer once any file has gone.
func (c *chain) remove(ctx context.Context, store Store) error {
	if c.base != "" {
		if err := store.Remove(ctx, c.base); err != nil {
			return err
		}
	}
	for _, s := range c.segments {
		if err := store.Remove(ctx, s.path); err != nil {
			return err
		}
	}
	return store.Remove(ctx, path.Clean(c.path)+"/")
}
