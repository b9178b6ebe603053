package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var errNoSnapshot = errors.New("the claim has no such snapshot")

// choose returns the path within dir of the snapshot that the spec asks for.
func choose(dir, wanted, cluster string) (string, error) {
	if wanted == "latest" {
		return latest(dir, cluster)
	}
	info, err := os.Stat(filepath.Join(dir, wanted))
	if err != nil || !filepath.IsLocal(wanted) {
		return "", errNoSnapshot
	}
	if !info.IsDir() {
		return wanted, nil
	}
	if name := newest(filepath.Join(dir, wanted), isArchive); name != "" {
		return path.Join(wanted, name), nil
	}
	return "", errNoSnapshot
}

// latest never chooses between CAs. A cluster that was deleted and made again has
// new keys, and its empty snapshots are newer than the ones that are wanted.
func latest(dir, cluster string) (string, error) {
	folders, err := entries(dir)
	if err != nil {
		return "", fmt.Errorf("the claim cannot be read: %w", err)
	}
	named, all := map[string]string{}, map[string]string{}
	for _, folder := range folders {
		if name := newest(filepath.Join(dir, folder), func(name string) bool { return isOf(name, cluster) }); name != "" {
			named[folder] = path.Join(folder, name)
		}
		if name := newest(filepath.Join(dir, folder), isArchive); name != "" {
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

func isArchive(name string) bool { return strings.HasSuffix(name, suffix) }

// newest relies on names that start with their time. What cannot be listed, such
// as lost+found, has no snapshot.
func newest(folder string, matches func(string) bool) string {
	names, _ := entries(folder)
	for _, name := range slices.Backward(names) {
		if matches(name) {
			return name
		}
	}
	return ""
}
