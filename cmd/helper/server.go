//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"time"

	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/audit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/nodes"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/report"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/supervise"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/tunnel"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/watch"
)

func runPrepare(ctx context.Context, config *protocol.PodConfig, _ []string) error {
	if config.Prepare == nil {
		return errNoConfig
	}
	if err := installSnapshot(config); err != nil {
		return err
	}
	if server := config.Server; server != nil && server.Ownership != nil {
		if err := ownership.Identify(*server.Ownership, protocol.KeysDir, protocol.StateDir, protocol.SharedDir); err != nil {
			return err
		}
	}
	return prepare.Pod{
		Program: protocol.Program, InstalledProgram: protocol.InstalledProgram,
		KeysDir: protocol.KeysDir, StateDir: protocol.StateDir,
		LookupHost: net.DefaultResolver.LookupHost,
	}.Run(ctx, config.Prepare)
}

func runServer(ctx context.Context, config *protocol.PodConfig, args []string) error {
	server := config.Server
	if server == nil || len(args) == 0 {
		return errors.New("run needs a config for a server, and a program after --")
	}
	reduceMemoryUse()
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)

	listener, err := net.Listen("tcp", ":"+strconv.Itoa(int(server.ProbePort)))
	if err != nil {
		return err
	}
	probes := &http.Server{Handler: supervise.Probe(&kube.Guest{Kubeconfig: server.Kubeconfig}), ReadTimeout: 20 * time.Second}
	go func() { slog.Error("Probes are no longer answered", "error", probes.Serve(listener)) }()

	if server.KineSocket != "" {
		// The API server starts even if the backups cannot be served.
		if listener, err := net.Listen("tcp", ":"+strconv.Itoa(int(server.KinePort))); err != nil {
			slog.Warn("Cannot offer kine to the backups", "error", err)
		} else {
			go tunnel.OfferKine(listener, protocol.KineTLSDir, server.KineSocket)
		}
	}

	if err := awaitOwnership(ctx, config, "main", args); err != nil {
		return err
	}
	if server.AwaitEtcd {
		supervise.AwaitEtcd(ctx, server.EtcdEndpoints)
	}
	if server.AwaitSocket != "" {
		supervise.AwaitSocket(ctx, server.AwaitSocket)
	}
	if ctx.Err() != nil {
		return exitCode(0)
	}
	child := &supervise.Child{
		Program: cmp.Or(server.Program, history.Server), Command: args,
		Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals, History: history.File(protocol.SharedDir),
	}
	code, err := child.Run()
	if err != nil {
		return err
	}
	return exitCode(code)
}

func runAudit(ctx context.Context, _ *protocol.PodConfig, _ []string) error {
	reduceMemoryUse()
	return audit.Follow(ctx, protocol.AuditLog, os.Stdout)
}

func runSibling(ctx context.Context, config *protocol.PodConfig, args []string) error {
	if config.Server == nil || len(args) == 0 {
		return errNoConfig
	}
	i := slices.IndexFunc(config.Server.Siblings, func(c protocol.Sibling) bool { return c.Container == os.Getenv(protocol.EnvContainer) })
	if i < 0 {
		return errNoConfig
	}
	reduceMemoryUse()
	if err := awaitOwnership(ctx, config, config.Server.Siblings[i].Container, args); err != nil {
		return err
	}
	guest := &kube.Guest{Kubeconfig: config.Server.Kubeconfig}
	sibling := supervise.Sibling{Sibling: config.Server.Siblings[i], Command: args, Dir: protocol.SharedDir, Ready: guest.Ready}
	if sibling.Gate != nil {
		sibling.Alongside = supervise.Gate{Gate: *sibling.Gate, Limit: supervise.GateLimit, HasNodes: func(ctx context.Context) (bool, error) {
			client, err := guest.Client()
			if err != nil {
				return false, err
			}
			list, err := nodes.List(ctx, client, "")
			return nodes.Count(list).Ready > 0, err
		}}.Keep
	}
	sibling.Run(ctx)
	return nil
}

func watchServer(ctx context.Context, config *protocol.PodConfig, _ []string) error {
	if config.Server == nil {
		return errNoConfig
	}
	dataSource := os.Getenv(protocol.EnvDataSource)
	publisher := newPublisher(config, health.Starting())
	server := &watch.Server{
		Guest:     &kube.Guest{Kubeconfig: config.Server.Kubeconfig},
		Judge:     &health.Judge{Components: config.Server.Components, Siblings: config.Server.Siblings, Secrets: quote.SecretsOf(dataSource)},
		Datastore: &health.Datastore{DataSource: dataSource, Etcd: etcdEndpoints(config.Server), SharedDir: protocol.SharedDir},
		Bundles: &watch.Bundles{
			Dir: protocol.BundleDir, Secret: config.Server.Bundle,
			Connect: func() (dynamic.ResourceInterface, error) { return kube.HostForWatching(protocol.HostDir, "secrets") },
		},
		SharedDir: protocol.SharedDir,
		Update:    publisher.Update,
	}
	if config.Prepare != nil {
		server.Guards = config.Prepare.Guards
	}
	reduceMemoryUse()
	go server.Run(ctx)
	publisher.Run(ctx)
	return nil
}

func newPublisher(config *protocol.PodConfig, first protocol.Problem) *report.Publisher {
	publisher := report.New(config.ReportTo, os.Getenv(protocol.EnvPodName), os.Getenv(protocol.EnvPodUID),
		func() (dynamic.ResourceInterface, error) { return kube.Host(protocol.HostDir, "configmaps") })
	publisher.Update(func(r *protocol.Report) { r.Problems = []protocol.Problem{first} })
	return publisher
}

// reduceMemoryUse tunes Go's runtime for the commands that run as long as their pod. The runtime
// takes memory for each of the node's processors. Setting GOMAXPROCS and GOGC in the environment
// would affect the server too.
func reduceMemoryUse() {
	runtime.GOMAXPROCS(min(2, runtime.GOMAXPROCS(0)))
	debug.SetGCPercent(50)
}
