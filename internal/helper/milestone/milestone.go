// Package milestone lets a pod's containers, which start together, wait for each other. A milestone
// is a file in the folder that they share.
package milestone

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// A Milestone is the name of its file.
type Milestone string

const (
	// Installed says that the helper and the runner are in the folder, and Prepared that all else is in place too.
	Installed Milestone = "installed"
	Prepared  Milestone = "prepared"

	// ServerAnswers says that the programs which need the API server may start.
	ServerAnswers Milestone = "server-answers"
)

// boot is the content of each file. The folder outlasts a reboot of the node, and a milestone must not.
func boot() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // A sandbox may hide it.
	return "boot " + string(id)
}

func (m Milestone) path(dir string) string { return filepath.Join(dir, string(m)) }

// Set marks the milestone as reached, or as no longer so.
func (m Milestone) Set(dir string, reached bool) error {
	if reached {
		return os.WriteFile(m.path(dir), []byte(boot()), 0o644)
	}
	if err := os.Remove(m.path(dir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Reached reports whether the milestone has been set.
func (m Milestone) Reached(dir string) bool {
	content, err := os.ReadFile(m.path(dir))
	return err == nil && string(content) == boot()
}

// ReachedAt returns when the milestone was set, or the zero time if it has not been.
func (m Milestone) ReachedAt(dir string) time.Time {
	file, err := os.Stat(m.path(dir))
	if err != nil || !m.Reached(dir) {
		return time.Time{}
	}
	return file.ModTime()
}

// Await reports whether the milestone was reached before ctx ended.
func (m Milestone) Await(ctx context.Context, dir string) bool {
	for began := time.Now(); !m.Reached(dir); {
		if !loop.Sleep(ctx, min(max(time.Since(began)/50, 10*time.Millisecond), 250*time.Millisecond)) {
			return false
		}
	}
	return true
}
