package snapshot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"filippo.io/age"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A Sink collects a backup's objects. A later call for a key overrules an earlier one.
type Sink interface {
	Put(key string, value []byte) error
	Delete(key string) error
}

// A Backup is what a snapshot or a chain holds besides its objects.
type Backup struct {
	Path   string
	Moment time.Time

	Keys, Record map[string][]byte

	// Revision is that of the last change, and Prefix is where the datastore had the objects.
	Revision int64
	Prefix   string
}

// Read finds the backup that a config asks for, and gives its objects to a Sink. After an error,
// what the Sink has is of no use.
func Read(ctx context.Context, store Store, config *protocol.Restore, sink Sink) (*Backup, error) {
	chosen, err := choose(ctx, store, config)
	if err != nil {
		return nil, err
	}
	r := &reader{
		store: store, sink: watchedSink{sink}, dir: filepath.Join(config.WorkDir, "snapshot"),
		privateKeys: sync.OnceValues(func() ([]age.Identity, error) { return readIdentities(config.IdentityDir) }),
		Backup:      Backup{Path: chosen.path, Moment: chosen.start(), Keys: map[string][]byte{}, Record: map[string][]byte{}, Prefix: keyspace.Registry},
	}
	if chosen.chain != nil {
		return &r.Backup, r.replay(ctx, chosen)
	}
	if err = r.readSnapshot(ctx, chosen.path); errors.Is(err, errMissing) {
		err = errNoSnapshot
	}
	return &r.Backup, err
}

type reader struct {
	Backup

	store       Store
	sink        Sink
	privateKeys func() ([]age.Identity, error)

	// dir takes the datastore's own files from a snapshot of format 1 or 2.
	dir string
}

// maxEntry is the size of a Secret, which is where the keys and the record go.
const maxEntry = 1 << 20

func (r *reader) readSnapshot(ctx context.Context, name string) error {
	if err := os.RemoveAll(r.dir); err != nil {
		return err
	}
	defer os.RemoveAll(r.dir)
	var about manifest
	objects := 0
	readEntry := func(entry string, content io.Reader) (err error) {
		switch dir, file := path.Split(entry); {
		case dir == keysDir+"/":
			r.Keys[file], err = io.ReadAll(io.LimitReader(content, maxEntry))
		case dir == stateDir+"/":
			r.Record[file], err = io.ReadAll(io.LimitReader(content, maxEntry))
		case entry == manifestFile:
			err = json.NewDecoder(content).Decode(&about)
		case entry == objectsFile:
			err = eachLine(json.NewDecoder(content), func(o object) error { objects++; return r.sink.Put(o.Key, o.Value) })
		case entry == etcdFile, dir == sqliteDir+"/":
			err = disk.Fill(filepath.Join(r.dir, entry), content)
		}
		return err
	}
	stored, err := r.store.Open(ctx, name)
	if err = r.decode(name, stored, err, func(archive io.Reader) error { return unpack(archive, readEntry) }); err != nil {
		return err
	}

	switch {
	case len(r.Keys["etcd-ca.crt"]) == 0 || len(r.Record["datastore"]) == 0:
		return fmt.Errorf("%s is not a snapshot of a ManagedCluster", name)
	case about.Format > format:
		return fmt.Errorf("%s is of format %d, which this release does not know; upgrade the function", name, about.Format)
	case about.Format == 0:
		if r.Revision, err = readDatabase(ctx, r.dir, r.sink); err != nil {
			return fmt.Errorf("the database in %s cannot be read: %w", name, err)
		}
		return nil
	case objects != about.Objects:
		return fmt.Errorf("%s %w: it has %d of its %d objects", name, errDamaged, objects, about.Objects)
	}
	r.Moment, r.Revision, r.Prefix = about.Time, about.Revision, cmp.Or(about.Prefix, r.Prefix)
	return nil
}

var (
	errMissing = errors.New("is missing")
	errDamaged = errors.New("is damaged")
)

// decode decrypts what Store.Open has returned, and passes it to read. Its errors distinguish a
// failing store, a wrong key, a fault of this pod and a damaged file.
func (r *reader) decode(name string, stored io.ReadCloser, openErr error, read func(io.Reader) error) error {
	if errors.Is(openErr, fs.ErrNotExist) {
		return fmt.Errorf("%s %w", name, errMissing)
	} else if openErr != nil {
		return &StoreError{openErr}
	}
	defer stored.Close()

	download := &watchedReader{Reader: stored}
	content, err := decrypted(download, r.privateKeys)
	if err == nil {
		err = read(content)
	}
	_, ofIdentity := errors.AsType[identityError](err)
	_, ofSink := errors.AsType[sinkError](err)
	_, ofDisk := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return nil
	case download.err != nil:
		return &StoreError{download.err}
	case ofIdentity:
		return fmt.Errorf("%s is encrypted, and %w", name, err)
	case ofSink, ofDisk:
		return fmt.Errorf("the node cannot unpack %s: %w", name, err)
	}
	return fmt.Errorf("%s %w: %s", name, errDamaged, quote.Text(err.Error()))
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

// A watchedSink marks its errors, for the same reason.
type watchedSink struct{ sink Sink }

type sinkError struct{ error }

func (s watchedSink) Put(key string, value []byte) error { return asSinkError(s.sink.Put(key, value)) }
func (s watchedSink) Delete(key string) error            { return asSinkError(s.sink.Delete(key)) }

func asSinkError(err error) error {
	if err != nil {
		return sinkError{err}
	}
	return nil
}
