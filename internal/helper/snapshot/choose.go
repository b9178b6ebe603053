package snapshot

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var errNoSnapshot = errors.New("there is no such snapshot")

// A choice is the snapshot or the chain to restore.
type choice struct {
	file

	// moment is how far a chain is replayed.
	moment time.Time

	// others are the backups from which it was chosen.
	others []file
}

// choose finds what the spec asks for. If the spec gives the path of a snapshot, choose does not
// check that it exists.
func choose(ctx context.Context, store Store, config *protocol.Restore) (choice, error) {
	self, wanted, missing := protocol.ParseOwner(config.Cluster), config.Snapshot, errNoSnapshot
	hidden := func(f file) bool { return config.OnlyOwnNamespace && f.owner.Namespace != self.Namespace }
	if config.OnlyOwnNamespace {
		missing = fmt.Errorf("%w; from a bucket that teams share, only snapshots whose names show the namespace %s can be restored, "+
			"so ask the platform team for one from an earlier release", errNoSnapshot, self.Namespace)
	}
	switch {
	case !filepath.IsLocal(wanted), isArchive(wanted) && hidden(parseFile(wanted)):
		return choice{}, missing
	case isArchive(wanted):
		return choice{file: parseFile(wanted)}, nil
	}
	files, err := listFor(ctx, store, wanted)
	if err == nil {
		files, err = listChains(ctx, store, closest(slices.DeleteFunc(files, func(f file) bool { return f.unverified || hidden(f) }), self))
	}
	switch {
	case err != nil:
		return choice{}, &StoreError{err}
	case len(files) == 0:
		return choice{}, missing
	case config.At != "":
		return chooseMoment(files, self, config.At)
	}
	newest, err := latest(files, self)
	if err != nil || newest.chain == nil {
		return choice{file: newest}, err
	}
	return choice{file: newest, moment: newest.chain.end(), others: files}, nil
}

// listChains lists the chains among some files, and drops the folders that hold nothing. It puts the
// chains first, so that a snapshot wins over a chain that ends within the same second.
func listChains(ctx context.Context, store Store, files []file) ([]file, error) {
	var chains, snapshots []file
	for _, f := range files {
		if !isChain(f.path) {
			snapshots = append(snapshots, f)
			continue
		}
		listed, err := listChain(ctx, store, f)
		if err != nil {
			return nil, err
		}
		if listed.base != "" || len(listed.segments) > 0 {
			f.chain, f.time = listed, listed.end().Format(protocol.SnapshotTime)
			chains = append(chains, f)
		}
	}
	return append(chains, snapshots...), nil
}

// chooseMoment finds the chain that has a moment.
func chooseMoment(files []file, self protocol.Owner, at string) (choice, error) {
	moment, timeErr := protocol.ParseMoment(at)
	var covered Coverage
	var whole, broken []file
	for _, f := range files {
		if f.chain == nil {
			continue
		}
		own := f.chain.coverage()
		if covered = covered.With(own...); own.has(moment) {
			whole = append(whole, f)
		} else if moment.After(own.Whole().To) && !moment.Before(f.chain.start) && !moment.After(f.chain.end()) {
			broken = append(broken, f) // The restore will name the file that it lacks.
		}
	}
	if len(whole) == 0 {
		whole = broken
	}
	if timeErr != nil {
		return choice{}, fmt.Errorf("restore.at %w, such as Z or +01:00; %s", timeErr, covered.describe(moment))
	} else if len(whole) == 0 {
		return choice{}, fmt.Errorf("%s cannot be restored: %s", protocol.FormatMoment(moment), covered.describe(moment))
	}
	// Where one chain takes over from another, both have the moment. The earlier one is chosen, since
	// that is the moment on offer when the later one's base is damaged.
	newest, err := latest(slices.Clone(whole), self)
	if err != nil {
		return choice{}, err
	}
	first := whole[slices.IndexFunc(whole, func(f file) bool { return f.series() == newest.series() })]
	return choice{file: first, moment: moment, others: files}, nil
}

// offerEarlier adds the way out to the error of a chain whose base cannot be restored.
func (c choice) offerEarlier(err error) error {
	var last time.Time
	offer := err
	for _, f := range c.others {
		if f.path == c.path || f.series() != c.series() {
			continue
		}
		if f.chain == nil && f.start().After(last) && !f.start().After(c.moment) {
			last, offer = f.start(), fmt.Errorf("%w; the last backup before it is %s, which restore.snapshot can name in place of restore.at", err, f.path)
		} else if f.chain != nil {
			if end := f.chain.coverage().Whole().To; end.After(last) && !end.After(c.moment) {
				last, offer = end, offerMoment(err, end)
			}
		}
	}
	return offer
}

// listFor lists one chain, the backups in one folder or, for latest, those in all folders.
func listFor(ctx context.Context, store Store, wanted string) ([]file, error) {
	if isChain(wanted) {
		return []file{parseFile(wanted)}, nil
	}
	if wanted != protocol.Latest {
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

// latest returns the newest backup, or an error if the others may be of a different cluster. It
// never chooses between CAs: a cluster that was deleted and recreated has new keys, and its empty
// snapshots are newer than the ones that are wanted.
func latest(files []file, self protocol.Owner) (file, error) {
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
		return newest, nil
	}
	slices.Sort(choices)
	cause := "several clusters have left snapshots, so the newest may be of a copy or of another cluster"
	if len(folders) > 1 && chosen.name == self.Name {
		cause = fmt.Sprintf("clusters named %s have left snapshots under %d different CAs, so the newest may be of an empty one that was made again", self.Name, len(folders))
	}
	return file{}, fmt.Errorf("%s; set snapshot to one of: %s", cause, strings.Join(choices, " "))
}
