// Package files reads Kubernetes objects from files, folders and standard input. Its errors
// name the file and the line, and never quote a value, which may be secret.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// maxFileSize leaves room for the Nodes of a large host, as kubectl prints them.
const maxFileSize = 128 << 20

// An Object is a Kubernetes object and the place where it was written.
type Object struct {
	unstructured.Unstructured

	// Source is the file and the line at which the object's document starts.
	Source string

	document decode.Document
}

// String names the object in a message.
func (o *Object) String() string {
	if o.GetName() == "" {
		return o.GetKind()
	}
	return fmt.Sprintf("%s %q", o.GetKind(), o.GetName())
}

// A Reader reads files, folders and standard input.
type Reader struct {
	readStdin func() ([]byte, error)
}

// NewReader returns a Reader that reads the path "-" from stdin. It buffers stdin, so that "-" can
// be given more than once.
func NewReader(stdin io.Reader) *Reader {
	return &Reader{readStdin: sync.OnceValues(func() ([]byte, error) { return readAll(stdin) })}
}

// Name is how messages refer to a path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// File returns the objects in one file.
func (r *Reader) File(path string) ([]*Object, error) {
	data, err := r.read(path)
	if err != nil {
		// A PathError would repeat the path, with which every error starts.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", Name(path), err)
	}
	return Parse(Name(path), data)
}

// FileOrFolder returns the objects in a file, or in the YAML and JSON files
// that lie directly in a folder.
func (r *Reader) FileOrFolder(path string) ([]*Object, error) {
	if !isFolder(path) {
		return r.File(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var all []*Object
	for _, entry := range entries {
		// Editors and macOS leave hidden files with the same extension.
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !HasExtension(entry.Name()) {
			continue
		}
		objects, err := r.File(filepath.Join(path, entry.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, objects...)
	}
	return all, nil
}

// HasExtension reports whether a file is named as a manifest.
func HasExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != Stdin && err == nil && info.IsDir()
}

func (r *Reader) read(path string) ([]byte, error) {
	if path == Stdin {
		return r.readStdin()
	}
	if isFolder(path) {
		return nil, errors.New("is a folder; name a file in it")
	}
	file, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(file)
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("is larger than %d MiB", maxFileSize>>20)
	}
	return data, err
}
