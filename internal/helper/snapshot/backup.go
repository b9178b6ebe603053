package snapshot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Lister visits a cluster's objects as they were at one revision, and returns that revision.
type Lister func(context.Context, keyspace.Visitor) (revision int64, err error)

// A Source is where a snapshot's contents come from.
type Source struct {
	KeysDir, StateDir string
	List              Lister
}

// Taken describes a snapshot that has been stored and read back.
type Taken struct {
	Path string

	// PruneErr says why older snapshots were not removed. The backup has succeeded all
	// the same, and another attempt would only add one more snapshot.
	PruneErr error
}

// Take writes one snapshot, reads it back, and only then prunes older ones.
func (s Source) Take(ctx context.Context, store Store, config *protocol.Backup, now time.Time) (Taken, error) {
	draft, err := s.Gather(ctx, config, now)
	if err != nil {
		return Taken{}, err
	}
	name := path.Join(draft.Folder, now.UTC().Format(protocol.SnapshotTime)+"_"+config.Cluster+suffix+draft.key.suffix())
	if err := writeVerified(ctx, store, name, draft.Pack); err != nil {
		return Taken{}, err
	}
	return Taken{Path: name, PruneErr: prune(ctx, store, parseFile(name), config.Keep)}, nil
}

// A Draft is a snapshot that has yet to be packed.
type Draft struct {
	// Folder is where the cluster's backups are in a store.
	Folder string

	Keys, Record map[string][]byte
	Revision     int64

	dir string
	key Key
}

var folderName = regexp.MustCompile(`^\w+$`)

// Gather collects a snapshot's contents in the scratch space. It starts again if the keys change
// meanwhile, since they must be the ones that the objects were written with.
func (s Source) Gather(ctx context.Context, config *protocol.Backup, now time.Time) (*Draft, error) {
	for range 5 {
		draft, err := s.gatherOnce(ctx, config, now)
		if err != nil {
			return nil, err
		}
		if keys, err := disk.ReadMount(s.KeysDir); err != nil || maps.EqualFunc(keys, draft.Keys, bytes.Equal) {
			return draft, err
		}
	}
	return nil, errors.New("the keys changed during every attempt to take the snapshot")
}

func (s Source) gatherOnce(ctx context.Context, config *protocol.Backup, now time.Time) (*Draft, error) {
	keys, keysErr := disk.ReadMount(s.KeysDir)
	record, recordErr := disk.ReadMount(s.StateDir)
	d := &Draft{Keys: keys, Record: record, dir: filepath.Join(config.WorkDir, "snapshot"), key: config.EncryptTo}
	if err := errors.Join(keysErr, recordErr, d.Remove()); err != nil {
		return nil, err
	}
	// The fingerprint is checked because a restored cluster takes it from its snapshot, which a
	// tenant can edit.
	if d.Folder = strings.TrimSpace(string(record[protocol.RecordCAFingerprint])); !folderName.MatchString(d.Folder) {
		return nil, fmt.Errorf("the caFingerprint in the cluster's record, %.80q, is not a fingerprint", d.Folder)
	}

	about, err := s.saveObjects(ctx, filepath.Join(d.dir, objectsFile))
	if err != nil {
		return nil, err
	}
	about.Format, about.Time, about.Prefix, d.Revision = format, now.UTC(), keyspace.PrefixOf(config.Keyspace), about.Revision
	err = disk.Create(filepath.Join(d.dir, manifestFile), func(to io.Writer) error { return json.NewEncoder(to).Encode(about) })
	for dir, files := range map[string]map[string][]byte{keysDir: keys, stateDir: record} {
		for name, content := range files {
			err = errors.Join(err, disk.Fill(filepath.Join(d.dir, dir, name), bytes.NewReader(content)))
		}
	}
	return d, err
}

func (s Source) saveObjects(ctx context.Context, file string) (about manifest, err error) {
	hasRun := false
	err = disk.Create(file, func(to io.Writer) error {
		lines := json.NewEncoder(to)
		about.Revision, err = s.List(ctx, func(key string, value []byte) error {
			about.Objects, hasRun = about.Objects+1, hasRun || key == keyspace.FirstObject
			return lines.Encode(object{key, value})
		})
		return err
	})
	if err == nil && !hasRun {
		// Such a snapshot would cause a good one to be pruned.
		err = errors.New("the datastore has no Namespace kube-system, so no API server has run on it")
	}
	return about, err
}

// Pack writes the snapshot's file.
func (d *Draft) Pack(to io.Writer) error {
	sealed, err := d.key.seal(to)
	if err != nil {
		return err
	}
	if err := pack(d.dir, sealed); err != nil {
		return err
	}
	return sealed.Close()
}

// Remove frees the scratch space.
func (d *Draft) Remove() error { return os.RemoveAll(d.dir) }
