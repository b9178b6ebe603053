package snapshot

import (
	"database/sql"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func openSQLite(t *testing.T, dir string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", dir+"/state.db")
	ht.Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// startKine leaves a database open, with all its rows still in the write-ahead log.
// The integration tests run the real kine.
func startKine(t *testing.T, dir string) {
	t.Helper()
	_, err := openSQLite(t, dir).ExecContext(t.Context(), `PRAGMA journal_mode = WAL;
		CREATE TABLE kine (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, created INTEGER, deleted INTEGER,
			create_revision INTEGER, prev_revision INTEGER, lease INTEGER, value BLOB, old_value BLOB);
		INSERT INTO kine (name, deleted, prev_revision, value) VALUES ('compact_rev_key', 0, 0, ''),
			('/kept', 0, 0, 'first'), ('/kept', 0, 2, 'second'), ('/deleted', 0, 0, 'first'), ('/deleted', 1, 4, 'first')`)
	ht.Must(t, err)
}

func TestSQLiteIsReadWithItsLog(t *testing.T) {
	live, found := t.TempDir(), objects{}
	startKine(t, live)
	revision, err := FromSQLite(live, t.TempDir())(t.Context(), found.Put)
	ht.Must(t, err)
	ht.Equal(t, []any{found, revision}, []any{objects{"/kept": "second"}, int64(5)})
}
