package snapshot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
)

// replay reads a chain's base, and then its changes up to the chosen moment.
func (r *reader) replay(ctx context.Context, chosen choice) error {
	c := chosen.chain
	if c.base == "" {
		return chosen.offerEarlier(fmt.Errorf("%s %w", path.Join(c.path, baseFile), errMissing))
	}
	segments, err := c.segmentsUntil(chosen.moment)
	if err != nil {
		return err
	}
	if err := r.readSnapshot(ctx, c.base); isLost(err) {
		return chosen.offerEarlier(err)
	} else if err != nil {
		return err
	}

	r.Moment = chosen.moment
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reached, header := c.start, segmentHeader{Format: format, BaseRevision: r.Revision}
	for arrival := range downloadAll(ctx, r.store, segments) {
		got := <-arrival
		header.Sequence = got.sequence
		err := r.decode(got.path, io.NopCloser(bytes.NewReader(got.content)), got.err, func(content io.Reader) error {
			return readSegment(content, header, r.apply)
		})
		if isLost(err) {
			return offerMoment(err, reached)
		} else if err != nil {
			return err
		}
		reached = got.To
	}
	return ctx.Err()
}

func isLost(err error) bool { return errors.Is(err, errMissing) || errors.Is(err, errDamaged) }

func (r *reader) apply(line segmentLine) error {
	// Clients may have seen a change that is later than the moment.
	r.Revision = max(r.Revision, line.Revision)
	switch {
	case line.Time.After(r.Moment):
		return nil
	case line.Record != nil:
		r.Record = line.Record
		return nil
	case line.Deleted:
		return r.sink.Delete(line.Key)
	}
	return r.sink.Put(line.Key, line.Value)
}

// readAhead hides the latency of a bucket, since a day has thousands of small segments.
const readAhead = 8

type download struct {
	segment

	content []byte
	err     error
}

// downloadAll returns, in order, a channel for each segment on which that segment arrives.
func downloadAll(ctx context.Context, store Store, segments []segment) <-chan chan download {
	arrivals := make(chan chan download, readAhead)
	go func() {
		defer close(arrivals)
		for _, s := range segments {
			arrival := make(chan download, 1)
			select {
			case arrivals <- arrival:
				go func() { arrival <- downloadOne(ctx, store, s) }()
			case <-ctx.Done():
				return
			}
		}
	}()
	return arrivals
}

func downloadOne(ctx context.Context, store Store, s segment) download {
	stored, err := store.Open(ctx, s.path)
	if err != nil {
		return download{segment: s, err: err}
	}
	defer stored.Close()
	content, err := io.ReadAll(stored)
	return download{segment: s, content: content, err: err}
}
