//go:build linux

// Command snapshot takes or restores one snapshot, as its pod's orders say. The
// helper's commands backup and restore become it.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	_ "golang.org/x/crypto/x509roots/fallback" // the image has no file of CA roots
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/bucket"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/orders"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The kubelet puts this into the pod's status. Outside a pod there is none.
		if log, openErr := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); openErr == nil {
			fmt.Fprint(log, err)
		}
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	syscall.Umask(0o007) // pods share a volume through their group

	given, err := orders.Read(protocol.OrdersFile)
	switch {
	case err != nil:
		return err
	case given.Backup != nil:
		return backUp(ctx, given.Backup)
	case given.Restore != nil:
		return restoreAndReport(ctx, given.Restore)
	}
	return errors.New("the pod's orders have neither a backup nor a restore")
}

func openStore(ctx context.Context, dir, bucketURL, workDir string) (snapshot.Store, error) {
	if bucketURL == "" {
		return snapshot.Claim(dir), nil
	}
	return bucket.Open(ctx, bucketURL, protocol.BucketDir, workDir)
}

func backUp(ctx context.Context, orders *protocol.Backup) error {
	store, err := openStore(ctx, orders.Dir, orders.BucketURL, orders.WorkDir)
	if err != nil {
		return err
	}
	source := snapshot.Source{
		KeysDir: protocol.KeysDir, StateDir: protocol.StateDir,
		SaveEtcd: etcd.Endpoint{URL: orders.EtcdURL, TLSDir: protocol.EtcdDir}.Save,
	}
	taken, err := source.Take(ctx, store, orders, time.Now())
	if err != nil {
		return err
	}
	place, _, _ := strings.Cut(orders.Dir+orders.BucketURL, "?")
	slog.Info("Wrote " + strings.TrimSuffix(place, "/") + "/" + taken.Path)

	var cause *string // nil removes that of an earlier backup
	if taken.PruneErr != nil {
		slog.Warn("Cannot remove older snapshots", "error", taken.PruneErr)
		cause = new(taken.PruneErr.Error())
	}
	// The snapshot is good whether or not the host hears of the pruning.
	if orders.ReportTo != "" {
		if err := report(ctx, "configmaps", orders.ReportTo, map[string]*string{protocol.KeyPruneError: cause}, 2); err != nil {
			slog.Warn("Cannot report on the pruning", "error", err)
		}
	}
	return nil
}

// restoreAndReport succeeds once it has reported, even if that was a refusal, as
// another attempt would only be refused again. A store may come back, so its
// trouble is reported and then makes the Job try again.
func restoreAndReport(ctx context.Context, orders *protocol.Restore) error {
	entries, failure := restore(ctx, orders)
	if failure != nil {
		slog.Error("Cannot restore", "error", failure)
		entries = map[string][]byte{"error": []byte(failure.Error())}
	} else {
		slog.Info("Unpacked " + string(entries["snapshot"]))
		entries["error"] = nil // removes that of an earlier attempt
	}
	if err := report(ctx, "secrets", orders.Secret, entries, 30); err != nil {
		return err
	}
	if _, passing := errors.AsType[*snapshot.StoreError](failure); passing {
		return failure
	}
	return nil
}

func restore(ctx context.Context, orders *protocol.Restore) (map[string][]byte, error) {
	store, err := openStore(ctx, orders.Dir, orders.BucketURL, orders.WorkDir)
	if err != nil {
		return nil, err
	}
	return snapshot.Restore(ctx, store, orders)
}

// report patches the data of a Secret or a ConfigMap.
func report(ctx context.Context, resource, name string, entries any, attempts int) error {
	objects, err := kube.Host(protocol.HostDir, resource)
	if err != nil {
		return err
	}
	return patchWithRetry(ctx, objects, name, entries, attempts)
}

// patchWithRetry retries because the Job's RoleBinding may be created after its pod. Once ctx has
// ended it sends nothing and fails: a pod that is stopped has found no fault in the snapshot, and
// the Job must run again.
func patchWithRetry(ctx context.Context, objects dynamic.ResourceInterface, name string, entries any, attempts int) error {
	return kube.Retry(wait.Backoff{Duration: time.Second, Steps: attempts}, func(error) bool { return ctx.Err() == nil }, func() error {
		return kube.PatchData(ctx, objects, name, entries)
	})
}
