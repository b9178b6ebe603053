package kube

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"k8s.io/client-go/rest"
)

// A watchedServer answers each request with the next body that it is given.
type watchedServer chan io.ReadCloser

func (s watchedServer) RoundTrip(r *http.Request) (*http.Response, error) {
	select {
	case body := <-s:
		return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
}

// A watchTest has a Watch that has been asked once, and whose request has no answer yet.
type watchTest struct {
	*testing.T
	server watchedServer
	client *Client
	watch  Watch
}

func runWatchTest(t *testing.T, test func(*watchTest)) {
	synctest.Test(t, func(t *testing.T) {
		w := &watchTest{T: t, server: make(watchedServer)}
		var err error
		if w.client, err = NewClient(&rest.Config{Host: "http://guest.invalid", Transport: w.server}); err != nil {
			t.Fatal(err)
		}
		w.want("at first", "changed")
		test(w)
	})
}

// answer lets the request succeed, and returns its stream of events.
func (w *watchTest) answer() io.WriteCloser {
	body, events := io.Pipe()
	w.Cleanup(func() { events.Close() })
	w.server <- body
	return events
}

func (w *watchTest) want(when, news string) {
	w.Helper()
	synctest.Wait()
	var got []string
	if w.watch.Changed(w.Context(), w.client, Query{Path: "/things"}) {
		got = append(got, "changed")
	}
	if w.watch.Modified(w.Context(), w.client, Query{Path: "/things"}) {
		got = append(got, "modified")
	}
	if strings.Join(got, " ") != news {
		w.Errorf("%s: got %q; want %q", when, got, news)
	}
}

func TestAWatchTellsOfEachEventOnce(t *testing.T) {
	runWatchTest(t, func(w *watchTest) {
		events := w.answer()
		w.want("since an object may have gone before the answer", "changed")
		for event, news := range map[string]string{"ADDED": "changed", "MODIFIED": "changed modified", "DELETED": "changed"} {
			_, _ = io.WriteString(events, `{"type": "`+event+`", "object": {}}`)
			w.want(event, news)
			w.want("after "+event, "")
		}
	})
}

func TestAWatchThatCannotTellSaysChangedButNotModified(t *testing.T) {
	runWatchTest(t, func(w *watchTest) {
		for cause, interrupt := range map[string]func(io.WriteCloser){
			"the end of the stream": func(events io.WriteCloser) { events.Close() },
			"an error":              func(events io.WriteCloser) { _, _ = io.WriteString(events, `{"type": "ERROR"}`) },
			"Stop":                  func(io.WriteCloser) { w.watch.Stop() },
			"new credentials":       func(io.WriteCloser) { w.client = new(*w.client) },
		} {
			w.want("without an answer", "changed")
			events := w.answer()
			w.want("with an answer", "changed")
			w.want("at rest", "")
			interrupt(events)
			w.want("after "+cause, "changed")
		}
	})
}
