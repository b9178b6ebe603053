package kine

import (
	"context"
	"fmt"
)

// Raise moves the revision ahead and marks every earlier one as compacted, as etcdutl's
// --bump-revision and --mark-compacted do. A client that resumes a watch from before
// the restore is then told to list again, instead of waiting for a revision in the future.
func (d *Database) Raise(ctx context.Context, by int64) error {
	revision, err := d.Revision(ctx)
	if err != nil {
		return err
	}
	// kine compacts only the rows above the compacted revision. An old row that was left
	// below it would come back to life once its key was deleted, so those rows go now.
	//
	// kine itself fills a gap in the revisions with a deleted row named gap-<id>, and
	// keeps the compacted revision in the prev_revision of compact_rev_key.
	_, err = d.db.ExecContext(ctx, fmt.Sprintf(`BEGIN;
		DELETE FROM kine WHERE deleted != 0 OR id NOT IN (SELECT MAX(id) FROM kine GROUP BY name);
		INSERT INTO kine (id, name, created, deleted, create_revision, prev_revision, lease) VALUES (%[1]d, 'gap-%[1]d', 0, 1, 0, 0, 0);
		UPDATE kine SET prev_revision = %[1]d WHERE name = 'compact_rev_key';
		COMMIT`, revision+by))
	return err
}
