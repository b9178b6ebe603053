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

func queryRestored(t *testing.T, query string) (text string) {
	t.Helper()
	db := openSQLite(t, "volume/restored")
	defer db.Close()
	ht.Must(t, db.QueryRowContext(t.Context(), query).Scan(&text))
	return text
}

func restoredValue(t *testing.T) string {
	t.Helper()
	return queryRestored(t, "SELECT value FROM kine WHERE name = '/kept' ORDER BY id DESC")
}

func TestARestoreOfSQLiteRaisesTheRevisionAndCompactsUpToIt(t *testing.T) {
	_, err := inPod(t, "SQLite").Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, string(outcome(t, restoreOf("latest", "SQLite"))["error"]), "")
	ht.Equal(t, queryRestored(t, "SELECT GROUP_CONCAT(name || ' ' || id || ' ' || prev_revision, ', ' ORDER BY id) FROM kine"),
		"compact_rev_key 1 1000000005, /kept 3 2, gap-1000000005 1000000005 0")
}
