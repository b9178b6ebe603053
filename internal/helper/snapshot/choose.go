package snapshot

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var errNoSnapshot = errors.New("there is no such snapshot")

// choose returns the path of the snapshot that the spec asks for. If the spec gives a path, choose
// does not check that it exists.
func choose(ctx context.Context, store Store, config *protocol.Restore) (string, error) {
	self, wanted, missing := protocol.ParseOwner(config.Cluster), config.Snapshot, errNoSnapshot
	hidden := func(f file) bool { return config.OnlyOwnNamespace && f.owner.Namespace != self.Namespace }
	if config.OnlyOwnNamespace {
		missing = fmt.Errorf("%w; from a bucket that teams share, only snapshots whose names show the namespace %s can be restored, "+
			"so ask the platform team for one from an earlier release", errNoSnapshot, self.Namespace)
	}
	switch {
	case !filepath.IsLocal(wanted), isArchive(wanted) && hidden(parseFile(wanted)):
		return "", missing
	case isArchive(wanted):
		return wanted, nil
	}
	files, err := listFor(ctx, store, wanted)
	if err != nil {
		return "", &StoreError{err}
	}
	if files = slices.DeleteFunc(files, func(f file) bool { return f.unverified || hidden(f) }); len(files) == 0 {
		return "", missing
	}
	return latest(closest(files, self), self)
}

// listFor lists the snapshots in one folder or, for latest, in all of them.
func listFor(ctx context.Context, store Store, wanted string) ([]file, error) {
	if wanted != "latest" {
		return listFiles(ctx, store, wanted)
	}
	top, err := store.List(ctx, "")
	if err != nil {
		return nil, err
	}
	var all []file
	for _, entry := range top {
		if folder, isFolder := strings.CutSuffix(entry, "/"); isFolder {
			files, err := listFiles(ctx, store, folder)
			if err != nil {
				return nil, err
			}
			all = append(all, files...)
		}
	}
	return all, nil
}

// closest returns the snapshots with the cluster's name and namespace, or else those with its name,
// or else all. A snapshot of format 1 or 2 names no namespace, and so matches any.
func closest(files []file, self protocol.Owner) []file {
	named := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return f.owner.Name != self.Name })
	switch {
	case len(named) == 0:
		return files
	case slices.ContainsFunc(named, func(f file) bool { return f.owner.Namespace == self.Namespace }):
		return slices.DeleteFunc(named, func(f file) bool { return f.owner.Namespace != self.Namespace && f.owner.Namespace != "" })
	}
	return named
}

// A series is the snapshots of one CA and name in one namespace of one host. The clusters that took
// them cannot have run at the same time, so each replaced the one before.
type series struct{ folder, name, namespace, host string }

func (f file) series() series {
	return series{path.Dir(f.path), f.owner.Name, f.owner.Namespace, f.owner.Host}
}

// latest returns the newest snapshot, or an error if the others may be of a different cluster. It
// never chooses between CAs: a cluster that was deleted and recreated has new keys, and its empty
// snapshots are newer than the ones that are wanted.
func latest(files []file, self protocol.Owner) (string, error) {
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.time, b.time) })
	newest, heads := files[len(files)-1], map[series]file{}
	for _, f := range files {
		heads[f.series()] = f
	}
	chosen := newest.series()

	follows := func(head file) bool {
		if other := head.series(); other.folder != chosen.folder || other.name != chosen.name {
			return false
		}
		// A cluster that existed when a snapshot of format 1 or 2 was taken has since been upgraded.
		upgraded := head.owner.Namespace == "" && slices.ContainsFunc(files, func(f file) bool { return f.series() == chosen && f.owner.Created <= head.time })
		movedHere := chosen.namespace == self.Namespace && chosen.host == self.Host
		return head == newest || upgraded || movedHere
	}
	var choices []string
	folders, certain := map[string]bool{}, true
	for _, head := range heads {
		choices, folders[head.series().folder], certain = append(choices, head.path), true, certain && follows(head)
	}
	if certain {
		return newest.path, nil
	}
	slices.Sort(choices)
	cause := "several clusters have left snapshots, so the newest may be of a copy or of another cluster"
	if len(folders) > 1 && chosen.name == self.Name {
		cause = fmt.Sprintf("clusters named %s have left snapshots under %d different CAs, so the newest may be of an empty one that was made again", self.Name, len(folders))
	}
	return "", fmt.Errorf("%s; set snapshot to one of: %s", cause, strings.Join(choices, " "))
}
