package rig

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"testing"

	"filippo.io/age"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/bucket"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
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
	return Snapshots{
		Source: snapshot.Source{
			KeysDir:  ht.Dir(tb, map[string]string{"etcd-ca.crt": "ca"}),
			StateDir: ht.Dir(tb, map[string]string{"caFingerprint": "f1", "datastore": "SQLite"}),
		},
		Backup: &protocol.Backup{WorkDir: tb.TempDir(), Cluster: "demo", Keep: 2, SQLiteVolume: tb.TempDir(), EncryptTo: []string{identity.Recipient().String()}},
		Restore: &protocol.Restore{
			WorkDir: shortDir(tb), Snapshot: "latest", Cluster: "demo", IdentityDir: ht.Dir(tb, map[string]string{"key": identity.String()}),
			Datastore: "SQLite", Volume: tb.TempDir(), Member: "default", PeerURL: "http://127.0.0.1:2380",
		},
	}
}

// shortDir has room for a socket's name, which a folder named after the test may lack.
func shortDir(tb testing.TB) string {
	dir, err := os.MkdirTemp("", "")
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, os.RemoveAll(dir)) })
	return dir
}

// FillVolume gives the cluster a database of bytes that do not compress, and returns its path.
func (s Snapshots) FillVolume(tb testing.TB, size int64) string {
	tb.Helper()
	file, err := os.Create(filepath.Join(s.Backup.SQLiteVolume, "state.db"))
	Must(tb, err)
	defer file.Close()
	_, err = io.CopyN(file, rand.Reader, size)
	Must(tb, err)
	return file.Name()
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
