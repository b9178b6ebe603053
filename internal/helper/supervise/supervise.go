// Package supervise runs a control plane's server as a child, and records why it exits. The runner
// imports it, so it must import nothing large.
package supervise

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A Child is the server, or one of its siblings.
type Child struct {
	// Program is its name in the history.
	Program        string
	Command        []string
	Stdout, Stderr io.Writer

	// Signals are forwarded to the child. History is the path of the file that records its exits.
	Signals <-chan os.Signal
	History string

	// Secrets are kept out of the history.
	Secrets []string

	stopping atomic.Bool

	mu      sync.Mutex
	log     logReader
	history history.History
}

// Run runs the server to its end, and returns its exit code as a shell would.
func (c *Child) Run() (int, error) {
	c.history = history.Read(c.History)
	c.record(func(h *history.History) {
		if h.Running {
			h.Add(history.Exit{Program: c.Program, At: time.Now(), Message: "it was killed, as happens when it runs out of memory"})
		}
		h.Running = true
	})

	status, err := c.run()
	code, message := status.ExitStatus(), fmt.Sprintf("exit status %d", status.ExitStatus())
	if status.Signaled() {
		code, message = 128+int(status.Signal()), "signal: "+status.Signal().String()
	}
	if err != nil {
		code, message = 1, err.Error()
	}
	c.record(func(h *history.History) {
		h.Running = false
		if status.Signaled() && status.Signal() == syscall.SIGKILL {
			c.log = logReader{} // the log does not explain a SIGKILL
		}
		if !c.stopping.Load() {
			exit := c.log.exit(history.Server, message, time.Now())
			exit.Program = c.Program
			h.Add(exit)
		}
	})
	return code, err
}

func (c *Child) run() (syscall.WaitStatus, error) {
	cmd := exec.Command(c.Command[0], c.Command[1:]...)
	stdout, outErr := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	if err := errors.Join(outErr, errErr); err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer stdout.Close()
	defer stderr.Close()

	var copying sync.WaitGroup
	copying.Go(func() { c.pass(stdout, c.Stdout) })
	copying.Go(func() { c.pass(stderr, c.Stderr) })
	copied, ended := make(chan struct{}), make(chan struct{})
	go func() { copying.Wait(); close(copied) }()
	go c.forward(cmd.Process, ended)

	status, err := wait(cmd.Process.Pid)
	close(ended)
	select {
	case <-copied:
	case <-time.After(time.Second): // a process that it left behind holds the pipes open
	}
	return status, err
}

func (c *Child) forward(process *os.Process, ended <-chan struct{}) {
	for {
		select {
		case <-ended:
			return
		case signal := <-c.Signals:
			if signal == syscall.SIGTERM || signal == syscall.SIGINT {
				c.stopping.Store(true)
			}
			_ = process.Signal(signal) // it fails only if the process has just ended
		}
	}
}

// wait waits for a child. As a container's init process, it also reaps orphans.
func wait(pid int) (syscall.WaitStatus, error) {
	whom := pid
	if os.Getpid() == 1 {
		whom = -1
	}
	for {
		var status syscall.WaitStatus
		reaped, err := syscall.Wait4(whom, &status, 0, nil)
		if reaped == pid || err != nil && !errors.Is(err, syscall.EINTR) {
			return status, err
		}
	}
}

// pass copies a stream, and scans its lines for errors. A very long line is scanned in pieces.
func (c *Child) pass(from io.Reader, to io.Writer) {
	reader := bufio.NewReaderSize(from, 16<<10)
	for {
		line, err := reader.ReadSlice('\n')
		if len(line) > 0 {
			_, _ = to.Write(line) // the server must not stall because its log is lost
		}
		if len(line) > 0 && !isChatter(line) {
			c.read(strings.TrimRight(string(line), "\r\n"))
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

func (c *Child) read(line string) {
	c.mu.Lock()
	exit := c.log.read(quote.Hide(line, c.Secrets...), time.Now())
	c.mu.Unlock()
	if exit != nil && !c.stopping.Load() {
		c.record(func(h *history.History) { h.Add(*exit) })
	}
}

func (c *Child) record(change func(*history.History)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.history)
	if err := c.history.Write(c.History); err != nil {
		slog.Warn("Cannot record the server's history", "error", err)
	}
}
