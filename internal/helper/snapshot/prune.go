package snapshot

import (
	"cmp"
	"context"
	"path"
	"slices"
)

// maxRefusals bounds the requests of each run to a bucket that forbids deletes. It is more than
// one, so that a few snapshots under a legal hold do not keep the others from being pruned.
const maxRefusals = 20

// prune removes the owner's snapshots beyond the newest keep, and its unverified ones. A restored
// copy of the cluster shares the folder, but is another owner.
func prune(ctx context.Context, store Store, newest file, keep int) error {
	files, err := listFiles(ctx, store, path.Dir(newest.path))
	if err != nil {
		return err
	}
	var surplus []file
	for _, f := range slices.Backward(files) {
		switch {
		case f.path == newest.path || f.owner != newest.owner || isChain(f.path):
		case keep > 1 && !f.unverified:
			keep--
		default:
			surplus = append(surplus, f)
		}
	}

	var refusals []error
	for _, f := range slices.Backward(surplus) {
		err := store.Remove(ctx, f.path)
		if err == nil && f.unverified {
			err = store.Remove(ctx, f.path+unverifiedSuffix)
		}
		if err != nil {
			if refusals = append(refusals, err); len(refusals) == maxRefusals {
				break
			}
		}
	}
	return cmp.Or(refusals...)
}
