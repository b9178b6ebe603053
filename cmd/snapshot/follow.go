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
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/follower"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/report"
)

// follow keeps the continuous backup until the pod stops.
func follow(ctx context.Context, config *protocol.Backup) error {
	// Go's runtime takes memory for each of the node's processors.
	runtime.GOMAXPROCS(min(2, runtime.GOMAXPROCS(0)))
	debug.SetGCPercent(50)

	store, err := openStore(ctx, config.Dir, config.BucketURL, config.WorkDir)
	if err != nil {
		return err
	}
	publisher := report.New(config.ReportTo, protocol.KeyFollower, os.Getenv(protocol.EnvPodUID),
		func() (dynamic.ResourceInterface, error) { return kube.Host(protocol.HostDir, "configmaps") })
	var publishing sync.WaitGroup
	publishing.Go(func() { publisher.Run(ctx) })

	var reportedAt atomic.Int64
	if err := answerProbes(&reportedAt); err != nil {
		return err
	}

	f := &follower.Follower{
		Backup: config, KeysDir: protocol.KeysDir, StateDir: protocol.StateDir, Store: store, MaxSpool: 256 << 20,
		Connect: func() (follower.Datastore, error) { return keyspace.Connect(*config.Keyspace, protocol.EtcdDir) },
		Report: func(state protocol.FollowerReport) {
			publisher.Update(func(r *protocol.Report) { r.Follower = &state })
			reportedAt.Store(time.Now().Unix())
		},
	}
	if err := f.Run(ctx); err != nil {
		return err
	}
	publishing.Wait()
	return nil
}

func answerProbes(reportedAt *atomic.Int64) error {
	listener, err := net.Listen("tcp", ":"+strconv.Itoa(protocol.FollowerProbePort))
	if err != nil {
		return err
	}
	probes := &http.Server{ReadTimeout: 20 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if time.Since(time.Unix(reportedAt.Load(), 0)) > protocol.MaxLag {
			http.Error(w, "the report is out of date", http.StatusServiceUnavailable)
		}
	})}
	go func() { slog.Error("Probes are no longer answered", "error", probes.Serve(listener)) }()
	return nil
}
