package helpertest

import (
	"encoding/json"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/watch"
)

// Watches returns how many watches are open.
func (a *API) Watches() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.watches)
}

// EndWatches ends the open watches, as an API server does every half an hour or so.
func (a *API) EndWatches() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for wake := range a.watches {
		close(wake)
		delete(a.watches, wake)
	}
}

// noteChange must be called with the lock held, whenever an object is stored or deleted.
func (a *API) noteChange() {
	a.version++
	for wake := range a.watches {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// serveWatch sends an event for each object that exists, and then one for each that differs from
// what it last sent. The events have only their type. It must be called with the lock held.
func (a *API) serveWatch(w http.ResponseWriter, r *http.Request) {
	wake := make(chan struct{}, 1)
	a.watches[wake] = true
	defer delete(a.watches, wake)
	send := func(event watch.EventType) {
		_ = json.NewEncoder(w).Encode(map[string]watch.EventType{"type": event}) // the client may have disconnected
	}
	var sent map[string]string
	for open := true; open; {
		objects, err := a.selected(r.URL)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		contents := map[string]string{}
		for _, object := range objects {
			name, content := object.GetName(), object.DeepCopy()
			content.SetResourceVersion("") // A write that changes nothing causes no event.
			if contents[name] = fmt.Sprint(content); sent[name] == "" {
				send(watch.Added)
			} else if sent[name] != contents[name] {
				send(watch.Modified)
			}
		}
		for name := range sent {
			if contents[name] == "" {
				send(watch.Deleted)
			}
		}
		sent = contents
		_ = http.NewResponseController(w).Flush()

		a.mu.Unlock()
		select {
		case <-r.Context().Done():
			open = false
		case _, open = <-wake:
		}
		a.mu.Lock()
	}
}
