package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/supervise"
)

// LeaveRootCgroup moves this process into a child of its namespace's root cgroup. The kernel
// delegates controllers only from a cgroup that has no process.
func LeaveRootCgroup(root string) error {
	child := filepath.Join(root, "sys/fs/cgroup/init")
	if err := os.MkdirAll(child, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(child, "cgroup.procs"), []byte("0"), 0o644)
}

// RunNode is the init process of a node: it starts a container runtime and then a kubelet, and
// reaps orphans. It returns when ctx ends or either program exits. The kernel then kills the
// container's other processes.
func RunNode(ctx context.Context, runtime []string, socket string, kubelet []string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	exits, listening := make(chan os.Signal, 1), make(chan bool, 1)
	signal.Notify(exits, syscall.SIGCHLD)
	defer signal.Stop(exits)

	running := map[int]string{}
	start := func(command []string) error {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Start(); err != nil {
			return fmt.Errorf("the pool's image must have %s: %w", command[0], errors.Unwrap(err))
		}
		running[cmd.Process.Pid] = command[0]
		return nil
	}
	err := start(runtime)
	go func() { listening <- supervise.AwaitSocket(ctx, socket) }()
	for err == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case up := <-listening:
			if up {
				err = start(kubelet)
			}
		case <-exits:
			err = reap(running)
		}
	}
	return err
}

// reap collects the children that have exited, and returns an error if one of them is in running.
func reap(running map[int]string) error {
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil) // it fails only if there is no child
		if pid <= 0 {
			return nil
		}
		if program, ours := running[pid]; ours {
			return fmt.Errorf("%s exited with status %d; see the log of the container main", program, status.ExitStatus())
		}
	}
}
