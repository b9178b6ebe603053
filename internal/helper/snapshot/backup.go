package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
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

// Taken describes a snapshot that has been stored and read back.
type Taken struct {
	Path string

	// PruneErr says why older snapshots were not removed. The backup has succeeded all
	// the same, and another attempt would only add one more snapshot.
	PruneErr error
}

var folderName = regexp.MustCompile(`^\w+$`)

// Take writes one snapshot, reads it back, and only then prunes older ones.
func (s Source) Take(ctx context.Context, store Store, config *protocol.Backup, now time.Time) (Taken, error) {
	work := filepath.Join(config.WorkDir, "snapshot")
	if err := whileUnchanged(s.KeysDir, func() error { return s.gather(ctx, config, work) }); err != nil {
		return Taken{}, err
	}
	fingerprint, err := os.ReadFile(filepath.Join(work, stateDir, protocol.RecordCAFingerprint))
	if err != nil {
		return Taken{}, err
	}
	// The fingerprint is checked because a restored cluster takes it from its snapshot, which a
	// tenant can edit.
	folder := strings.TrimSpace(string(fingerprint))
	if !folderName.MatchString(folder) {
		return Taken{}, fmt.Errorf("the caFingerprint in the cluster's record, %.80q, is not a fingerprint", folder)
	}

	name := path.Join(folder, now.UTC().Format(protocol.SnapshotTime)+"_"+config.Cluster+suffix)
	write := func(to io.Writer) error { return pack(work, to) }
	if len(config.EncryptTo) > 0 {
		name, write = name+encryptedSuffix, encrypted(write, config.EncryptTo)
	}
	if err := writeVerified(ctx, store, name, write); err != nil {
		return Taken{}, err
	}
	return Taken{Path: name, PruneErr: prune(ctx, store, parseFile(name), config.Keep)}, nil
}

func (s Source) gather(ctx context.Context, config *protocol.Backup, work string) error {
	if err := errors.Join(os.RemoveAll(work), copyDir(s.KeysDir, filepath.Join(work, keysDir))); err != nil {
		return err
	}
	state := filepath.Join(work, stateDir)
	if err := whileUnchanged(s.StateDir, func() error { return errors.Join(os.RemoveAll(state), copyDir(s.StateDir, state)) }); err != nil {
		return err
	}
	if config.EtcdURL == "" {
		return copySQLite(config.SQLiteVolume, filepath.Join(work, sqliteDir))
	}
	if err := s.SaveEtcd(ctx, filepath.Join(work, etcdFile)); err != nil {
		return fmt.Errorf("etcd gave no snapshot: %w", err)
	}
	return nil
}

// whileUnchanged repeats read until it has run within one version of a mounted Secret or
// ConfigMap. The kubelet replaces all of its files at once, by moving the link ..data.
func whileUnchanged(mount string, read func() error) error {
	version := func() string {
		target, _ := os.Readlink(filepath.Join(mount, "..data")) // a plain folder has only one version
		return target
	}
	for range 5 {
		before := version()
		if err := read(); version() == before {
			return err
		}
	}
	return fmt.Errorf("%s changed during every attempt to take the snapshot", mount)
}

// copySQLite copies a live database. The header of the write-ahead log changes whenever SQLite
// restarts the log. If the header is unchanged, a copy of the log holds every page that was written
// while the file was copied. Without a log, the file itself must be unchanged.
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
