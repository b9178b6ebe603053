//go:build linux

// Command runner stays beside each program of a control plane, starts it when its turn has come, and
// records why it exits. A pod has up to six of them, so the runner imports no client of anything. For a
// step that needs one, it runs the helper.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/milestone"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/supervise"
)

func main() {
	runtime.GOMAXPROCS(1) // Tuning Go in the environment would affect the program too.

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	code, err := run(ctx, os.Args[1:])
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = cmp.Or(code, 1)
	}
	os.Exit(code)
}

func run(ctx context.Context, args []string) (exitCode int, err error) {
	switch {
	case slices.Equal(args, []string{"prepare"}):
		return prepareAndStay(ctx)
	case slices.Equal(args, []string{"await-install"}):
		waiting, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		if !milestone.Installed.Await(waiting, protocol.SharedDir) {
			return 1, errors.New("the helper was not installed")
		}
		return 0, nil
	case len(args) < 3 || args[1] != "--" || (args[0] != "run" && args[0] != "run-companion"):
		return 2, errors.New("usage: runner prepare|await-install, or runner run|run-companion -- PROGRAM")
	}

	// The commands above allocate next to nothing, and a first collection would cost them more memory than it frees.
	debug.SetGCPercent(10)
	time.AfterFunc(time.Minute, debug.FreeOSMemory) // Go would keep what the start has left.

	// The package json keeps tables for every type that it has seen, so the rest of protocol.PodConfig is left out.
	config, err := jsonfile.Read[struct {
		Server *protocol.Server `json:"server"`
	}](protocol.PodConfigFile)
	if err != nil || config.Server == nil {
		return 1, cmp.Or(err, errors.New("the pod's config has no server"))
	}
	if args[0] == "run" {
		return runServer(ctx, config.Server, args[2:])
	}
	return 0, runSibling(ctx, config.Server, args[2:])
}

// prepareAndStay does the work of an init container in a container that must not end.
func prepareAndStay(ctx context.Context) (int, error) {
	if !milestone.Prepared.Reached(protocol.SharedDir) {
		if err := delegate(ctx, protocol.Program, "prepare"); err != nil && ctx.Err() == nil {
			// If the container ended before its hook, the kubelet would report the hook and not the cause.
			loop.Sleep(ctx, 2*time.Second)
			return 1, nil // The helper has said why.
		}
	}
	<-ctx.Done()
	return 0, nil
}

// awaitTurn returns once the container's program may use the pod's files and the datastore, or ctx has ended.
func awaitTurn(ctx context.Context, server *protocol.Server, container string, command []string) error {
	if !milestone.Prepared.Await(ctx, protocol.SharedDir) || server.Ownership == nil || server.Ownership.Container != container {
		return nil
	}
	if err := delegate(ctx, protocol.InstalledProgram, append([]string{"await-ownership", "--"}, command...)...); ctx.Err() == nil {
		return err
	}
	return nil
}

// firstReplicasStart is how long the other replicas wait for the first. It is about twice what an API server takes.
const firstReplicasStart = 8 * time.Second

func runServer(ctx context.Context, server *protocol.Server, command []string) (int, error) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	if err := awaitTurn(ctx, server, "main", command); err != nil {
		return 1, err
	}
	replica := supervise.ReplicaIn(os.Getenv(protocol.EnvPodName))
	if server.AwaitEtcd {
		replica.AwaitEtcd(ctx, server.EtcdEndpoints)
	}
	if server.AwaitSocket != "" {
		supervise.AwaitSocket(ctx, server.AwaitSocket)
	}
	if server.Service != "" {
		replica.AwaitAnother(ctx, server.Service, firstReplicasStart)
	}
	if ctx.Err() != nil {
		return 0, nil //nolint:nilerr // A pod that is told to stop has not failed.
	}
	child := &supervise.Child{
		Program: cmp.Or(server.Program, history.Server), Command: command,
		Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals, History: history.File(protocol.SharedDir),
	}
	return child.Run()
}

var errServerSilent = errors.New("the API server does not answer")

func runSibling(ctx context.Context, server *protocol.Server, command []string) error {
	i := slices.IndexFunc(server.Siblings, func(s protocol.Sibling) bool { return s.Container == os.Getenv(protocol.EnvContainer) })
	if i < 0 {
		return errors.New("the pod's config has no program for this container")
	}
	sibling := supervise.Sibling{Sibling: server.Siblings[i], Command: command, Dir: protocol.SharedDir, Interval: 50 * time.Millisecond}
	if err := awaitTurn(ctx, server, sibling.Container, command); err != nil {
		return err
	}
	sibling.Ready = func(context.Context) error {
		if !milestone.ServerAnswers.Reached(protocol.SharedDir) {
			return errServerSilent
		}
		return nil
	}
	if sibling.Gate != nil {
		sibling.Alongside = func(running context.Context) { keepGate(running, protocol.InstalledProgram, *sibling.Gate) }
	}
	sibling.Run(ctx)
	return nil
}
