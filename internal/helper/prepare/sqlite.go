package prepare

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func (p Pod) sqlite(config protocol.SQLite) error {
	if err := os.MkdirAll(config.MountPoint, 0o755); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(config.Volume, "state.db")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	// A restored snapshot is used only if it has this cluster's etcd CA.
	restored := filepath.Join(config.Volume, "restored")
	if theirs, err := os.ReadFile(filepath.Join(restored, "etcd-ca.crt")); err == nil {
		ours, err := os.ReadFile(filepath.Join(p.KeysDir, "etcd-ca.crt"))
		if err != nil {
			return err
		}
		if bytes.Equal(ours, theirs) {
			return adopt(restored, config.Volume)
		}
	}

	// A cluster that has run must not start empty. It would look healthy, and its snapshots would
	// cause the good ones to be pruned.
	if _, err := os.Stat(filepath.Join(p.StateDir, protocol.RecordStartedVersion)); err == nil && !config.Ephemeral {
		return errors.New("the database is gone from its volume. Restore a snapshot into a new ManagedCluster")
	}
	return nil
}

// adopt moves the write-ahead log first, since the database's presence marks the move as done.
func adopt(restored, volume string) error {
	if err := take(restored, volume, "state.db-wal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := take(restored, volume, "state.db"); err != nil {
		return err
	}
	return os.RemoveAll(restored)
}

func take(from, to, name string) error {
	path := filepath.Join(from, name)
	if err := os.Chown(path, os.Getuid(), os.Getgid()); err != nil {
		return err
	}
	if err := os.Chmod(path, 0o660); err != nil {
		return err
	}
	return os.Rename(path, filepath.Join(to, name))
}
