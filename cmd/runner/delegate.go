//go:build linux

package main

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// delegate runs one of the helper's commands to its end.
func delegate(ctx context.Context, helper string, args ...string) error {
	cmd := exec.CommandContext(ctx, helper, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 5*time.Second
	return cmd.Run()
}

// keepGate has a helper open a gate, and shuts it when ctx ends.
func keepGate(ctx context.Context, helper string, gate protocol.Gate) {
	os.Remove(gate.Link) // A runner that was killed has left it open.
	defer os.Remove(gate.Link)
	loop.Until(ctx, time.Second, func() bool {
		// The link tells the outcome. The exit status may go to the loop that reaps a container's orphans.
		_ = delegate(ctx, helper, "open-gate")
		_, err := os.Lstat(gate.Link)
		return err == nil
	})
	<-ctx.Done()
}
