package snapshot

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
)

// A Store holds snapshots, by paths with slashes.
type Store interface {
	// List returns the sorted names in a folder, or at the top for "". A subfolder's name ends in a
	// slash. A folder that does not exist is empty.
	List(ctx context.Context, folder string) ([]string, error)

	// Open returns fs.ErrNotExist if there is no such file.
	Open(ctx context.Context, path string) (io.ReadCloser, error)

	// Write gives a file its name only once write has succeeded and all is stored.
	Write(ctx context.Context, path string, write func(io.Writer) error) error

	// Remove removes a file. A path that ends in a slash is a folder whose files have been removed.
	Remove(ctx context.Context, path string) error
}

// A StoreError is a failure of the store and not of the snapshot, so a retry may succeed.
type StoreError struct{ Err error }

func (e *StoreError) Error() string { return "the snapshots cannot be read: " + e.Err.Error() }
func (e *StoreError) Unwrap() error { return e.Err }

// A Claim is the folder at which a volume of snapshots is mounted.
type Claim string

func (c Claim) path(name string) string { return filepath.Join(string(c), name) }

// List treats a folder that the pod may not read, such as lost+found, as empty.
func (c Claim) List(_ context.Context, folder string) ([]string, error) {
	names, err := disk.Entries(c.path(folder))
	if folder != "" && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR)) {
		return nil, nil
	}
	for i, name := range names {
		if isDir(filepath.Join(c.path(folder), name)) {
			names[i] += "/"
		}
	}
	return names, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c Claim) Open(_ context.Context, path string) (io.ReadCloser, error) {
	if isDir(c.path(path)) {
		return nil, fs.ErrNotExist
	}
	return os.Open(c.path(path))
}

// Write leaves the time out of the temporary file's name, so that the next snapshot overwrites the
// file that a killed pod has left.
func (c Claim) Write(_ context.Context, path string, write func(io.Writer) error) error {
	folder, name := filepath.Split(c.path(path))
	_, rest, _ := strings.Cut(name, "_")
	partial := filepath.Join(folder, ".partial_"+strings.TrimSuffix(strings.TrimSuffix(rest, encryptedSuffix), suffix))
	defer os.Remove(partial)
	if err := disk.Create(partial, write); err != nil {
		return err
	}
	if err := disk.Flush(partial); err != nil {
		return err
	}
	// The folder may be new too.
	return errors.Join(os.Rename(partial, c.path(path)), disk.Flush(folder), disk.Flush(filepath.Dir(filepath.Clean(folder))))
}

func (c Claim) Remove(_ context.Context, path string) error {
	if strings.HasSuffix(path, "/") {
		return os.RemoveAll(c.path(path)) // It may still have a file that was never finished.
	}
	return os.Remove(c.path(path))
}
