// Command function-managed-cluster is a Crossplane composition function that
// turns a ManagedCluster into a Kubernetes cluster whose control plane runs as
// pods.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/crossplane/function-sdk-go/logging"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/diff"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/server"
)

const description = "A Crossplane composition function that runs Kubernetes control planes in pods. Its distributions are k0s, k3s and kubernetes (upstream)."

type cli struct {
	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve Crossplane over gRPC. This is the default."`
	Render renderCommand `cmd:"" help:"Print what a ManagedCluster composes."`
	Diff   diffCommand   `cmd:"" help:"Say what an edit restarts, deletes or is refused for."`

	Version kong.VersionFlag `help:"Print the release and exit."`
}

// version is set by hack/xpkg and the Dockerfile.
var version string

// release returns the release that was stamped, or else the version that Go has derived from the module or from Git.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}

type serveCommand struct {
	Debug bool `short:"d" help:"Log every call."`
	server.Options
}

func (c *serveCommand) Run() error {
	log, err := logging.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	fn := NewFunction(log)
	s, err := server.Listen(c.Options, fn, log, fn.fleet)
	if err != nil {
		return err
	}
	return s.Serve(ctx)
}

type renderCommand struct{ render.Command }

func (c *renderCommand) Run() error {
	return c.Execute(context.Background(), NewFunction(logging.NewNopLogger()), os.Stdin, os.Stdout, os.Stderr)
}

type diffCommand struct {
	diff.Command

	status int
}

func (c *diffCommand) Run() (err error) {
	c.status, err = c.Execute(context.Background(), reconcile.New(), os.Stdin, os.Stdout)
	return err
}

func main() {
	var commands cli
	command := kong.Parse(&commands, kong.Name("function-managed-cluster"), kong.Description(description), kong.Vars{"version": release()})
	// The error is printed here because Kong would indent each line of it by the length of the
	// command's name.
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
	os.Exit(commands.Diff.status)
}
