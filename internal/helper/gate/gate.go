// Package gate gives the API server its tunnel only once a node has connected to that.
package gate

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Limit is as long as the API server dials. If no node has connected by then, a quick error serves callers better.
const Limit = 30 * time.Second

// A Gate keeps a protocol.Gate.
type Gate struct {
	protocol.Gate

	// Limit is the longest time for which the gate stays shut.
	Limit time.Duration

	// HasNodes reports whether the guest has a node that could connect.
	HasNodes func(context.Context) (bool, error)
}

// Open opens the gate when it is time. The runner shuts it when the tunnel's program ends.
func (g Gate) Open(ctx context.Context) {
	waiting, cancel := context.WithTimeout(ctx, g.Limit)
	defer cancel()
	if expected, err := g.HasNodes(waiting); expected || err != nil {
		loop.Until(waiting, 100*time.Millisecond, func() bool { return g.connected(waiting) })
	}
	var errorLog loop.ErrorLog
	loop.Until(ctx, time.Second, func() bool {
		if ctx.Err() != nil {
			return true
		}
		err := os.Symlink(g.Socket, g.Link)
		errorLog.Warn("Cannot give the API server its tunnel", err)
		return err == nil
	})
}

func (g Gate) connected(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, g.ReadyURL, nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
