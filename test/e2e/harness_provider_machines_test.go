package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A cloud holds the test machines that the stand-in provider has started, by the names of their TestMachines.
type cloud struct {
	t        *testing.T
	mutex    sync.Mutex
	machines map[string]*cloudMachine
}

type cloudMachine struct {
	process *os.Process
	killed  atomic.Bool
	ended   chan struct{}
}

// start boots a machine that runs the script. What the machine prints is in the host's log `<name>-console`.
func (c *cloud) start(name, version, script string) error {
	console, err := os.Create(hostLog(name + "-console"))
	if err != nil {
		return err
	}
	defer console.Close()
	cmd := exec.CommandContext(ctx, os.Getenv("E2E_TESTHOST"), "kubeadm-machine", name, version, script)
	cmd.Stdout, cmd.Stderr = console, console
	if err := cmd.Start(); err != nil {
		return err
	}
	m := &cloudMachine{process: cmd.Process, ended: make(chan struct{})}
	go func() {
		defer close(m.ended)
		if err := cmd.Wait(); !m.killed.Load() {
			c.t.Errorf("the machine %s ended by itself (%v): see %s", name, err, console.Name())
		}
	}()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.machines[name] = m
	return nil
}

func (c *cloud) all() map[string]*cloudMachine {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return maps.Clone(c.machines)
}

// started counts the machines that have ever been started.
func (c *cloud) started() int { return len(c.all()) }

// running returns the names of the machines that are alive, in order. Each is also the name of its Machine, and its host name.
func (c *cloud) running() []string {
	var names []string
	for name, m := range c.all() {
		select {
		case <-m.ended:
		default:
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// kill cuts a machine's power. Its objects stay, and it is never started again.
func (c *cloud) kill(name string) {
	m := c.all()[name]
	if m == nil {
		c.t.Errorf("no machine named %s was started", name)
		return
	}
	m.killed.Store(true)
	_ = m.process.Kill() // it may have ended
	<-m.ended
}

// shutDown kills every machine, unless E2E_KEEP asks for those of a failed test.
func (c *cloud) shutDown() {
	for _, name := range c.running() {
		if c.t.Failed() && os.Getenv("E2E_KEEP") != "" {
			m := c.all()[name]
			m.killed.Store(true) // Its end can no longer be reported to the test.
			c.t.Logf("the machine %s is kept, as process %d of the host", name, m.process.Pid)
			continue
		}
		c.kill(name)
	}
}

func (c *cloud) describe() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n== Of %d machines, these are running: %v\n", c.started(), c.running())
	for _, name := range slices.Sorted(maps.Keys(c.all())) {
		describeHostLog(&b, name+"-console", 10)
	}
	return b.String()
}
