package snapshot

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// unverifiedSuffix names an empty file beside a snapshot that could not be read back.
const unverifiedSuffix = ".unverified"

// A file is a snapshot or a chain in a store, as its name describes it.
type file struct {
	path, time string
	owner      protocol.Owner
	unverified bool

	// chain is set once a chain's folder has been listed. time is then that of its newest moment.
	chain *chain
}

func isArchive(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, encryptedSuffix), suffix)
}

func isChain(name string) bool { return strings.HasSuffix(name, chainSuffix) }

// parseFile relies on a time having no underscore.
func parseFile(name string) file {
	stem, isChain := strings.CutSuffix(path.Base(name), chainSuffix)
	if !isChain {
		stem = strings.TrimSuffix(strings.TrimSuffix(stem, encryptedSuffix), suffix)
	}
	time, owner, _ := strings.Cut(stem, "_")
	return file{path: name, time: time, owner: protocol.ParseOwner(owner)}
}

// start returns the time in the file's name, or the zero time if it has none.
func (f file) start() time.Time {
	text, _, _ := strings.Cut(path.Base(f.path), "_")
	start, _ := time.Parse(protocol.SnapshotTime, text) // Go accepts a chain's fraction of a second too.
	return start
}

// listFiles returns the snapshots and the chains in a folder, oldest first.
func listFiles(ctx context.Context, store Store, folder string) ([]file, error) {
	names, err := store.List(ctx, folder)
	var files []file
	for _, name := range names {
		if dir, isDir := strings.CutSuffix(name, "/"); isArchive(name) || (isDir && isChain(dir)) {
			f := parseFile(path.Join(folder, name))
			_, f.unverified = slices.BinarySearch(names, name+unverifiedSuffix)
			files = append(files, f)
		}
	}
	return files, err
}
