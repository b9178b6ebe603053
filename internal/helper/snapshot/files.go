package snapshot

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// unverifiedSuffix names an empty file beside a snapshot that could not be read back.
const unverifiedSuffix = ".unverified"

// A file is a snapshot in a store, as its name describes it.
type file struct {
	path, time string
	owner      protocol.Owner
	unverified bool
}

func isArchive(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, encryptedSuffix), suffix)
}

// parseFile relies on a time having no underscore.
func parseFile(name string) file {
	time, owner, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(path.Base(name), encryptedSuffix), suffix), "_")
	return file{path: name, time: time, owner: protocol.ParseOwner(owner)}
}

// listFiles returns the snapshots in a folder, oldest first.
func listFiles(ctx context.Context, store Store, folder string) ([]file, error) {
	names, err := store.List(ctx, folder)
	var files []file
	for _, name := range names {
		if isArchive(name) {
			f := parseFile(path.Join(folder, name))
			_, f.unverified = slices.BinarySearch(names, name+unverifiedSuffix)
			files = append(files, f)
		}
	}
	return files, err
}
