package snapshot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// Restore unpacks a snapshot beside where the live data will be, and returns the
// entries for the Job's Secret. The volume is not touched until the whole snapshot
// has been read and found sound.
func Restore(ctx context.Context, store Store, config *protocol.Restore) (map[string][]byte, error) {
	name, err := choose(ctx, store, config)
	if err != nil {
		return nil, err
	}
	work := filepath.Join(config.WorkDir, "snapshot")
	if err := fetch(ctx, store, name, config.IdentityDir, work); err != nil {
		return nil, err
	}

	result, err := describe(work)
	kind := string(result["state.datastore"])
	if err != nil || len(result["keys.etcd-ca.crt"]) == 0 || kind == "" {
		return nil, fmt.Errorf("%s is not a snapshot of a ManagedCluster", name)
	}
	switch {
	case kind == protocol.DatastoreSQLite && config.Datastore == protocol.DatastoreEtcd:
		if err := migrateToEtcd(ctx, work); err != nil {
			return nil, fmt.Errorf("the database in %s cannot be copied into etcd: %w", name, err)
		}
	case kind == protocol.DatastoreSQLite && config.Datastore == kind:
		if err := raiseSQLite(ctx, filepath.Join(work, sqliteDir, "state.db")); err != nil {
			return nil, fmt.Errorf("the database in %s cannot be restored: %w", name, err)
		}
	case kind != config.Datastore:
		return nil, fmt.Errorf("%s is of the datastore %.20s, and this cluster's is %s; delete the ManagedCluster and create it with the snapshot's", name, kind, config.Datastore)
	}
	if err := place(ctx, config, work, name); err != nil {
		return nil, err
	}
	result["snapshot"] = []byte(name)
	return result, nil
}

// fetch unpacks a snapshot into a folder. Its errors distinguish a failing store, a wrong key, a
// full disk and a damaged archive.
func fetch(ctx context.Context, store Store, name, identityDir, dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	stored, err := store.Open(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoSnapshot
	} else if err != nil {
		return &StoreError{err}
	}
	defer stored.Close()

	download := &watchedReader{Reader: stored}
	archive, err := decrypted(download, identityDir)
	if err == nil {
		err = unpack(archive, dir)
	}
	_, ofIdentity := errors.AsType[identityError](err)
	switch {
	case err == nil:
		return nil
	case download.err != nil:
		return &StoreError{download.err}
	case ofIdentity:
		return fmt.Errorf("%s is encrypted, and %w", name, err)
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("the node has no room to unpack %s", name)
	}
	return fmt.Errorf("%s is damaged: %s", name, quote.Text(err.Error()))
}

// A watchedReader remembers its own error, which the readers that wrap it would report as a damaged
// archive.
type watchedReader struct {
	io.Reader
	err error
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}

var secretKey = regexp.MustCompile(`^[-._a-zA-Z0-9]+$`)

func describe(work string) (map[string][]byte, error) {
	result := map[string][]byte{}
	for _, dir := range []string{keysDir, stateDir} {
		names, err := entries(filepath.Join(work, dir))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if !secretKey.MatchString(name) {
				continue
			}
			if result[dir+"."+name], err = os.ReadFile(filepath.Join(work, dir, name)); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

// place gives the data its final name only when it is complete and synced. It stores the etcd CA
// beside the data, so that a pod can check that the data is its cluster's.
func place(ctx context.Context, config *protocol.Restore, work, name string) error {
	partial, restored := filepath.Join(config.Volume, "restoring"), filepath.Join(config.Volume, "restored")
	if err := errors.Join(os.RemoveAll(partial), os.RemoveAll(restored)); err != nil {
		return err
	}
	if config.Datastore == protocol.DatastoreEtcd {
		if err := restoreEtcd(ctx, filepath.Join(work, etcdFile), partial, config.Member, config.PeerURL, revisionGap); err != nil {
			return fmt.Errorf("etcd cannot restore %s: %w", name, err)
		}
	} else if err := copyDir(filepath.Join(work, sqliteDir), partial); err != nil {
		return fmt.Errorf("the database in %s cannot be copied; is the volume large enough? %w", name, err)
	}
	if err := errors.Join(copyFile(filepath.Join(work, keysDir, "etcd-ca.crt"), filepath.Join(partial, "etcd-ca.crt")), flushAll(partial)); err != nil {
		return err
	}
	return errors.Join(os.Rename(partial, restored), flush(config.Volume))
}

// revisionGap exceeds the number of revisions that a cluster can have made since its snapshot.
const revisionGap = 1_000_000_000

// raiseSQLite checks the database and raises its revision. Closing it moves the write-ahead log
// into the file.
func raiseSQLite(ctx context.Context, file string) error {
	database, err := kine.Open(ctx, file)
	if err != nil {
		return err
	}
	return errors.Join(database.Raise(ctx, revisionGap), database.Close())
}

// restoreEtcd runs the etcdutl of the etcd that will read the data. It raises the revision above
// any that clients have seen, which makes them list again.
func restoreEtcd(ctx context.Context, file, dir, member, peerURL string, raiseBy int64) error {
	out, err := exec.CommandContext(ctx, "etcdutl", "snapshot", "restore", file, "--data-dir="+dir,
		"--bump-revision="+strconv.FormatInt(raiseBy, 10), "--mark-compacted",
		"--name="+member, "--initial-cluster="+member+"="+peerURL,
		"--initial-advertise-peer-urls="+peerURL, "--initial-cluster-token="+rand.Text(),
	).CombinedOutput()
	_, _ = os.Stderr.Write(out) // for the Job's log
	if _, message, found := strings.Cut(string(out), "Error: "); err != nil && found {
		return fmt.Errorf("%.200s", strings.TrimSpace(message))
	}
	return err
}
