package supervise

import (
	"context"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	firstRestart = time.Second
	lastRestart  = 10 * time.Second
)

// A Sibling keeps a program running beside the server.
type Sibling struct {
	protocol.Sibling
	Command []string

	// Secrets are kept out of the history.
	Secrets []string

	// Dir is the folder that the pod's helpers share.
	Dir string

	// Ready returns why the program cannot use the API server yet. It is asked at each Interval.
	Ready    func(context.Context) error
	Interval time.Duration

	// Alongside, if set, is called at each start of the program, with a context that ends when the program does.
	Alongside func(context.Context)
}

// Run restarts the program whenever it exits, until ctx ends and the program has stopped.
func (c Sibling) Run(ctx context.Context) {
	signals := make(chan os.Signal, 1)
	go func() {
		<-ctx.Done()
		for c.StopsLast && history.Read(history.File(c.Dir)).Running {
			time.Sleep(100 * time.Millisecond)
		}
		signals <- syscall.SIGTERM
	}()

	for pause := firstRestart; ; pause = min(2*pause, lastRestart) {
		// The controller manager exits if the API server is not ready within ten seconds.
		if c.AfterServer {
			loop.Until(ctx, c.Interval, func() bool { return c.Ready(ctx) == nil })
		}
		if ctx.Err() != nil {
			return
		}
		began := time.Now()
		child := &Child{Program: c.Name, Command: c.Command, Secrets: c.Secrets, Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals, History: history.SiblingFile(c.Dir, c.Container)}
		c.runOnce(ctx, child)
		if time.Since(began) > time.Minute {
			pause = firstRestart
		}
		loop.Sleep(ctx, pause)
	}
}

func (c Sibling) runOnce(ctx context.Context, child *Child) {
	// The program may outlast ctx, if it stops last.
	running, ended := context.WithCancel(context.WithoutCancel(ctx))
	var alongside sync.WaitGroup
	if c.Alongside != nil {
		alongside.Go(func() { c.Alongside(running) })
	}
	_, _ = child.Run() // the history has the cause
	ended()
	alongside.Wait()
}
