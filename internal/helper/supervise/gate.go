package supervise

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// GateLimit is as long as the API server dials. If no node has connected by then, a quick error serves callers better.
const GateLimit = 30 * time.Second

// A Gate keeps a protocol.Gate.
type Gate struct {
	protocol.Gate

	// Limit is the longest time for which the gate stays shut.
	Limit time.Duration

	// HasNodes reports whether the guest has a node that could connect.
	HasNodes func(context.Context) (bool, error)
}

// Keep opens the gate when it is time, and shuts it when ctx ends.
func (g Gate) Keep(ctx context.Context) {
	g.shut() // a helper that was killed has left it open
	defer g.shut()

	waiting, cancel := context.WithTimeout(ctx, g.Limit)
	defer cancel()
	if expected, err := g.HasNodes(waiting); expected || err != nil {
		loop.Until(waiting, 100*time.Millisecond, func() bool { return g.connected(waiting) })
	}
	var errorLog loop.ErrorLog
	loop.Until(ctx, time.Second, func() bool {
		err := os.Symlink(g.Socket, g.Link)
		errorLog.Warn("Cannot give the API server its tunnel", err)
		return err == nil
	})
	<-ctx.Done()
}

func (g Gate) shut() {
	if err := os.Remove(g.Link); err != nil && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("Cannot remove the link to the tunnel", "error", err)
	}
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
