//go:build linux

package main

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kinesidecar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func newMember(config *protocol.Etcd) *etcd.Member {
	return &etcd.Member{
		Etcd: *config, Name: os.Getenv(protocol.EnvPodName),
		TLSDir: protocol.EtcdDir, StateDir: protocol.StateDir, SharedDir: protocol.SharedDir,
		Ask: etcd.Endpoint{URL: config.ClientURL, TLSDir: protocol.EtcdDir}.Ask,
	}
}

func runEtcd(ctx context.Context, config *protocol.PodConfig, args []string) error {
	if config.Etcd == nil {
		return errNoConfig
	}
	member := newMember(config.Etcd)
	env, err := member.Prepare(ctx)
	if ctx.Err() != nil {
		return exitCode(0)
	} else if err != nil {
		return err
	}
	return execProgram(slices.Concat([]string{"etcd"}, member.Flags(), args), env)
}

func watchEtcd(ctx context.Context, config *protocol.PodConfig, _ []string) error {
	if config.Etcd == nil {
		return errNoConfig
	}
	member, local := newMember(config.Etcd), etcd.Endpoint{URL: "https://localhost:2379", TLSDir: protocol.EtcdDir}
	publisher := newPublisher(config, member.Starting())
	upkeep := &etcd.Upkeep{Member: member, URL: local.URL, Update: publisher.Update, FreeBytes: func() (int64, error) {
		var volume syscall.Statfs_t
		err := syscall.Statfs(member.Volume, &volume)
		return int64(volume.Bavail) * volume.Bsize, err
	}}
	reduceMemoryUse()
	go loop.Run(ctx, func(ctx context.Context) time.Duration {
		if upkeep.Local == nil {
			client, err := local.Connect()
			if err != nil {
				slog.Warn("Cannot connect to etcd", "error", err)
				return 10 * time.Second
			}
			upkeep.Local = client
		}
		return upkeep.Step(ctx)
	})
	publisher.Run(ctx)
	return nil
}

// installSnapshot copies the snapshot program to the shared folder, in the pods that run it.
func installSnapshot(config *protocol.PodConfig) error {
	if config.Backup == nil && config.Restore == nil && config.Upload == nil {
		return nil
	}
	return prepare.Copy(protocol.File{From: protocol.SnapshotProgram, To: protocol.InstalledSnapshotProgram, Mode: 0o755})
}

func runSnapshot(context.Context, *protocol.PodConfig, []string) error {
	return execProgram([]string{protocol.InstalledSnapshotProgram}, nil)
}

func runKine(ctx context.Context, config *protocol.PodConfig, args []string) error {
	if config.Restore == nil || len(args) == 0 {
		return errNoConfig
	}
	sidecar := &kinesidecar.Sidecar{Restore: config.Restore, Command: args, DataSource: os.Getenv(protocol.EnvDataSource)}
	return sidecar.Serve(ctx, protocol.ClaimSocket)
}
