// Package snapshot writes and reads the files that hold a cluster's keys, record and objects. Those are
// snapshots, and the chains of a continuous backup. docs/reference/snapshots.md describes the
// formats, and every later release must read them all.
package snapshot

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"time"
)

// The entries of an archive.
const (
	keysDir      = "keys"
	stateDir     = "state"
	objectsFile  = "objects.jsonl"
	manifestFile = "snapshot.json"

	// Formats 1 and 2 have the datastore's own files in place of those two.
	sqliteDir = "sqlite"
	etcdFile  = "etcd.db"

	suffix          = ".tar.gz"
	encryptedSuffix = ".age"
)

// format is the version of the files that this release writes.
const format = 3

// A manifest describes the objects of a snapshot.
type manifest struct {
	Format   int       `json:"format"`
	Time     time.Time `json:"time"`
	Revision int64     `json:"revision"`
	Objects  int       `json:"objects"`

	// Prefix is where the datastore had the objects.
	Prefix string `json:"prefix"`
}

// An object is a line of objectsFile.
type object struct {
	Key   string `json:"key"`
	Value []byte `json:"value"`
}

// pack writes a folder as an archive. After an error it writes no trailer, so that the archive
// cannot be mistaken for a complete one.
func pack(dir string, to io.Writer) error {
	compressed := gzip.NewWriter(to)
	writer := tar.NewWriter(compressed)
	if err := writer.AddFS(os.DirFS(dir)); err != nil {
		return err
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return compressed.Close()
}

// unpack visits the regular files of an archive, and skips any whose path would leave a folder.
func unpack(archive io.Reader, visit func(name string, content io.Reader) error) error {
	stream, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	for reader := tar.NewReader(stream); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, stream) // gzip's checksum is at the very end
			return err
		} else if err != nil {
			return err
		}
		if name := path.Clean(header.Name); header.Typeflag == tar.TypeReg && filepath.IsLocal(name) {
			if err := visit(name, reader); err != nil {
				return err
			}
		}
	}
}
