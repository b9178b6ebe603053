// Package rig runs the function's binary and a real API server on loopback, for
// the integration tests and the benchmarks.
package rig

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Root is the repository, from the folder of a test that uses this package.
const Root = "../.."

// startTimeout allows for a machine that is busy with other work.
const startTimeout = 2 * time.Minute

// Program finds a program on PATH. A missing one fails the test.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Fatalf("%v; run this through make, which installs it", err)
	}
	return path
}

// ModuleDir returns the folder of another project's source, which the named
// environment variable must hold.
func ModuleDir(tb testing.TB, variable string) string {
	tb.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		tb.Fatalf("%s is not set; run this through make, which sets it", variable)
	}
	return dir
}

// Output runs a program to its end and returns its standard output.
func Output(tb testing.TB, name string, args ...string) []byte {
	tb.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), Program(tb, name), args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress(tb testing.TB) string {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(tb, err)
	defer listener.Close()
	return listener.Addr().String()
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// WriteFile puts content in a file that is removed after the test.
func WriteFile(tb testing.TB, content []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "content")
	Must(tb, os.WriteFile(path, content, 0o600))
	return path
}

// A process is a server that a test started.
type process struct {
	cmd    *exec.Cmd
	log    bytes.Buffer
	exited chan struct{}
	err    error
}

// PID returns the process's ID.
func (p *process) PID() int { return p.cmd.Process.Pid }

// Stop sends a signal, and returns the process's log and how it ended.
func (p *process) Stop(signal os.Signal) (string, error) {
	_ = p.cmd.Process.Signal(signal) // It may have ended already.
	<-p.exited
	return p.log.String(), p.err
}

// serve starts cmd for the length of the test, and waits until it listens.
func serve(tb testing.TB, cmd *exec.Cmd, address string) *process {
	tb.Helper()
	p := &process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.log, &p.log
	Must(tb, cmd.Start())
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	tb.Cleanup(func() {
		if log, _ := p.Stop(os.Kill); tb.Failed() {
			tb.Logf("%s:\n%s", cmd, log)
		}
	})

	deadline := time.After(startTimeout)
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			Must(tb, conn.Close())
			return p
		}
		select {
		case <-p.exited:
			tb.Fatalf("%s ended before it listened", cmd)
		case <-deadline:
			tb.Fatalf("%s doesn't listen on %s", cmd, address)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
