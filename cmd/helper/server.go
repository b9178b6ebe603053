//go:build linux

package main

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/audit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/election"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/gate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/milestone"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/nodes"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/report"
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
		Programs: []string{protocol.Program, protocol.Runner}, SharedDir: protocol.SharedDir,
		KeysDir: protocol.KeysDir, StateDir: protocol.StateDir,
		LookupHost: net.DefaultResolver.LookupHost,
	}.Run(ctx, config.Prepare)
}

func runAudit(ctx context.Context, _ *protocol.PodConfig, _ []string) error {
	reduceMemoryUse()
	return audit.Follow(ctx, protocol.AuditLog, os.Stdout)
}

func openGate(ctx context.Context, config *protocol.PodConfig, _ []string) error {
	if config.Server == nil {
		return errNoConfig
	}
	i := slices.IndexFunc(config.Server.Siblings, func(s protocol.Sibling) bool { return s.Gate != nil })
	if i < 0 {
		return errNoConfig
	}
	guest := &kube.Guest{Kubeconfig: config.Server.Kubeconfig}
	gate.Gate{Gate: *config.Server.Siblings[i].Gate, Limit: gate.Limit, HasNodes: func(ctx context.Context) (bool, error) {
		// A server that is starting may not list its Nodes yet.
		loop.Until(ctx, 250*time.Millisecond, func() bool { return guest.Ready(ctx) == nil })
		client, err := guest.Client()
		if err != nil {
			return false, err
		}
		list, err := nodes.List(ctx, client, "")
		return nodes.Count(list).Ready > 0, err
	}}.Open(ctx)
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
	if err := listenBesideServer(config.Server, server.Probe()); err != nil {
		return err
	}
	go func() {
		if milestone.Prepared.Await(ctx, protocol.SharedDir) {
			server.Pod = election.Pod{Name: os.Getenv(protocol.EnvPodName), Since: milestone.Prepared.ReachedAt(protocol.SharedDir)}
			server.Run(ctx)
		}
	}()
	publisher.Run(ctx)
	return nil
}

// listenBesideServer answers the kubelet's probes, and offers kine to the backups.
func listenBesideServer(server *protocol.Server, probe http.Handler) error {
	listener, err := net.Listen("tcp", ":"+strconv.Itoa(int(server.ProbePort)))
	if err != nil {
		return err
	}
	probes := &http.Server{Handler: probe, ReadTimeout: 20 * time.Second}
	go func() { slog.Error("Probes are no longer answered", "error", probes.Serve(listener)) }()
	if server.KineSocket == "" {
		return nil
	}
	// The API serves even if the backups cannot be.
	if listener, err := net.Listen("tcp", ":"+strconv.Itoa(int(server.KinePort))); err != nil {
		slog.Warn("Cannot offer kine to the backups", "error", err)
	} else {
		go tunnel.OfferKine(listener, protocol.KineTLSDir, server.KineSocket)
	}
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
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(20)
	time.AfterFunc(time.Minute, debug.FreeOSMemory) // Go would keep what the start has left.
}
