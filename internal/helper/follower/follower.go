// Package follower keeps a cluster's continuous backup.
//
// A recorder turns the datastore's changes into the files of a chain, in a spool on the pod's disk.
// An uploader moves those files to the store, in order. Neither waits for the other, so a slow store
// costs no memory, does not falsify the times of changes, and never holds up the datastore.
package follower

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// A Datastore is a connection as keyspace.Client makes one.
type Datastore interface {
	Head(context.Context) (keyspace.Head, error)
	List(ctx context.Context, revision int64, visit keyspace.Visitor) error
	Confirm(ctx context.Context, key string, revision int64) error
	Watch(ctx context.Context, after int64, handle func([]keyspace.Change)) error
	Close() error
}

// A Follower is one process that writes chains. It never goes on with another's, so each chain has
// one writer even if two pods overlap.
type Follower struct {
	*protocol.Backup

	KeysDir, StateDir string
	Store             snapshot.Store

	// MaxSpool bounds the bytes that wait on the disk while the store is away. Beyond it, a new base
	// takes their place.
	MaxSpool int64

	// Connect is called after every failure, so that it can read renewed certificates.
	Connect func() (Datastore, error)

	// Report is called every second.
	Report func(protocol.FollowerReport)
}

// drainTimeout is within the 30 seconds that a pod has once it is told to stop.
const drainTimeout = 20 * time.Second

// Run follows the datastore until ctx ends, and then stores what it has recorded.
func (f *Follower) Run(ctx context.Context) error {
	dir := filepath.Join(f.WorkDir, "spool")
	if err := os.RemoveAll(dir); err != nil { // An earlier process may have left files of its own chain.
		return err
	}
	spool, progress, stored := newSpool(dir, f.MaxSpool), &progress{started: time.Now()}, make(chan string, 1)

	draining, stopDraining := context.WithCancel(context.WithoutCancel(ctx))
	defer stopDraining()
	var others sync.WaitGroup
	others.Go(func() { loop.Run(ctx, f.tidyAfter(stored, progress)) })
	others.Go(func() {
		loop.Run(ctx, func(context.Context) time.Duration {
			f.Report(progress.report(spool.oldest(), time.Now()))
			return time.Second
		})
	})
	others.Go(func() {
		(&uploader{store: f.Store, spool: spool, progress: progress, baseStored: stored}).run(draining)
	})

	(&recorder{Follower: f, spool: spool, progress: progress}).run(ctx)
	spool.close()
	defer time.AfterFunc(drainTimeout, stopDraining).Stop()
	others.Wait()
	return nil
}

// tidyAfter returns a step that waits until a new chain has its base, and then prunes the older
// chains and finds out what they can restore. stored gives the cluster's folder.
func (f *Follower) tidyAfter(stored <-chan string, progress *progress) func(context.Context) time.Duration {
	var folder string
	return func(ctx context.Context) time.Duration {
		if folder == "" {
			select {
			case <-ctx.Done():
				return 0
			case folder = <-stored:
			}
		}
		chains := snapshot.Chains{Store: f.Store, Folder: folder, Owner: f.Cluster}
		pruneErr := chains.Prune(ctx, f.Keep, time.Now())
		covered, err := chains.Coverage(ctx)
		if err != nil {
			slog.Warn("Cannot list the chains", "error", err)
			return time.Minute
		}
		progress.surveyed(covered, pruneErr)
		folder = ""
		return 0
	}
}
