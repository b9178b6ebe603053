// Package snapshot writes and restores the archives that hold a cluster's keys, record and data.
//
// An archive is <CA fingerprint>/<time>_<protocol.Owner>.tar.gz, with .age after that
// if it is encrypted. It holds keys/, state/ and either etcd.db or sqlite/. Every later
// release must restore this format.
package snapshot

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The entries of an archive.
const (
	keysDir   = "keys"
	stateDir  = "state"
	sqliteDir = "sqlite"
	etcdFile  = "etcd.db"

	suffix          = ".tar.gz"
	encryptedSuffix = ".age"
)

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

// unpack extracts the regular files of an archive, and skips any whose path would leave dir.
func unpack(archive io.Reader, dir string) error {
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
			if err := fill(filepath.Join(dir, name), reader); err != nil {
				return err
			}
		}
	}
}

// create makes the file writable by the group, through which pods share a volume.
func create(path string, write func(io.Writer) error) error {
	if err := makeDir(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o660)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}

func makeDir(dir string) error { return os.MkdirAll(dir, 0o770) }

func fill(path string, content io.Reader) error {
	return create(path, func(file io.Writer) error {
		_, err := io.Copy(file, content)
		return err
	})
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return fill(to, source)
}

// entries lists a folder in order, without the dot files of the kubelet and of
// unfinished archives.
func entries(dir string) ([]string, error) {
	all, err := os.ReadDir(dir)
	var names []string
	for _, entry := range all {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func copyDir(from, to string) error {
	names, err := entries(from)
	for _, name := range names {
		err = errors.Join(err, copyFile(filepath.Join(from, name), filepath.Join(to, name)))
	}
	return err
}

// flush syncs a file or a folder to the disk.
func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func flushAll(dir string) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return flush(path)
	})
}
