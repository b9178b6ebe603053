package restore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
	etcdsnapshot "go.etcd.io/etcd/client/v3/snapshot"
	"go.uber.org/zap"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// The temporary etcd that receives the objects has no peer, and listens only on sockets in its folder.
const (
	scratchMember = "scratch"
	scratchPeer   = "unix://peer:0"
	scratchClient = "client:0"
)

// createEtcd writes the data of etcd's first member, with the programs of the etcd that will read it.
//
// An object's resourceVersion is the revision at which it was put. So the revision is raised before
// the objects are written, and no resourceVersion is lower than one that a client has seen. Only a
// restore can raise the revision, which is why an empty etcd is saved and restored first.
func (j Job) createEtcd(ctx context.Context, dir string, revision int64, objects *scratch) error {
	work, file := filepath.Join(j.WorkDir, "etcd"), filepath.Join(j.WorkDir, "etcd.db")
	defer os.Remove(file)
	if err := os.RemoveAll(work); err != nil {
		return err
	}
	if err := runEtcd(ctx, work, file, func(context.Context, *keyspace.Client) error { return nil }); err != nil {
		return err
	}
	if err := restoreEtcd(ctx, file, filepath.Join(work, "data"), scratchMember, scratchPeer, revision); err != nil {
		return err
	}
	if err := runEtcd(ctx, work, file, func(ctx context.Context, etcd *keyspace.Client) error { return etcd.Fill(ctx, objects.each) }); err != nil {
		return err
	}
	return restoreEtcd(ctx, file, dir, j.Member, j.PeerURL, 1)
}

// runEtcd runs an etcd on dir/data while fill uses it, saves it to a file, and removes dir.
func runEtcd(ctx context.Context, dir, file string, fill func(context.Context, *keyspace.Client) error) error {
	if err := disk.MakeDir(dir); err != nil {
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

func fillAndSave(ctx context.Context, endpoint, file string, fill func(context.Context, *keyspace.Client) error) error {
	client, err := keyspace.Connect(protocol.Keyspace{URLs: []string{endpoint}}, "")
	if err != nil {
		return err
	}
	defer client.Close()
	if _, err := client.AwaitHead(ctx); err != nil {
		return err
	}
	if err := fill(ctx, client); err != nil {
		return err
	}
	_, err = etcdsnapshot.SaveWithVersion(ctx, zap.NewNop(), clientv3.Config{Endpoints: []string{endpoint}}, file)
	return err
}

// restoreEtcd turns an etcd snapshot into a member's data. It raises the revision, and marks every
// earlier one as compacted.
func restoreEtcd(ctx context.Context, file, dir, member, peerURL string, raiseBy int64) error {
	out, err := exec.CommandContext(ctx, "etcdutl", "snapshot", "restore", file, "--data-dir="+dir,
		"--bump-revision="+strconv.FormatInt(raiseBy, 10), "--mark-compacted",
		"--name="+member, "--initial-cluster="+member+"="+peerURL,
		"--initial-advertise-peer-urls="+peerURL, "--initial-cluster-token="+rand.Text(),
	).CombinedOutput()
	_, _ = os.Stderr.Write(out) // for the Job's log
	if _, message, found := strings.Cut(string(out), "Error: "); err != nil && found {
		return fmt.Errorf("%.200s", strings.TrimSpace(message))
	}
	return err
}
