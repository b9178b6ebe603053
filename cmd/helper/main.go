//go:build linux

// Command helper does every step that runs in a ManagedCluster's pods. It reads its config from a
// mounted file. docs/reference/helper.md says which command runs where.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/tunnel"
)

// A command runs until it is done or ctx ends, which means that the pod is stopping.
type command func(ctx context.Context, config *protocol.PodConfig, args []string) error

var commands = map[string]command{
	"prepare":      runPrepare,
	"watch-server": watchServer,
	"etcd":         runEtcd,
	"watch-etcd":   watchEtcd,
	"audit":        runAudit,
	"agent":        runAgent,
	"agent-ready":  checkAgentReady,
	"tunnel": func(ctx context.Context, _ *protocol.PodConfig, args []string) error {
		reduceMemoryUse()
		return tunnel.Run(ctx, args)
	},
	"redirect":        runRedirect,
	"backup":          runSnapshot,
	"restore":         runSnapshot,
	"upload":          runSnapshot,
	"kine":            runKine,
	"await-ownership": awaitOwnership,
	"open-gate":       openGate,
	"try":             runTry,
	"judge":           runJudge,
}

// An exitCode makes the helper exit with a child's status and print nothing, since the child has
// logged its own error.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

var errNoConfig = errors.New("the pod's config has nothing for this command")

func main() {
	err := run(os.Args[1:])
	if code, ok := errors.AsType[exitCode](err); ok {
		os.Exit(int(code))
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The kubelet copies this file into the pod's status. It does not exist outside a pod.
		if log, openErr := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); openErr == nil {
			fmt.Fprint(log, err)
		}
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 || commands[args[0]] == nil {
		return fmt.Errorf("usage: helper %s [-- ARGS]", strings.Join(slices.Sorted(maps.Keys(commands)), "|"))
	}
	name, args := args[0], args[1:]
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()

	// These two commands need no config. The redirects change while a pod runs, so they have a file
	// of their own, and a tunnel also runs in the guest, where no config is mounted.
	if name == "redirect" || name == "tunnel" {
		return commands[name](ctx, nil, args)
	}
	config, err := configfile.Read(protocol.PodConfigFile)
	if err != nil {
		return err
	}
	if needsPublicCAs(config) {
		if err := trustPublicCAs(); err != nil {
			return err
		}
	}
	return commands[name](ctx, config, args)
}
