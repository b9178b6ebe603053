package snapshot

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	chainSuffix   = ".chain"
	baseFile      = "base" + suffix
	segmentSuffix = ".jsonl.gz"

	// chainTime is the layout of the times in the names of a chain and its segments.
	chainTime = "20060102T150405.000Z"

	// Precision is that of the times in a chain.
	Precision = time.Millisecond
)

// A chain is a folder with a snapshot, called its base, and the segments that hold every change
// since. One process writes a chain, from its base to its end.
type chain struct {
	path  string
	start time.Time

	// base is the path of the base, or "" if that is missing.
	base     string
	segments []segment
}

// A segment is a file of changes, as its name describes it. Its span is the moments that it can
// restore. That begins where the last segment's ends, unless changes were made while the follower
// was cut off, and so have no known time.
type segment struct {
	protocol.Span

	path     string
	sequence int
}

func parseSegment(file string) (segment, bool) {
	name, isSegment := strings.CutSuffix(strings.TrimSuffix(path.Base(file), encryptedSuffix), segmentSuffix)
	parts := strings.Split(name, "_")
	if !isSegment || len(parts) != 3 {
		return segment{}, false
	}
	sequence, err := strconv.Atoi(parts[0])
	from, fromErr := time.Parse(chainTime, parts[1])
	to, toErr := time.Parse(chainTime, parts[2])
	return segment{Span: protocol.Span{From: from, To: to}, path: file, sequence: sequence}, err == nil && fromErr == nil && toErr == nil
}

// listChain reads the names in a chain's folder. It ignores those that no follower has written.
func listChain(ctx context.Context, store Store, f file) (*chain, error) {
	names, err := store.List(ctx, f.path)
	c := &chain{path: f.path, start: f.start()}
	for _, name := range names {
		if strings.TrimSuffix(name, encryptedSuffix) == baseFile {
			c.base = path.Join(f.path, name)
		} else if s, ok := parseSegment(path.Join(f.path, name)); ok {
			c.segments = append(c.segments, s)
		}
	}
	// Someone may have decrypted a segment beside its original.
	c.segments = slices.CompactFunc(c.segments, func(a, b segment) bool { return a.sequence == b.sequence })
	return c, err
}

// end returns the newest moment that any of the chain's files has.
func (c *chain) end() time.Time {
	if len(c.segments) == 0 {
		return c.start
	}
	return c.segments[len(c.segments)-1].To
}

// coverage returns the moments that the chain can restore, which end before the first file that is missing.
func (c *chain) coverage() Coverage {
	if c.base == "" {
		return nil
	}
	covered := Coverage{{From: c.start, To: c.start}}
	for i, s := range c.segments {
		if s.sequence != i+1 {
			break
		}
		covered = covered.With(s.Span)
	}
	return covered
}

// segmentsUntil returns the segments that lead from the base to a moment.
func (c *chain) segmentsUntil(moment time.Time) ([]segment, error) {
	reached := c.start
	for i, s := range c.segments {
		if !reached.Before(moment) {
			return c.segments[:i], nil
		}
		if s.sequence != i+1 {
			return nil, offerMoment(fmt.Errorf("%s is missing", path.Join(c.path, fmt.Sprintf("%08d_*", i+1))), reached)
		}
		reached = s.To
	}
	return c.segments, nil
}

// offerMoment adds the way out to the error of a file that cannot be restored.
func offerMoment(err error, last time.Time) error {
	return fmt.Errorf("%w; the last moment before it is %s, which restore.at can name", err, protocol.FormatMoment(last))
}
