package restore

import (
	"context"
	"database/sql"
	"errors"
	"os"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
)

// A scratch holds the last value of each key while a backup is replayed. It is a file, so that the
// Job's memory does not grow with the data.
type scratch struct {
	path string
	db   *sql.DB

	put, drop, list *sql.Stmt
}

func newScratch(ctx context.Context, path string) (*scratch, error) {
	if err := os.RemoveAll(path); err != nil {
		return nil, err
	}
	db, err := kine.Scratch(path)
	if err != nil {
		return nil, err
	}
	// All statements are in one transaction, which never needs a commit.
	s := &scratch{path: path, db: db}
	db.SetMaxOpenConns(1)
	_, err = db.ExecContext(ctx, "BEGIN; CREATE TABLE objects (key TEXT PRIMARY KEY, value BLOB)")
	prepare := func(statement string) *sql.Stmt {
		prepared, prepareErr := db.PrepareContext(ctx, statement) //nolint:sqlclosecheck // It is closed with the database.
		err = errors.Join(err, prepareErr)
		return prepared
	}
	s.put = prepare("INSERT INTO objects VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value")
	s.drop = prepare("DELETE FROM objects WHERE key = ?")
	s.list = prepare("SELECT key, value FROM objects ORDER BY key")
	if err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

// Put implements snapshot.Sink.
func (s *scratch) Put(key string, value []byte) error {
	_, err := s.put.ExecContext(context.Background(), key, value)
	return err
}

// Delete implements snapshot.Sink.
func (s *scratch) Delete(key string) error {
	_, err := s.drop.ExecContext(context.Background(), key)
	return err
}

func (s *scratch) each(visit keyspace.Visitor) error {
	rows, err := s.list.QueryContext(context.Background())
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

func (s *scratch) remove() {
	s.db.Close()
	os.Remove(s.path)
}
