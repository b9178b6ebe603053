package supervise

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func runSibling(t *testing.T, c Sibling) (stop func(), stopped <-chan struct{}) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() { c.Run(ctx); close(done) }()
	t.Cleanup(func() { <-done })
	return cancel, done
}

func TestASiblingWaitsForTheServerAndIsStartedAgain(t *testing.T) {
	dir := t.TempDir()
	var asked atomic.Int32
	runSibling(t, Sibling{
		Sibling: protocol.Sibling{Name: "kube-scheduler", Container: "scheduler", AfterServer: true},
		Command: []string{"sh", "-c", "echo 'Error: unknown flag: --colour'; exit 1"},
		Dir:     dir,
		Ready: func(context.Context) error {
			if asked.Add(1) > 2 {
				return nil
			}
			if len(history.Exits(dir)) > 0 {
				t.Error("it ran before the API server was ready")
			}
			return errors.New("not yet")
		},
	})
	ht.Eventually(t, "it has exited twice", func() bool { return len(history.Exits(dir)) >= 2 })
	exit := history.Exits(dir)[1]
	ht.Equal(t, []string{exit.Program, exit.Message}, []string{"kube-scheduler", "unknown flag: --colour"})
}

func TestASiblingOutlastsTheServerThatNeedsIt(t *testing.T) {
	dir := t.TempDir()
	ht.Must(t, (&history.History{Running: true}).Write(history.File(dir)))
	stop, stopped := runSibling(t, Sibling{Sibling: protocol.Sibling{Name: "kine", Container: "kine", StopsLast: true}, Command: []string{"sleep", "600"}, Dir: dir})
	ht.Eventually(t, "it runs", func() bool { return history.Read(history.SiblingFile(dir, "kine")).Running })
	stop()
	select {
	case <-stopped:
		t.Fatal("it stopped while the server ran")
	case <-time.After(300 * time.Millisecond):
	}
	ht.Must(t, (&history.History{}).Write(history.File(dir)))
	<-stopped
	ht.Equal(t, len(history.Exits(dir)), 0)
}
