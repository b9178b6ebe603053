package gate

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A fakeTunnel answers as konnectivity's /readyz does.
type fakeTunnel struct {
	connected atomic.Bool
	asked     atomic.Int32
}

func (f *fakeTunnel) gate(t *testing.T, hasNodes bool, limit time.Duration) (gate Gate, isOpen func() bool) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if f.asked.Add(1); !f.connected.Load() {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	t.Cleanup(server.Close)
	gate = Gate{
		Gate:  protocol.Gate{Socket: "own.sock", Link: filepath.Join(t.TempDir(), "dialled.sock"), ReadyURL: server.URL},
		Limit: limit, HasNodes: func(context.Context) (bool, error) { return hasNodes, nil },
	}
	return gate, func() bool {
		target, _ := os.Readlink(gate.Link)
		return target == gate.Socket
	}
}

func TestTheGateIsOpenOnceANodeHasConnected(t *testing.T) {
	var tunnel fakeTunnel
	gate, isOpen := tunnel.gate(t, true, time.Hour)
	go gate.Open(t.Context())
	ht.Eventually(t, "the tunnel has been asked twice", func() bool { return tunnel.asked.Load() >= 2 })
	ht.Equal(t, isOpen(), false)
	tunnel.connected.Store(true)
	ht.Eventually(t, "the gate is open", isOpen)
}

func TestTheGateOpensIfNoNodeComes(t *testing.T) {
	for hasNodes, limit := range map[bool]time.Duration{false: time.Hour, true: time.Millisecond} {
		gate, isOpen := new(fakeTunnel).gate(t, hasNodes, limit)
		gate.Open(t.Context())
		ht.Equal(t, isOpen(), true)
	}
}
