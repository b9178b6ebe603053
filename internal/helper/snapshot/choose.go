package snapshot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var errNoSnapshot = errors.New("there is no such snapshot")

// choose returns the path of the snapshot that the spec asks for. One that is asked
// for by its path may not exist.
func choose(ctx context.Context, store Store, wanted, cluster string) (string, error) {
	switch {
	case wanted == "latest":
		return latest(ctx, store, cluster)
	case !filepath.IsLocal(wanted):
		return "", errNoSnapshot
	case isArchive(wanted):
		return wanted, nil
	}
	names, err := store.List(ctx, wanted)
	if err != nil {
		return "", &StoreError{err}
	}
	return path.Join(wanted, newest(names, isArchive)), nil
}

// latest never chooses between CAs. A cluster that was deleted and made again has
// new keys, and its empty snapshots are newer than the ones that are wanted.
func latest(ctx context.Context, store Store, cluster string) (string, error) {
	top, err := store.List(ctx, "")
	if err != nil {
		return "", &StoreError{err}
	}
	named, all := map[string]string{}, map[string]string{}
	for _, entry := range top {
		folder, isFolder := strings.CutSuffix(entry, "/")
		if !isFolder {
			continue
		}
		names, err := store.List(ctx, folder)
		if err != nil {
			return "", &StoreError{err}
		}
		if name := newest(names, func(name string) bool { return isOf(name, cluster) }); name != "" {
			named[folder] = path.Join(folder, name)
		}
		if name := newest(names, isArchive); name != "" {
			all[folder] = path.Join(folder, name)
		}
	}
	ofName, ofAny := slices.Sorted(maps.Values(named)), slices.Sorted(maps.Values(all))
	switch {
	case len(ofName) == 1:
		return ofName[0], nil
	case len(ofName) > 1:
		return "", fmt.Errorf("clusters named %s have left snapshots under %d different CAs, so the newest may be of an empty one that was made again; set snapshot to one of: %s",
			cluster, len(ofName), strings.Join(ofName, " "))
	case len(ofAny) == 1:
		return ofAny[0], nil
	case len(ofAny) > 1:
		return "", fmt.Errorf("no snapshot is of a cluster named %s, and several clusters have some; set snapshot to one of: %s",
			cluster, strings.Join(slices.Sorted(maps.Keys(all)), " "))
	}
	return "", errNoSnapshot
}

// newest relies on names that start with their time.
func newest(names []string, matches func(string) bool) string {
	for _, name := range slices.Backward(names) {
		if matches(name) {
			return name
		}
	}
	return ""
}
