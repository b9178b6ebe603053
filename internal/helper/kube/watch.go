package kube

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/watch"
)

// A Watch tells whether some of the guest's objects have changed. While they do not, it costs the
// guest nothing, unlike reading them again and again.
//
// It starts when it is first asked, and runs until the context of that call ends. If it fails, the next
// call starts it again. Only one goroutine may use it.
type Watch struct{ streams *streams }

// streams are a Watch's requests to one API server. When one of them ends, all do.
type streams struct {
	client *Client
	ended  <-chan struct{}
	end    context.CancelFunc

	// unanswered counts the requests that do not bring events yet.
	unanswered        atomic.Int32
	changed, modified atomic.Bool
}

// Changed reports whether an object may have changed, appeared or gone since the last call. It is true
// whenever the Watch cannot tell. Every call must have the same queries.
func (w *Watch) Changed(ctx context.Context, client *Client, queries ...Query) bool {
	if w.restart(ctx, client, queries) {
		return true
	}
	blind := w.streams.unanswered.Load() > 0
	return w.streams.changed.Swap(false) || blind
}

// Modified reports whether an update of an object has been seen since the last call. It is false
// whenever the Watch cannot tell. Every call must have the same queries.
func (w *Watch) Modified(ctx context.Context, client *Client, queries ...Query) bool {
	return !w.restart(ctx, client, queries) && w.streams.modified.Swap(false)
}

// Stop ends the requests, which would delay the shutdown of an API server.
func (w *Watch) Stop() {
	if w.streams != nil {
		w.streams.end()
		w.streams = nil
	}
}

// restart makes the requests unless they are running, and reports whether it has.
func (w *Watch) restart(ctx context.Context, client *Client, queries []Query) bool {
	if w.streams != nil && w.streams.client == client {
		select {
		case <-w.streams.ended:
		default:
			return false
		}
	}
	w.Stop()
	ctx, end := context.WithCancel(ctx)
	w.streams = &streams{client: client, ended: ctx.Done(), end: end}
	w.streams.unanswered.Store(int32(len(queries)))
	for _, query := range queries {
		go w.streams.follow(ctx, query)
	}
	return true
}

func (s *streams) follow(ctx context.Context, query Query) {
	defer s.end()
	// The resourceVersion 0 lets the API server answer from its cache.
	events, err := query.selectIn(s.client.untimed.Get()).Param("watch", "true").Param("resourceVersion", "0").
		SetHeader("Accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1").Stream(ctx)
	if err != nil {
		return // The caller goes on reading the objects, and so learns what is wrong.
	}
	defer events.Close()
	s.changed.Store(true) // No event tells of an object that was deleted until now.
	s.unanswered.Add(-1)

	var event struct{ Type watch.EventType }
	for decoder := json.NewDecoder(events); decoder.Decode(&event) == nil && event.Type != watch.Error; {
		s.changed.Store(true)
		if event.Type == watch.Modified {
			s.modified.Store(true)
		}
	}
}
