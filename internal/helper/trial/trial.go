// Package trial finds out whether a control plane's programs start with some settings. Each program
// runs in its own container under Run, and a Judge in another container watches them. They talk
// through files in the pod's shared folder.
package trial

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/supervise"
)

const interval = 100 * time.Millisecond

// MainContainer runs the server.
const MainContainer = "main"

func startedFile(dir, container string) string { return filepath.Join(dir, "started-"+container) }
func endedFile(dir string) string              { return filepath.Join(dir, "ended") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A Program is what one container of a trial runs.
type Program struct {
	Server    *protocol.Server
	Trial     *protocol.Trial
	Container string
	Command   []string

	// Dir is the folder that the pod's helpers share.
	Dir string

	// Ready returns why the API server is not ready.
	Ready func(context.Context) error
}

// Run returns when the trial or ctx has ended. It does not wait for the program, which has nothing
// to save and ends with its container.
func (p Program) Run(ctx context.Context) error {
	if err := os.WriteFile(startedFile(p.Dir, p.Container), nil, 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go p.run(ctx)
	loop.Until(ctx, interval, func() bool { return exists(endedFile(p.Dir)) })
	return nil
}

func (p Program) run(ctx context.Context) {
	if i := slices.IndexFunc(p.Trial.Checks, func(c protocol.Check) bool { return c.Container == p.Container }); i >= 0 {
		child := &supervise.Child{
			Program: p.Trial.Checks[i].Name, Command: p.Command, Secrets: variables(),
			Stdout: os.Stdout, Stderr: os.Stderr, History: history.SiblingFile(p.Dir, p.Container),
		}
		_, _ = child.Run() // the history has the cause
		return
	}
	for _, program := range programs(p.Server) {
		if program.Container != p.Container {
			continue
		}
		if p.Container == MainContainer {
			supervise.Replica{}.AwaitEtcd(ctx, p.Server.EtcdEndpoints)
			if p.Server.AwaitSocket != "" {
				supervise.AwaitSocket(ctx, p.Server.AwaitSocket)
			}
		}
		supervise.Sibling{Sibling: program, Command: p.Command, Secrets: variables(), Dir: p.Dir, Ready: p.Ready, Interval: 250 * time.Millisecond}.Run(ctx)
	}
}

// programs returns the server and its siblings.
func programs(server *protocol.Server) []protocol.Sibling {
	main := protocol.Sibling{Name: server.Program, Container: MainContainer}
	if main.Name == "" {
		main.Name = history.Server
	}
	return append([]protocol.Sibling{main}, server.Siblings...)
}

// variables returns the values of the container's environment that are long enough to be secrets.
// A program may quote one in its error, and the helper cannot tell which came from a Secret.
func variables() []string {
	var values []string
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); len(value) >= 8 && name != protocol.EnvContainer {
			values = append(values, value)
		}
	}
	return values
}
