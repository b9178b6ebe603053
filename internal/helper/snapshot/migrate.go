package snapshot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	clientv3 "go.etcd.io/etcd/client/v3"
	etcdsnapshot "go.etcd.io/etcd/client/v3/snapshot"
	"go.uber.org/zap"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
)

// The temporary etcd that receives the copy has no peer, and listens only on sockets in its folder.
const (
	scratchMember = "scratch"
	scratchPeer   = "unix://peer:0"
	scratchClient = "client:0"
)

// migrateToEtcd converts the unpacked SQLite snapshot in work to an etcd snapshot.
//
// An object's resourceVersion is the revision at which it was put. So the revision is raised before
// the copy, and no resourceVersion is lower than one that a client has seen. Only a restore can
// raise the revision, which is why an empty etcd is saved and restored first.
func migrateToEtcd(ctx context.Context, work string) error {
	database, err := kine.Open(ctx, filepath.Join(work, sqliteDir, "state.db"))
	if err != nil {
		return err
	}
	defer database.Close()
	revision, err := database.Revision(ctx)
	if err != nil {
		return err
	}

	file, raised := filepath.Join(work, etcdFile), filepath.Join(work, "raised")
	if err := runEtcd(ctx, filepath.Join(work, "empty"), file, func(context.Context, clientv3.KV) error { return nil }); err != nil {
		return err
	}
	if err := restoreEtcd(ctx, file, filepath.Join(raised, "data"), scratchMember, scratchPeer, revision+revisionGap); err != nil {
		return err
	}
	return runEtcd(ctx, raised, file, func(ctx context.Context, etcd clientv3.KV) error { return copyKeys(ctx, database, etcd) })
}

func copyKeys(ctx context.Context, database *kine.Database, etcd clientv3.KV) error {
	want, err := database.Count(ctx)
	if err != nil {
		return err
	}
	err = database.Each(ctx, func(key string, value []byte) error {
		if _, err := etcd.Put(ctx, key, string(value)); err != nil {
			return fmt.Errorf("%.200s: %w", key, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	got, err := etcd.Get(ctx, "/", clientv3.WithPrefix(), clientv3.WithCountOnly())
	if err != nil {
		return err
	}
	if got.Count != want {
		return fmt.Errorf("it has %d objects, and etcd has taken %d", want, got.Count)
	}
	slog.Info("Copied the objects from SQLite into etcd", "objects", want)
	return nil
}

// runEtcd runs an etcd on dir/data while fill uses it, saves it to a file, and removes dir.
func runEtcd(ctx context.Context, dir, file string, fill func(context.Context, clientv3.KV) error) error {
	if err := makeDir(dir); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	etcd := exec.CommandContext(ctx, "etcd", "--name="+scratchMember, "--data-dir=data",
		"--listen-client-urls=unix://"+scratchClient, "--advertise-client-urls=unix://"+scratchClient,
		"--listen-peer-urls="+scratchPeer, "--initial-advertise-peer-urls="+scratchPeer, "--initial-cluster="+scratchMember+"="+scratchPeer,
		"--unsafe-no-fsync", "--quota-backend-bytes=8589934592", "--max-request-bytes=10485760", "--log-level=error",
	)
	// The environment is cleared, because etcd would read settings from the pod's variables.
	etcd.Dir, etcd.Env, etcd.Stderr = dir, []string{}, os.Stderr
	if err := etcd.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		stop(errors.Join(errors.New("etcd stopped; see the Job's log"), etcd.Wait()))
		close(ended)
	}()
	defer func() {
		stop(nil)
		<-ended
	}()

	err := fillAndSave(ctx, "unix:"+filepath.Join(dir, scratchClient), file, fill)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func fillAndSave(ctx context.Context, endpoint, file string, fill func(context.Context, clientv3.KV) error) error {
	config := clientv3.Config{Endpoints: []string{endpoint}, Logger: zap.NewNop(), MaxCallSendMsgSize: 16 << 20}
	client, err := clientv3.New(config)
	if err != nil {
		return err
	}
	defer client.Close()
	// A read waits until etcd serves.
	if _, err := client.Get(ctx, "/"); err != nil {
		return err
	}
	if err := fill(ctx, client); err != nil {
		return err
	}
	_, err = etcdsnapshot.SaveWithVersion(ctx, config.Logger, config, file)
	return err
}
