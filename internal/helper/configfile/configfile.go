// Package configfile reads the files in which the function configures the helper.
package configfile

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Read returns a pod's config.
func Read(path string) (*protocol.PodConfig, error) {
	config, err := jsonfile.Read[protocol.PodConfig](path)
	if err != nil {
		return nil, err
	}
	return &config, checkVersion(config.Version, max(protocol.Version, protocol.VersionOfBackups))
}

// A Bundle is one version of the bundle Secret.
type Bundle struct {
	protocol.Guest

	// Files has the stacks' files. The kubelet writes each version of a Secret to a folder of its
	// own, so all files that are read from here are of one version.
	Files fs.FS
}

// ReadBundle returns the bundle that is mounted at dir.
func ReadBundle(dir string) (*Bundle, error) {
	path, err := filepath.EvalSymlinks(filepath.Join(dir, protocol.GuestFile))
	if err != nil {
		return nil, err
	}
	guest, err := jsonfile.Read[protocol.Guest](path)
	if err != nil {
		return nil, err
	}
	return &Bundle{Guest: guest, Files: os.DirFS(filepath.Dir(path))}, checkVersion(guest.Version, protocol.Version)
}

// ParseBundle returns the bundle in a Secret's data.
func ParseBundle(data map[string][]byte) (*Bundle, error) {
	files := fstest.MapFS{} // the standard library's only file system in memory
	for name, content := range data {
		files[name] = &fstest.MapFile{Data: content}
	}
	bundle := &Bundle{Files: files}
	if err := json.Unmarshal(data[protocol.GuestFile], &bundle.Guest); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", protocol.GuestFile, err)
	}
	return bundle, checkVersion(bundle.Version, protocol.Version)
}

// ReadRedirects returns the redirects in the Secret that is mounted at dir. A
// Secret without the file has none.
func ReadRedirects(dir string) ([]protocol.Redirect, error) {
	redirects, err := jsonfile.Read[[]protocol.Redirect](filepath.Join(dir, protocol.RedirectsFile))
	if os.IsNotExist(err) {
		return nil, nil
	}
	return redirects, err
}

func checkVersion(version, known int) error {
	if version > known {
		return fmt.Errorf("the config is of version %d, and this helper knows version %d; use the helper of the function's own release", version, known)
	}
	return nil
}
