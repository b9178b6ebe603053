package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Source is where a snapshot's contents come from.
type Source struct {
	KeysDir, StateDir string

	// SaveEtcd writes a snapshot of etcd to a file.
	SaveEtcd func(ctx context.Context, path string) error
}

// Take writes one snapshot, prunes older ones, and returns its path in the store.
func (s Source) Take(ctx context.Context, store Store, orders *protocol.Backup, now time.Time) (string, error) {
	work := filepath.Join(orders.WorkDir, "snapshot")
	if err := os.RemoveAll(work); err != nil {
		return "", err
	}
	if err := s.gather(ctx, orders, work); err != nil {
		return "", err
	}
	fingerprint, err := os.ReadFile(filepath.Join(work, stateDir, "caFingerprint"))
	if err != nil {
		return "", err
	}

	folder := strings.TrimSpace(string(fingerprint))
	name := now.UTC().Format("20060102T150405Z") + "_" + orders.Cluster + suffix
	write := func(to io.Writer) error { return pack(work, to) }
	if len(orders.EncryptTo) > 0 {
		name, write = name+encryptedSuffix, encrypted(write, orders.EncryptTo)
	}
	written := path.Join(folder, name)
	if err := store.Write(ctx, written, write); err != nil {
		return "", fmt.Errorf("cannot store the snapshot: %w", err)
	}
	if err := prune(ctx, store, folder, name, orders); err != nil {
		return written, fmt.Errorf("the snapshot is stored, but older ones cannot be removed: %w", err)
	}
	return written, nil
}

func (s Source) gather(ctx context.Context, orders *protocol.Backup, work string) error {
	if err := errors.Join(copyDir(s.KeysDir, filepath.Join(work, keysDir)), copyDir(s.StateDir, filepath.Join(work, stateDir))); err != nil {
		return err
	}
	if orders.EtcdURL == "" {
		return copySQLite(orders.SQLiteVolume, filepath.Join(work, sqliteDir))
	}
	if err := s.SaveEtcd(ctx, filepath.Join(work, etcdFile)); err != nil {
		return fmt.Errorf("etcd gave no snapshot: %w", err)
	}
	return nil
}

// prune leaves alone a cluster that was restored beside this one, which shares
// the folder but not the name.
func prune(ctx context.Context, store Store, folder, newest string, orders *protocol.Backup) error {
	names, err := store.List(ctx, folder)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == newest || !isOf(name, orders.Cluster) })
	for _, name := range names[:max(0, len(names)-max(orders.Keep-1, 0))] {
		err = cmp.Or(store.Remove(ctx, path.Join(folder, name)), err)
	}
	return err
}

// copySQLite copies a live database. The log's header changes whenever SQLite
// starts the log anew. While it stays, a copy of the log holds every page that was
// written during the copy of the file. With no log, the file must stay as it is.
func copySQLite(volume, to string) error {
	database := filepath.Join(volume, "state.db")
	for range 10 {
		before, err := generation(database)
		if err != nil {
			return err
		}
		if err := errors.Join(os.RemoveAll(to), copyFile(database, filepath.Join(to, "state.db"))); err != nil {
			return err
		}
		if err := copyFile(database+"-wal", filepath.Join(to, "state.db-wal")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if after, err := generation(database); err != nil || after == before {
			return err
		}
		time.Sleep(time.Second)
	}
	return errors.New("the database changed during every attempt to copy it")
}

func generation(database string) (string, error) {
	if log, err := os.Open(database + "-wal"); err == nil {
		defer log.Close()
		if header, err := io.ReadAll(io.LimitReader(log, 32)); err != nil || len(header) > 0 {
			return string(header), err
		}
	}
	info, err := os.Stat(database)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
}
