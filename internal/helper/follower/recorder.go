package follower

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

const (
	firstRetry = 500 * time.Millisecond
	lastRetry  = 8 * time.Second

	// checkInterval is how often the recorder makes sure that its watch works, and closes a segment
	// that is as old. So a change leaves the recorder within twice that time.
	checkInterval = 5 * time.Second

	// A new chain begins after this much, which bounds the time that a restore takes.
	maxChainAge     = 24 * time.Hour
	maxChainChanges = 1_000_000

	// maxCatchUp bounds the revisions that are asked for after a break. kine loads them all at once,
	// in the control plane's pod. A new base costs it less.
	maxCatchUp = 5000
)

var (
	errStalled    = errors.New("the datastore's changes do not arrive")
	errChainIsDue = errors.New("a new chain is due")
)

// A recorder writes chains into the spool. Only one goroutine uses it.
type recorder struct {
	*Follower

	spool    *spool
	progress *progress

	// chain is nil until the first base, and after one has ended.
	chain *chain

	// unsafeSince is the time up to which the last chain had every change.
	unsafeSince time.Time
}

func (r *recorder) run(ctx context.Context) {
	var errorLog loop.ErrorLog
	pause := firstRetry
	loop.Run(ctx, func(ctx context.Context) time.Duration {
		began := time.Now()
		err := r.session(ctx)
		if ctx.Err() != nil {
			return 0
		}
		errorLog.Warn("Cannot follow the datastore", err)
		r.progress.readFailed(err)
		if r.chain != nil && (errors.Is(err, keyspace.ErrHistoryLost) || r.chain.storeChanges() != nil) {
			r.endChain()
		}
		if pause = min(2*pause, lastRetry); time.Since(began) > checkInterval {
			pause = firstRetry
		}
		return pause
	})
	r.endChain()
}

// session records over one connection, until that fails.
func (r *recorder) session(ctx context.Context) error {
	datastore, err := r.Connect()
	if err != nil {
		return err
	}
	defer datastore.Close()
	head, err := datastore.Head(ctx)
	if err != nil {
		return err
	}
	if r.chain != nil {
		if err := r.checkResumable(ctx, datastore, head); errors.Is(err, keyspace.ErrHistoryLost) {
			r.endChain()
		} else if err != nil {
			return err
		}
	}
	if r.chain == nil {
		if head, err = datastore.Head(ctx); err == nil {
			err = r.beginChain(ctx, datastore, head.Revision, now())
		}
	}
	for err == nil {
		if err = r.follow(ctx, datastore); errors.Is(err, errChainIsDue) {
			// The next chain begins exactly where this one ends.
			revision, at := r.chain.revision, r.chain.heard
			r.endChain()
			err = r.beginChain(ctx, datastore, revision, at)
		}
	}
	return err
}

// checkResumable also notices a datastore that has gone back, as when its own backup was restored.
func (r *recorder) checkResumable(ctx context.Context, datastore Datastore, head keyspace.Head) error {
	if missed := head.Revision - r.chain.revision; missed < 0 || missed > maxCatchUp {
		return keyspace.ErrHistoryLost
	}
	if last := r.chain.lastWrite; last.Key != "" {
		return datastore.Confirm(ctx, last.Key, last.Revision)
	}
	return nil
}

// beginChain spools a base that has the objects of a revision, which was the latest at some time.
func (r *recorder) beginChain(ctx context.Context, datastore Datastore, revision int64, at time.Time) error {
	source := snapshot.Source{KeysDir: r.KeysDir, StateDir: r.StateDir, List: func(ctx context.Context, visit keyspace.Visitor) (int64, error) {
		return revision, datastore.List(ctx, revision, visit)
	}}
	draft, err := source.Gather(ctx, r.Backup, at)
	if err != nil {
		return err
	}
	defer draft.Remove() //nolint:errcheck // The next base removes it too.

	writer := snapshot.NewChain(draft, r.Cluster, at)
	base := &piece{file: r.spool.newFile(), path: writer.BasePath, isBase: true, span: protocol.Span{From: at, To: at}, waitingSince: cmp.Or(r.unsafeSince, at)}
	if err := disk.Create(base.file, draft.Pack); err != nil {
		return errors.Join(err, removeFile(base.file))
	}
	if r.spool.isFull() {
		slog.Warn("Giving up the changes that could not be stored, for a new chain")
		base.waitingSince = cmp.Or(r.spool.oldest(), base.waitingSince)
		r.spool.drop()
	}
	if err := r.spool.add(base); err != nil {
		return err
	}
	r.chain = &chain{writer: writer, spool: r.spool, keys: draft.Keys, record: draft.Record, start: at, since: at, heard: at, revision: revision}
	r.progress.recorded(at)
	return nil
}

func (r *recorder) endChain() {
	if r.chain != nil {
		r.unsafeSince, r.chain = r.chain.end(), nil
	}
}

// follow records the chain's changes until the watch fails, or a new chain is due.
func (r *recorder) follow(ctx context.Context, datastore Datastore) error {
	head, err := datastore.Head(ctx)
	if err != nil {
		return err
	}
	r.chain.resume(head.Revision, now())

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	arrived, ended, after := make(chan []keyspace.Change), make(chan error, 1), r.chain.revision
	go func() {
		ended <- datastore.Watch(ctx, after, func(changes []keyspace.Change) {
			select {
			case arrived <- changes:
			case <-ctx.Done():
			}
		})
	}()

	ticker, ticked, probes := time.NewTicker(checkInterval), time.Now(), make(chan probe, 1)
	defer ticker.Stop()
	for probing := false; err == nil; r.progress.recorded(r.chain.spooledUntil()) {
		select {
		case err = <-ended:
			return cmp.Or(err, errStalled)
		case changes := <-arrived:
			// If this process was held up, changes have waited and their times are unknown.
			if time.Since(ticked) > 2*checkInterval {
				return errStalled
			}
			err = r.chain.add(changes, now())
		case <-ticker.C:
			if time.Since(ticked) > 2*checkInterval {
				return errStalled
			}
			if ticked = time.Now(); !probing {
				probing = true
				go probe{at: now(), seen: r.chain.revision}.send(ctx, datastore, probes)
			}
		case answered := <-probes:
			err = r.check(answered, head)
			head, probing = answered.Head, false
		}
	}
	return err
}

// A probe asks for the datastore's Head, without holding up the changes meanwhile.
type probe struct {
	keyspace.Head
	err error

	// seen is the last revision that had arrived at the time of asking.
	at   time.Time
	seen int64
}

func (p probe) send(ctx context.Context, datastore Datastore, answers chan<- probe) {
	p.Head, p.err = datastore.Head(ctx)
	answers <- p
}

// check makes sure that the watch has got as far as the datastore had at the last check, and then
// does what is due.
func (r *recorder) check(p probe, last keyspace.Head) error {
	c := r.chain
	if p.err != nil {
		return p.err
	} else if c.revision < last.Pulse || p.Revision < p.seen {
		return errStalled
	}
	r.progress.readFailed(nil)
	// Changes that are on their way would not belong to a moment before they arrive.
	if c.revision >= p.Pulse {
		c.catchUp(p.at)
	}
	if c.catchingUp {
		return nil
	}

	keys, keysErr := disk.ReadMount(r.KeysDir)
	record, recordErr := disk.ReadMount(r.StateDir)
	if err := errors.Join(keysErr, recordErr); err != nil {
		return err
	}
	var err error
	if !maps.EqualFunc(record, c.record, bytes.Equal) {
		err = c.addRecord(record)
	}
	if err == nil && c.open != nil && p.at.Sub(c.open.firstAt) >= checkInterval {
		err = c.storeChanges()
	}
	isLong := c.changes >= maxChainChanges || (c.changes > 0 && p.at.Sub(c.start) >= maxChainAge)
	if err == nil && c.heard.After(c.start) && (isLong || r.spool.isFull() || !maps.EqualFunc(keys, c.keys, bytes.Equal)) {
		err = errChainIsDue
	}
	return err
}

// now has the precision of a chain's times, and follows the wall clock as a user's restore.at does.
func now() time.Time { return time.Now().UTC().Truncate(snapshot.Precision) }
