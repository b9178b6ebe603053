// Package kine reads the objects in a copy of kine's SQLite database.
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
)

// A Database is a file that nothing else has open.
type Database struct{ db *sql.DB }

// Open opens a database, with the write-ahead log beside it, and checks its integrity.
func Open(ctx context.Context, path string) (*Database, error) {
	// The pod has no folder for SQLite's temporary files, and these queries sort only ids.
	source := url.URL{Scheme: "file", OmitHost: true, Path: path, RawQuery: "mode=rw&_pragma=temp_store(memory)"}
	db, err := sql.Open("sqlite", source.String())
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

func (d *Database) Close() error { return d.db.Close() }

// Revision returns the latest revision.
func (d *Database) Revision(ctx context.Context) (revision int64, err error) {
	err = d.db.QueryRowContext(ctx, "SELECT MAX(id) FROM kine").Scan(&revision)
	return revision, err
}

// durableKeys selects the current keys that are worth copying. It leaves out kine's own, which are
// /registry/health and those without a slash, and keys with a lease, which are Events and the API
// servers' addresses.
const durableKeys = `FROM kine
	WHERE id IN (SELECT MAX(id) FROM kine GROUP BY name)
	AND deleted = 0 AND IFNULL(lease, 0) = 0 AND name LIKE '/%' AND name != '/registry/health'`

// Count is the number of keys that Each visits.
func (d *Database) Count(ctx context.Context) (count int64, err error) {
	err = d.db.QueryRowContext(ctx, "SELECT COUNT(*) "+durableKeys).Scan(&count)
	return count, err
}

// Each visits the durable keys, in the order of their last change.
func (d *Database) Each(ctx context.Context, visit func(key string, value []byte) error) error {
	rows, err := d.db.QueryContext(ctx, "SELECT name, value "+durableKeys+" ORDER BY id")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key string
		var value []byte
		if err := rows.Scan(&key, &value); err != nil {
			return err
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return rows.Err()
}
