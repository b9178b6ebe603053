package snapshot

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
	"go.etcd.io/etcd/api/v3/mvccpb"
	"google.golang.org/protobuf/proto"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// readDatabase reads the objects of a snapshot of format 1 or 2, which has the datastore's own
// files. It returns their revision.
func readDatabase(ctx context.Context, dir string, sink Sink) (revision int64, err error) {
	file := filepath.Join(dir, etcdFile)
	if _, err := os.Stat(file); err != nil {
		return listSQLite(ctx, filepath.Join(dir, sqliteDir), sink.Put)
	}
	// bbolt panics on a damaged page.
	err = loop.Try(func() error {
		revision, err = listEtcd(file, sink)
		return err
	})
	return revision, err
}

// In etcd's file, each write is under a key of 17 bytes that begins with its revision. A deletion
// has one more byte.
const revisionBytes = 17

// listEtcd replays every write that etcd has not compacted, which includes the last one of each key.
func listEtcd(file string, sink Sink) (revision int64, err error) {
	database, err := bbolt.Open(file, 0o600, &bbolt.Options{ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer database.Close()
	err = database.View(func(tx *bbolt.Tx) error {
		writes := tx.Bucket([]byte("key"))
		if writes == nil {
			return errors.New("it is not etcd's")
		}
		return writes.ForEach(func(at, encoded []byte) error {
			var entry mvccpb.KeyValue
			if err := proto.Unmarshal(encoded, &entry); err != nil {
				return err
			}
			revision = int64(binary.BigEndian.Uint64(at)) //nolint:gosec // etcd wrote it from an int64.
			if key := string(entry.GetKey()); len(at) == revisionBytes && keyspace.Kept(key, entry.GetLease()) {
				return sink.Put(key, entry.GetValue())
			}
			return sink.Delete(string(entry.GetKey()))
		})
	})
	return revision, err
}
