// Package steady keeps a start of k0s from replacing the guest's system pods.
//
// k0s writes three DaemonSets differently from one start to the next, and each difference rolls their pods.
// Before 1.36 the flags of kube-router and kube-proxy come in the order of a Go map. konnectivity's agent
// has the number of running replicas in its environment, and that number goes through 0 at a start.
//
// k0s applies a file one second after it has written it, so correcting the file in place would be a race.
// Instead a guard keeps k0s from ever applying such a folder, and k0s applies a corrected copy beside it.
package steady

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const fileName = "stack.yaml"

// A Stack is a folder into which k0s writes manifests, and the copy of that folder.
type Stack struct {
	Dir  string
	Copy protocol.SteadyCopy

	// copied is what Dir held when the copy was last written.
	copied []byte
}

// Update makes the copy match what k0s has written. After an error, the copy is as it was.
func (s *Stack) Update() error {
	entries, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return s.empty()
	} else if err != nil {
		return err
	}
	var written []byte
	for _, entry := range entries {
		if entry.Name() == guard.LastingFileName || filepath.Ext(entry.Name()) != ".yaml" {
			continue
		}
		// k0s writes its files by renaming them, so each is whole.
		content, err := os.ReadFile(filepath.Join(s.Dir, entry.Name()))
		if err != nil {
			return err
		}
		written = append(append(written, "\n---\n"...), content...)
	}
	if written == nil || bytes.Equal(written, s.copied) {
		return nil
	}
	corrected, err := correct(written, s.Copy)
	if err != nil {
		return err
	}
	if err := s.write(corrected); err != nil {
		return err
	}
	s.copied = written
	return nil
}

// write never lets k0s see the copy's folder without its whole file, because k0s would prune the stack.
func (s *Stack) write(content []byte) error {
	staging := filepath.Join(s.Dir, "partial") // k0s looks into no folder inside a stack.
	if err := os.MkdirAll(staging, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(staging, fileName), content, 0o644); err != nil {
		return err
	}
	if _, err := os.Stat(s.Copy.Dir); errors.Is(err, fs.ErrNotExist) {
		return os.Rename(staging, s.Copy.Dir)
	}
	return os.Rename(filepath.Join(staging, fileName), filepath.Join(s.Copy.Dir, fileName))
}

// empty has k0s prune the copy's objects. k0s removes a stack's folder to uninstall the stack.
func (s *Stack) empty() error {
	s.copied = nil
	if err := os.MkdirAll(s.Copy.Dir, 0o755); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(s.Copy.Dir, fileName))
}
