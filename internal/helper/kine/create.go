package kine

import (
	"context"
	"errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

// table is kine's own, which has been the same in every release. kine adds its indexes when it starts.
const table = `CREATE TABLE kine (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, created INTEGER, deleted INTEGER,
	create_revision INTEGER, prev_revision INTEGER, lease INTEGER, value BLOB, old_value BLOB)`

// Create writes a new database with the objects that each visits. Their revisions follow one that is
// marked as compacted, so a client that resumes a watch from before is told to list again. The
// caller must flush the file.
func Create(ctx context.Context, path string, revision int64, each func(keyspace.Visitor) error) (err error) {
	db, err := Scratch(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after the commit.
	if _, err := tx.ExecContext(ctx, table); err != nil {
		return err
	}
	insert, err := tx.PrepareContext(ctx, `INSERT INTO kine (id, name, created, deleted, create_revision, prev_revision, lease, value)
		VALUES (?, ?, 1, 0, 0, ?, 0, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()

	// kine keeps the compacted revision in the prev_revision of this row.
	if _, err := insert.ExecContext(ctx, revision, "compact_rev_key", revision, []byte{}); err != nil {
		return err
	}
	err = each(func(key string, value []byte) error {
		revision++
		_, err := insert.ExecContext(ctx, revision, key, 0, value)
		return err
	})
	if err != nil {
		return err
	}
	return tx.Commit()
}
