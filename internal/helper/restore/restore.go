// Package restore puts the objects of any backup into a new cluster's datastore of any kind.
package restore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// A Job is one restore.
type Job struct {
	*protocol.Restore

	Store snapshot.Store

	// TLSDir has the credentials of an external etcd. ClaimSocket is where the kine sidecar listens.
	TLSDir, ClaimSocket string
}

// Run restores a backup, and returns the entries for the Job's Secret. The datastore is not touched
// until the whole backup has been read and found sound.
func (j Job) Run(ctx context.Context) (map[string][]byte, error) {
	objects, err := newScratch(ctx, filepath.Join(j.WorkDir, "objects.db"))
	if err != nil {
		return nil, err
	}
	defer objects.remove()
	backup, err := snapshot.Read(ctx, j.Store, j.Restore, objects)
	if err != nil {
		return nil, err
	}
	if err := j.checkPrefix(backup, objects); err != nil {
		return nil, err
	}

	revision := nextRevision(backup.Revision, time.Now())
	switch j.Datastore {
	case protocol.DatastoreEtcd:
		err = j.onVolume(backup, func(dir string) error { return j.createEtcd(ctx, dir, revision, objects) })
	case protocol.DatastoreSQLite:
		err = j.onVolume(backup, func(dir string) error { return createSQLite(ctx, dir, revision, objects) })
	case protocol.DatastoreExternalEtcd:
		err = j.fillEtcd(ctx, backup, objects)
	case protocol.DatastoreSQL:
		err = j.fillKine(ctx, backup, revision, objects)
	default:
		err = fmt.Errorf("this release does not know the datastore %.20s", j.Datastore)
	}
	if err != nil {
		return nil, err
	}
	slog.Info("Restored "+backup.Path, "moment", protocol.FormatMoment(backup.Moment))
	return describe(backup), nil
}

// nextRevision returns a revision above any that clients can have seen, which makes them list again.
// It comes from the clock, because they may have seen those of another restore of the same backup.
// No cluster averages as many writes as the 10,000 a second by which it rises.
func nextRevision(backup int64, now time.Time) int64 {
	if byClock := now.UnixMilli() * 10; byClock > backup {
		return byClock
	}
	return backup + 1_000_000_000 // One of the clocks is wrong.
}

// checkPrefix refuses objects that only open under the key at which they were stored. A cluster
// has such objects only if its tenant has written an encryption config for it.
func (j Job) checkPrefix(backup *snapshot.Backup, objects *scratch) error {
	if backup.Prefix == keyspace.PrefixOf(j.Keyspace) {
		return nil
	}
	return objects.each(func(key string, value []byte) error {
		if bytes.HasPrefix(value, []byte("k8s:enc:aesgcm:")) || bytes.HasPrefix(value, []byte("k8s:enc:kms:")) {
			return fmt.Errorf("%.200s is encrypted in a way that ties it to the etcd prefix %.200s; restore it into a datastore with that prefix", key, backup.Prefix)
		}
		return nil
	})
}

var secretKey = regexp.MustCompile(`^[-._a-zA-Z0-9]+$`)

func describe(backup *snapshot.Backup) map[string][]byte {
	result := map[string][]byte{"snapshot": []byte(backup.Path), "moment": []byte(protocol.FormatMoment(backup.Moment))}
	for prefix, entries := range map[string]map[string][]byte{"keys.": backup.Keys, "state.": backup.Record} {
		for name, content := range entries {
			if secretKey.MatchString(name) && name[0] != '.' {
				result[prefix+name] = content
			}
		}
	}
	return result
}

// onVolume gives the data that create writes its final name only when it is complete and synced. It
// stores the etcd CA beside the data, so that a pod can check that the data is its cluster's.
func (j Job) onVolume(backup *snapshot.Backup, create func(dir string) error) error {
	partial, restored := filepath.Join(j.Volume, "restoring"), filepath.Join(j.Volume, "restored")
	if err := errors.Join(os.RemoveAll(partial), os.RemoveAll(restored)); err != nil {
		return err
	}
	if err := create(partial); err != nil {
		return fmt.Errorf("the objects of %s cannot be written; is the volume large enough? %w", backup.Path, err)
	}
	if err := errors.Join(disk.Fill(filepath.Join(partial, "etcd-ca.crt"), bytes.NewReader(backup.Keys["etcd-ca.crt"])), disk.FlushAll(partial)); err != nil {
		return err
	}
	return errors.Join(os.Rename(partial, restored), disk.Flush(j.Volume))
}

func createSQLite(ctx context.Context, dir string, revision int64, objects *scratch) error {
	// SQLite would not let the group write the file.
	file := filepath.Join(dir, "state.db")
	if err := disk.Fill(file, bytes.NewReader(nil)); err != nil {
		return err
	}
	return kine.Create(ctx, file, revision, objects.each)
}
