// Command function-managed-cluster is a Crossplane composition function that
// turns a ManagedCluster into a Kubernetes cluster whose control plane runs as
// pods.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/crossplane/function-sdk-go/logging"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/server"
)

const description = "A Crossplane composition function that runs Kubernetes control planes in pods. Its distributions are k0s, k3s and kubernetes (upstream)."

type cli struct {
	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve Crossplane over gRPC. This is the default."`
	Render renderCommand `cmd:"" help:"Print what a ManagedCluster composes."`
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

func main() {
	command := kong.Parse(&cli{}, kong.Name("function-managed-cluster"), kong.Description(description))
	// The error is printed here because Kong would indent each line of it by the length of the
	// command's name.
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}
