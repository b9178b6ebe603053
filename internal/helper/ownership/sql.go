package ownership

import (
	"context"
	"errors"
	"fmt"
)

// markTable has one row. The mark is not in kine's table, which only kine may create and migrate.
const markTable = "managed_cluster_owner"

// A database is a connection to PostgreSQL or MySQL. Its statements have a ? for each argument.
type database interface {
	// query returns the first column of the first row, or nil if there is no row or no such table.
	query(ctx context.Context, statement string, args ...string) ([]byte, error)

	// exec returns the number of rows changed, or errRace for a duplicate key.
	exec(ctx context.Context, statement string, args ...string) (int64, error)

	// table returns the name by which statements refer to a table.
	table(name string) string

	// raise makes the next row of a table follow one that was inserted with an id of its own.
	raise(ctx context.Context, table string, id int64) error

	Close()
}

// An sqlStore is a database that kine uses.
type sqlStore struct {
	database

	// mark is the one that Inspect found.
	mark string
}

func (s *sqlStore) Inspect(ctx context.Context) (Contents, error) {
	// An owner writes its mark before its data. Reading the data first ensures that marked data is
	// never seen without its mark.
	object, err := s.Object(ctx, keyFirstObject)
	if err != nil {
		return Contents{}, err
	}
	mark, err := s.query(ctx, "SELECT mark FROM "+s.table(markTable))
	s.mark = string(mark)
	return Contents{Mark: s.mark, HasData: object != nil}, err
}

// Object reads a key's last row, since kine's table is a log.
func (s *sqlStore) Object(ctx context.Context, key string) ([]byte, error) {
	kine := s.table("kine")
	return s.query(ctx, "SELECT value FROM "+kine+" WHERE deleted = 0 AND id = (SELECT MAX(id) FROM "+kine+" WHERE name = ?)", kinePrefix+key)
}

// Clear leaves the one row in whose prev_revision kine keeps the compacted revision.
func (s *sqlStore) Clear(ctx context.Context, revision int64) error {
	kine := s.table("kine")
	if _, err := s.exec(ctx, "DELETE FROM "+kine); err != nil {
		return err
	}
	_, err := s.exec(ctx, fmt.Sprintf(`INSERT INTO %s (id, name, created, deleted, create_revision, prev_revision, lease, value)
		VALUES (%[2]d, 'compact_rev_key', 1, 0, 0, %[2]d, 0, '')`, kine, revision))
	if err != nil {
		return err
	}
	return s.raise(ctx, kine, revision)
}

func (s *sqlStore) SetMark(ctx context.Context, mark string) error {
	table := s.table(markTable)
	if s.mark != "" {
		changed, err := s.exec(ctx, "UPDATE "+table+" SET mark = ? WHERE mark = ?", mark, s.mark)
		if err == nil && changed == 0 {
			return errRace
		}
		return err
	}
	// The insert is tried even if this fails, since an admin may have created the table for a user
	// who may not create tables.
	_, createErr := s.exec(ctx, "CREATE TABLE IF NOT EXISTS "+table+" (id INTEGER PRIMARY KEY, mark TEXT NOT NULL)")
	_, err := s.exec(ctx, "INSERT INTO "+table+" (id, mark) VALUES (1, ?)", mark)
	if err != nil {
		return errors.Join(createErr, err)
	}
	return nil
}
