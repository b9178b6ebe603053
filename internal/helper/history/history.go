// Package history records which of a pod's programs have exited and why, in a file that outlives
// the server's container. `runner run` writes it and `helper watch-server` reads it.
package history

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
)

// These are the programs that the health check knows by name. Server is k0s or k3s itself, and the
// others are k0s's names for its children.
const (
	Server    = "server"
	APIServer = "kube-apiserver"
	Kine      = "kine"
)

const maxExits = 32

// File is the server's history in a pod's shared folder.
func File(dir string) string { return filepath.Join(dir, "history.json") }

// SiblingFile is the history of a program in another container. Each file thus has one writer.
func SiblingFile(dir, container string) string {
	return filepath.Join(dir, "history-"+container+".json")
}

// Exits returns the exits of all of a pod's programs, the latest last.
func Exits(dir string) []Exit {
	exits := Read(File(dir)).Exits
	siblings, _ := filepath.Glob(SiblingFile(dir, "*")) // only a bad pattern fails
	for _, path := range siblings {
		exits = append(exits, Read(path).Exits...)
	}
	slices.SortStableFunc(exits, func(a, b Exit) int { return a.At.Compare(b.At) })
	return exits
}

// A History is the recent past of a pod's server.
type History struct {
	// Running is still set at the next start if the container was killed.
	Running bool `json:"running"`

	// Exits are the unexpected exits, the latest last.
	Exits []Exit `json:"exits,omitempty"`
}

// An Exit is the end of one program.
type Exit struct {
	Program string    `json:"program"`
	At      time.Time `json:"at"`

	// Message is copied from the log, and may hold a secret.
	Message string `json:"words,omitempty"`
}

// Read returns the history in a file, or an empty one.
func Read(path string) History {
	h, _ := jsonfile.Read[History](path) // there is no file before the first start
	return h
}

// Add records an exit, and forgets the oldest.
func (h *History) Add(exit Exit) {
	h.Exits = append(h.Exits, exit)
	h.Exits = h.Exits[max(0, len(h.Exits)-maxExits):]
}

// Write replaces the file atomically.
func (h *History) Write(path string) error { return jsonfile.Write(path, 0o640, h) }
