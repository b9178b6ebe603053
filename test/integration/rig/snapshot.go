package rig

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"filippo.io/age"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/bucket"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/restore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// Snapshots has what the Jobs of a cluster on SQLite are given, with a key for age.
type Snapshots struct {
	Source  snapshot.Source
	Backup  *protocol.Backup
	Restore *protocol.Restore
}

// NewSnapshots leaves the cluster's volume empty.
func NewSnapshots(tb testing.TB) Snapshots {
	tb.Helper()
	identity, err := age.GenerateX25519Identity()
	Must(tb, err)
	volume, work := tb.TempDir(), tb.TempDir()
	return Snapshots{
		Source: snapshot.Source{
			List:     snapshot.FromSQLite(volume, work),
			KeysDir:  ht.Dir(tb, map[string]string{"etcd-ca.crt": "ca"}),
			StateDir: ht.Dir(tb, map[string]string{"caFingerprint": "f1", "datastore": "SQLite"}),
		},
		Backup: &protocol.Backup{WorkDir: work, Cluster: "demo", Keep: 2, SQLiteVolume: volume, EncryptTo: []string{identity.Recipient().String()}},
		Restore: &protocol.Restore{
			WorkDir: shortDir(tb), Snapshot: "latest", Cluster: "demo", IdentityDir: ht.Dir(tb, map[string]string{"key": identity.String()}),
			Datastore: "SQLite", Volume: tb.TempDir(), Member: "default", PeerURL: "http://127.0.0.1:2380",
		},
	}
}

// RestoreFrom runs the restore's Job.
func (s Snapshots) RestoreFrom(ctx context.Context, store snapshot.Store) (map[string][]byte, error) {
	return restore.Job{Restore: s.Restore, Store: store, ClaimSocket: s.ClaimSocket()}.Run(ctx)
}

// ClaimSocket is where the restore looks for its sidecar.
func (s Snapshots) ClaimSocket() string { return filepath.Join(s.Restore.WorkDir, "claim.sock") }

// shortDir has room for a socket's name, which a folder named after the test may lack.
func shortDir(tb testing.TB) string {
	dir, err := os.MkdirTemp("", "")
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, os.RemoveAll(dir)) })
	return dir
}

// FillVolume gives the cluster a database in kine's shape, whose values add up to size
// and do not compress. It returns their Digest.
func (s Snapshots) FillVolume(tb testing.TB, size int64) string {
	tb.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.Backup.SQLiteVolume, "state.db"))
	Must(tb, err)
	defer db.Close()
	_, err = db.ExecContext(tb.Context(), `PRAGMA synchronous = OFF; DROP TABLE IF EXISTS kine;
		CREATE TABLE kine (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, created INTEGER, deleted INTEGER,
			create_revision INTEGER, prev_revision INTEGER, lease INTEGER, value BLOB, old_value BLOB)`)
	Must(tb, err)
	_, err = db.ExecContext(tb.Context(), "INSERT INTO kine (name, deleted, value) VALUES (?, 0, 'first')", keyspace.FirstObject)
	Must(tb, err)
	for ; size > 0; size -= 1 << 20 {
		_, err = db.ExecContext(tb.Context(), "INSERT INTO kine (name, deleted, value) VALUES (?, 0, RANDOMBLOB(?))", fmt.Sprint("/", size), min(size, 1<<20))
		Must(tb, err)
	}
	return Digest(tb, s.Backup.SQLiteVolume)
}

// Digest hashes the keys and values of the database in a folder, whatever their order.
func Digest(tb testing.TB, dir string) string {
	tb.Helper()
	database, err := kine.Open(tb.Context(), filepath.Join(dir, "state.db"))
	Must(tb, err)
	defer database.Close()
	var digest [sha256.Size]byte
	Must(tb, database.Each(tb.Context(), func(key string, value []byte) error {
		own := sha256.Sum256(append([]byte(key), value...))
		subtle.XORBytes(digest[:], digest[:], own[:])
		return nil
	}))
	return hex.EncodeToString(digest[:])
}

// OpenBucket opens a URL from S3, with nothing of this machine's own settings for AWS.
func OpenBucket(tb testing.TB, url, secret string) *bucket.Bucket {
	tb.Helper()
	for name, value := range map[string]string{
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"AWS_PROFILE": "", protocol.KeyS3ID: "", protocol.KeyS3Secret: "", protocol.KeyS3Token: "",
	} {
		tb.Setenv(name, value)
	}
	b, err := bucket.Open(tb.Context(), url, ht.Dir(tb, map[string]string{protocol.KeyS3ID: S3ID + "\n", protocol.KeyS3Secret: secret + "\r\n"}), tb.TempDir())
	Must(tb, err)
	return b
}
