package ownership

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// The stores themselves are tested against real servers, in test/integration.

func failing(err error) func(context.Context) (Store, error) {
	return func(context.Context) (Store, error) { return nil, err }
}

func lastVerdict(t *testing.T, gate *Gate) (verdict Verdict) {
	for range maxFailures {
		verdict = gate.Check(t.Context(), time.Now())
	}
	return verdict
}

func TestAFailingCheckStopsOnlyAClusterThatHasNeverRun(t *testing.T) {
	gate := &Gate{Open: failing(errors.New("hunter2 has no rights")), Secrets: []string{"hunter2"}}
	refused := lastVerdict(t, gate)
	ht.Contains(t, fmt.Sprint(refused), "false "+protocol.ReasonDatastoreUnchecked, "[hidden] has no rights")

	gate.Claimant.TakeOver = strings.Split(refused.Message, `"`)[1]
	ht.Equal(t, lastVerdict(t, gate).MayStart, true)

	panicking := &Gate{Claimant: Claimant{HasRun: true}, Open: func(context.Context) (Store, error) { panic("a driver's bug") }}
	ht.Contains(t, fmt.Sprint(lastVerdict(t, panicking)), "true", "cannot check")
}

func TestADatastoreThatDoesNotAnswerIsAwaited(t *testing.T) {
	gate := &Gate{Claimant: Claimant{HasRun: true}, Open: failing(fmt.Errorf("connect: %w", &net.OpError{Op: "dial", Err: errors.New("refused")}))}
	ht.Equal(t, lastVerdict(t, gate), Verdict{})
}

func TestAnErrorDoesNotOverruleAnOwnerThatWasFound(t *testing.T) {
	dir, found := t.TempDir(), taken("it is another's")
	found.write(dir)
	ctx, cancel := context.WithCancel(t.Context())
	gate := &Gate{Claimant: Claimant{HasRun: true}, Open: failing(errors.New("too many connections"))}
	cancel()
	ht.Equal(t, gate.Await(ctx, dir), false)
	ht.Equal(t, lastVerdict(t, gate), found)
}
