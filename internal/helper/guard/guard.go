// Package guard keeps k0s from pruning a stack of its own that it has yet to write.
//
// k0s parses every manifest in a folder before it applies or prunes anything, and tries again when
// a file is removed. So a guard is a file that cannot be parsed.
package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	fileName = "held-until-k0s-has-written-this-stack.yaml"
	content  = "[ This is not YAML on purpose: k0s must not apply this folder before it has filled it.\n"

	// LastingFileName is the guard of a stack that has a steady copy. k0s's log quotes this name.
	LastingFileName = "harmless-because-k0s-applies-a-steady-copy-of-this-stack.yaml"
	lastingContent  = "[ This is not YAML on purpose: k0s must apply the copy of this folder, and not the folder itself.\n"

	// quiet is how long a stack's files must be unchanged. A release of k0s may write more
	// manifests than Guard.Files.
	quiet = time.Second
)

// Place puts a guard into its folder.
func Place(g protocol.Guard) error {
	if err := os.MkdirAll(g.Dir, 0o755); err != nil {
		return err
	}
	if g.Steady != nil {
		return os.WriteFile(filepath.Join(g.Dir, LastingFileName), []byte(lastingContent), 0o644)
	}
	return os.WriteFile(filepath.Join(g.Dir, fileName), []byte(content), 0o644)
}

// Lift removes a guard if its stack is complete. It returns whether the guard is gone, and if not,
// how many manifests are there.
func Lift(g protocol.Guard, now time.Time) (gone bool, files int, err error) {
	path := filepath.Join(g.Dir, fileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return true, 0, nil
	} else if err != nil {
		return false, 0, err
	}
	entries, err := os.ReadDir(g.Dir)
	if err != nil {
		return false, 0, err
	}
	settled := true
	for _, entry := range entries {
		if entry.Name() == fileName || filepath.Ext(entry.Name()) != ".yaml" {
			continue
		}
		files++
		if info, err := entry.Info(); err != nil || now.Sub(info.ModTime()).Abs() < quiet {
			settled = false
		}
	}
	if files < max(g.Files, 1) || !settled {
		return false, files, nil
	}
	err = os.Remove(path)
	return err == nil, files, err
}
