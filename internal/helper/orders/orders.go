// Package orders reads the files in which the function instructs the helper. Of
// ours it imports only protocol.
package orders

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Read returns a pod's orders.
func Read(path string) (*protocol.Orders, error) {
	var orders protocol.Orders
	if err := decode(path, &orders); err != nil {
		return nil, err
	}
	return &orders, checkVersion(orders.Version, max(protocol.Version, protocol.VersionWithNamespaces))
}

// A Bundle is one version of the bundle Secret.
type Bundle struct {
	protocol.Guest

	// Files has the stacks' files. The kubelet writes each version of a Secret to a
	// folder of its own, so all that is read from here belongs together.
	Files fs.FS
}

// ReadBundle returns the bundle that is mounted at dir.
func ReadBundle(dir string) (*Bundle, error) {
	path, err := filepath.EvalSymlinks(filepath.Join(dir, protocol.GuestFile))
	if err != nil {
		return nil, err
	}
	bundle := Bundle{Files: os.DirFS(filepath.Dir(path))}
	if err := decode(path, &bundle.Guest); err != nil {
		return nil, err
	}
	return &bundle, checkVersion(bundle.Version, protocol.Version)
}

// ReadRedirects returns the redirects in the Secret that is mounted at dir. A
// Secret without the file has none.
func ReadRedirects(dir string) ([]protocol.Redirect, error) {
	var redirects []protocol.Redirect
	err := decode(filepath.Join(dir, protocol.RedirectsFile), &redirects)
	if os.IsNotExist(err) {
		return nil, nil
	}
	return redirects, err
}

func decode(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("cannot read %s: %w", filepath.Base(path), err)
	}
	return nil
}

func checkVersion(version, known int) error {
	if version > known {
		return fmt.Errorf("the orders are of version %d, and this helper knows version %d; use the helper of the function's own release", version, known)
	}
	return nil
}
