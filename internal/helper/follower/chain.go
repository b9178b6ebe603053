package follower

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

const (
	// tolerance is how much later than its write a change's time may be.
	tolerance = time.Second

	// maxSegment bounds the bytes of the objects in a segment, which an upload holds in memory.
	maxSegment = 2 << 20
)

// A chain is the one that is being recorded.
//
// A change has the time at which it arrived. That is no use for changes that were made while no
// watch was open. So the moments from the last one heard until all of those have arrived belong to
// no segment, and cannot be restored.
type chain struct {
	writer *snapshot.ChainWriter
	spool  *spool

	keys, record map[string][]byte
	start        time.Time
	changes      int

	// revision is the last that has arrived, and lastWrite is the last change that left its key in place.
	revision  int64
	lastWrite keyspace.Change

	// heard is the time up to which every change has arrived. It never goes back, even if the clock does.
	heard time.Time

	// While catchingUp is set, the revisions up to backlog are arriving. inGap is set once one of
	// them has been recorded too late.
	catchingUp, inGap bool
	backlog           int64

	// since is the first moment of the next segment. open is that segment, once it has a line.
	since time.Time
	open  *segment

	// broken is the error that has made the rest of the chain unusable.
	broken error
}

type segment struct {
	file     *os.File
	buffered *bufio.Writer
	size     int

	// firstAt is the earliest time at which one of its changes can have been made.
	firstAt time.Time
}

// resume notes the datastore's revision at the start of a watch.
func (c *chain) resume(revision int64, at time.Time) {
	if c.catchingUp, c.backlog = true, revision; c.revision >= revision {
		c.catchUp(at)
	}
}

// catchUp notes that every change up to some time has arrived.
func (c *chain) catchUp(at time.Time) {
	c.catchingUp, c.inGap, c.heard = false, false, latest(latest(c.heard, c.since), at)
}

// add records changes that have just arrived.
func (c *chain) add(changes []keyspace.Change, at time.Time) error {
	at = latest(latest(c.heard, c.since), at)
	isLate := c.catchingUp && at.Sub(c.heard) > tolerance
	for _, change := range changes {
		if c.revision = change.Revision; !change.Deleted {
			c.lastWrite = keyspace.Change{Key: change.Key, Revision: change.Revision}
		}
		if change.Churn {
			continue
		}
		madeAt := at
		if c.inGap || (isLate && change.Revision <= c.backlog) {
			if !c.inGap {
				c.closeSegment()
			}
			c.inGap, c.since, madeAt = true, at, c.heard
		}
		c.write(madeAt, len(change.Value), func() error { return c.writer.WriteChange(at, change) })
		c.changes++
	}
	if c.revision >= c.backlog || !c.catchingUp {
		c.catchUp(at)
	}
	if c.open != nil && c.open.size >= maxSegment && !c.catchingUp {
		c.closeSegment()
	}
	return c.broken
}

func (c *chain) addRecord(record map[string][]byte) error {
	c.record = record
	c.write(c.heard, 0, func() error { return c.writer.WriteRecord(c.heard, record) })
	return c.broken
}

func (c *chain) write(madeAt time.Time, size int, encode func() error) {
	if c.open == nil {
		c.openSegment(madeAt)
	}
	if c.broken == nil {
		c.open.size, c.broken = c.open.size+size, encode()
	}
}

func (c *chain) openSegment(firstAt time.Time) {
	if c.broken != nil {
		return
	}
	file, err := os.Create(c.spool.newFile())
	if c.broken = err; err == nil {
		c.open = &segment{file: file, buffered: bufio.NewWriter(file), firstAt: firstAt}
		c.broken = c.writer.Open(c.open.buffered)
	}
}

// storeChanges spools the open segment, unless the state after its last change was never the datastore's latest.
func (c *chain) storeChanges() error {
	if c.open != nil && !c.catchingUp {
		c.closeSegment()
	}
	return c.broken
}

// closeSegment spools a segment that reaches the last moment heard. Without changes, that segment
// says that nothing has changed.
func (c *chain) closeSegment() {
	if c.open == nil && c.heard.After(c.since) {
		c.openSegment(time.Time{})
	}
	if c.open == nil || c.broken != nil {
		return
	}
	span := protocol.Span{From: c.since, To: c.heard}
	path, err := c.writer.Close(span)
	if c.broken = errors.Join(err, c.open.buffered.Flush(), c.open.file.Close()); c.broken == nil {
		c.broken = c.spool.add(&piece{file: c.open.file.Name(), path: path, span: span, waitingSince: c.open.firstAt})
	}
	if c.broken == nil {
		c.since, c.open = c.heard, nil
	}
}

// spooledUntil returns the time up to which every change is in the spool.
func (c *chain) spooledUntil() time.Time {
	if c.open != nil {
		return cmp.Or(c.open.firstAt, c.heard)
	}
	return c.heard
}

// end spools all that can be restored, and returns the time up to which that has every change.
func (c *chain) end() time.Time {
	if !c.inGap {
		c.closeSegment()
	}
	until := c.spooledUntil()
	if c.open != nil {
		c.open.file.Close()
		_ = removeFile(c.open.file.Name()) // It only takes up room.
	}
	return until
}

func removeFile(name string) error {
	if err := os.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
