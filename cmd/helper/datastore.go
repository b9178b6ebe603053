//go:build linux

package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"slices"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

func newMember(orders *protocol.Etcd) *etcd.Member {
	return &etcd.Member{
		Etcd: *orders, Name: os.Getenv(protocol.EnvPodName),
		TLSDir: protocol.EtcdDir, StateDir: protocol.StateDir, SharedDir: protocol.SharedDir,
		Ask: etcd.Endpoint{URL: orders.ClientURL, TLSDir: protocol.EtcdDir}.Ask,
	}
}

func runEtcd(ctx context.Context, orders *protocol.Orders, args []string) error {
	if orders.Etcd == nil {
		return errNoOrders
	}
	member := newMember(orders.Etcd)
	env, err := member.Prepare(ctx)
	if ctx.Err() != nil {
		return exitCode(0)
	} else if err != nil {
		return err
	}
	return become(slices.Concat([]string{"etcd"}, member.Flags(), args), env)
}

func watchEtcd(ctx context.Context, orders *protocol.Orders, _ []string) error {
	if orders.Etcd == nil {
		return errNoOrders
	}
	member, local := newMember(orders.Etcd), etcd.Endpoint{URL: "https://localhost:2379", TLSDir: protocol.EtcdDir}
	publisher := newPublisher(orders, member.Starting())
	upkeep := &etcd.Upkeep{Member: member, URL: local.URL, Update: publisher.Update, FreeBytes: func() (int64, error) {
		var volume syscall.Statfs_t
		err := syscall.Statfs(member.Volume, &volume)
		return int64(volume.Bavail) * volume.Bsize, err
	}}
	stayLean()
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

func runBackup(ctx context.Context, orders *protocol.Orders, _ []string) error {
	if orders.Backup == nil {
		return errNoOrders
	}
	syscall.Umask(0o007) // pods share the claim through their group
	source := snapshot.Source{
		KeysDir: protocol.KeysDir, StateDir: protocol.StateDir,
		SaveEtcd: etcd.Endpoint{URL: orders.Backup.EtcdURL, TLSDir: protocol.EtcdDir}.Save,
	}
	path, err := source.Take(ctx, orders.Backup, time.Now())
	if path != "" {
		slog.Info("Wrote " + path)
	}
	return err
}

// runRestore succeeds once it has reported, even if that was a refusal: another
// attempt would only be refused again.
func runRestore(ctx context.Context, orders *protocol.Orders, _ []string) error {
	if orders.Restore == nil {
		return errNoOrders
	}
	syscall.Umask(0o007)
	secrets, err := kube.Host(protocol.HostDir, "secrets")
	if err != nil {
		return err
	}
	patch, err := json.Marshal(map[string]any{"data": snapshot.Restore(ctx, orders.Restore)})
	if err != nil {
		return err
	}
	// A pod that is stopped has found nothing wrong with the snapshot, so then ctx
	// keeps this from being sent. The Job's RoleBinding may still be on its way.
	return retry.OnError(wait.Backoff{Duration: time.Second, Steps: 30}, func(error) bool { return ctx.Err() == nil }, func() error {
		_, err := secrets.Patch(ctx, orders.Restore.Secret, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: kube.Manager})
		return err
	})
}
