//go:build linux

// Command snapshot takes a snapshot, keeps a continuous backup or restores one, as its pod's config
// says. It also uploads workload identity's documents, since it has the clouds' libraries. The helper's
// commands backup, restore and upload exec it.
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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/bucket"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/restore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The kubelet copies this file into the pod's status. It does not exist outside a pod.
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

	config, err := configfile.Read(protocol.PodConfigFile)
	switch {
	case err != nil:
		return err
	case config.Backup != nil && config.Backup.Follow:
		return follow(ctx, config.Backup)
	case config.Backup != nil:
		return backUp(ctx, config.Backup)
	case config.Restore != nil:
		return restoreAndReport(ctx, config.Restore)
	case config.Upload != nil:
		return upload(ctx, config.Upload)
	}
	return errors.New("the pod's config has no backup, restore or upload")
}

func upload(ctx context.Context, config *protocol.Upload) error {
	store, err := bucket.Open(ctx, config.BucketURL, protocol.BucketDir, config.WorkDir)
	if err != nil {
		return err
	}
	for _, document := range config.Documents {
		if err := store.WriteJSON(ctx, document.Path, document.JSON); err != nil {
			return fmt.Errorf("cannot write %s: %w", document.Path, err)
		}
	}
	return nil
}

func openStore(ctx context.Context, dir, bucketURL, workDir string) (snapshot.Store, error) {
	if bucketURL == "" {
		return snapshot.Claim(dir), nil
	}
	return bucket.Open(ctx, bucketURL, protocol.BucketDir, workDir)
}

func backUp(ctx context.Context, config *protocol.Backup) error {
	store, err := openStore(ctx, config.Dir, config.BucketURL, config.WorkDir)
	if err != nil {
		return err
	}
	source := snapshot.Source{KeysDir: protocol.KeysDir, StateDir: protocol.StateDir, List: snapshot.FromSQLite(config.SQLiteVolume, config.WorkDir)}
	if config.Keyspace != nil {
		client, err := keyspace.Connect(*config.Keyspace, protocol.EtcdDir)
		if err != nil {
			return err
		}
		defer client.Close()
		source.List = client.ListNow
	}
	taken, err := source.Take(ctx, store, config, time.Now())
	if err != nil {
		return err
	}
	place, _, _ := strings.Cut(config.Dir+config.BucketURL, "?")
	slog.Info("Wrote " + strings.TrimSuffix(place, "/") + "/" + taken.Path)

	entries, attempts := map[string]*string{protocol.KeyPruneError: nil}, 2 // nil removes the error of an earlier backup
	if taken.PruneErr != nil {
		slog.Warn("Cannot remove older snapshots", "error", taken.PruneErr)
		entries[protocol.KeyPruneError] = new(taken.PruneErr.Error())
	}
	if config.Request != "" { // Someone is waiting for the snapshot's name.
		request, path := protocol.ReportKeys(protocol.ParseOwner(config.Cluster).Kind)
		entries[request], entries[path], attempts = &config.Request, &taken.Path, 30
	}
	// The snapshot is stored, so a failure to report does not fail the Job.
	if config.ReportTo != "" {
		if err := reportTo(ctx, "configmaps", config.ReportTo, entries, attempts); err != nil {
			slog.Warn("Cannot report on the backup", "error", err)
		}
	}
	return nil
}

// restoreAndReport succeeds once it has reported the result, even a refused snapshot, because
// another attempt would be refused too. An error of the store or of an external datastore may be
// transient, so it is reported
// and then fails the pod, which makes the Job try again.
func restoreAndReport(ctx context.Context, config *protocol.Restore) error {
	if isReported(ctx, config.Secret) {
		return nil
	}
	entries, failure := runRestore(ctx, config)
	if failure != nil {
		slog.Error("Cannot restore", "error", failure)
		entries = map[string][]byte{"error": []byte(failure.Error())}
	} else {
		entries["error"] = nil // removes the error of an earlier attempt
	}
	if err := reportTo(ctx, "secrets", config.Secret, entries, 30); err != nil {
		return err
	}
	_, ofStore := errors.AsType[*snapshot.StoreError](failure)
	if _, ofTarget := errors.AsType[*restore.TargetError](failure); ofStore || ofTarget {
		return failure
	}
	return nil
}

// isReported reports whether an earlier pod of the Job has finished the restore. A control plane may
// be about to start on its result.
func isReported(ctx context.Context, name string) bool {
	secrets, err := kube.Host(protocol.HostDir, "secrets")
	if err != nil {
		return false
	}
	secret, err := secrets.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return false
	}
	path, _, _ := unstructured.NestedString(secret.Object, "data", "snapshot")
	return path != ""
}

func runRestore(ctx context.Context, config *protocol.Restore) (map[string][]byte, error) {
	store, err := openStore(ctx, config.Dir, config.BucketURL, config.WorkDir)
	if err != nil {
		return nil, err
	}
	return restore.Job{Restore: config, Store: store, TLSDir: protocol.EtcdDir, ClaimSocket: protocol.ClaimSocket}.Run(ctx)
}

// reportTo patches the data of a Secret or a ConfigMap.
func reportTo(ctx context.Context, resource, name string, entries any, attempts int) error {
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
