// Package kine reads and writes kine's SQLite database while kine does not have it open.
//
// kine's one table is a log. Each write adds a row, whose id is its revision, so a
// key's value is in its last row, unless that marks it as deleted.
package kine

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"

	_ "modernc.org/sqlite" // needs no C, as the image has no libraries

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

// A Database is a file that nothing else has open.
type Database struct{ db *sql.DB }

// Open opens a database, with the write-ahead log beside it, and checks its integrity.
func Open(ctx context.Context, path string) (*Database, error) {
	db, err := open(path, "mode=rw")
	if err != nil {
		return nil, err
	}
	var verdict string
	if err = db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = fmt.Errorf("it is damaged: %.200s", verdict)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return &Database{db}, nil
}

// Scratch creates a database that takes writes quickly, because it need not survive a crash.
func Scratch(path string) (*sql.DB, error) {
	return open(path, "mode=rwc&_pragma=journal_mode(off)&_pragma=synchronous(off)")
}

func open(path, options string) (*sql.DB, error) {
	// The pod has no folder for SQLite's temporary files, and our queries sort only ids.
	source := url.URL{Scheme: "file", OmitHost: true, Path: path, RawQuery: options + "&_pragma=temp_store(memory)"}
	return sql.Open("sqlite", source.String())
}

func (d *Database) Close() error { return d.db.Close() }

// Revision returns the latest revision.
func (d *Database) Revision(ctx context.Context) (revision int64, err error) {
	err = d.db.QueryRowContext(ctx, "SELECT MAX(id) FROM kine").Scan(&revision)
	return revision, err
}

// Each visits the keys that belong in a backup, in the order of their last change.
func (d *Database) Each(ctx context.Context, visit keyspace.Visitor) error {
	rows, err := d.db.QueryContext(ctx, `SELECT name, value, IFNULL(lease, 0) FROM kine
		WHERE id IN (SELECT MAX(id) FROM kine GROUP BY name) AND deleted = 0 ORDER BY id`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key string
		var value []byte
		var lease int64
		if err := rows.Scan(&key, &value, &lease); err != nil {
			return err
		}
		if !keyspace.Kept(key, lease) {
			continue
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return rows.Err()
}
