package snapshot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Restore unpacks a snapshot beside where the live data will be. It returns the
// entries for the Job's Secret, among which nil removes one.
func Restore(ctx context.Context, orders *protocol.Restore) map[string][]byte {
	result, err := restore(ctx, orders)
	if err != nil {
		slog.Error("Cannot restore", "error", err)
		return map[string][]byte{"error": []byte(err.Error())}
	}
	slog.Info("Unpacked " + string(result["snapshot"]))
	result["error"] = nil
	return result
}

func restore(ctx context.Context, orders *protocol.Restore) (map[string][]byte, error) {
	name, err := choose(orders.Dir, orders.Snapshot, orders.Cluster)
	if err != nil {
		return nil, err
	}
	work := filepath.Join(orders.WorkDir, "snapshot")
	if err := errors.Join(os.RemoveAll(work), unpack(filepath.Join(orders.Dir, name), work)); err != nil {
		return nil, fmt.Errorf("%s is damaged or cannot be read: %w", name, err)
	}

	result, err := describe(work)
	kind := string(result["state.datastore"])
	if err != nil || len(result["keys.etcd-ca.crt"]) == 0 || kind == "" {
		return nil, fmt.Errorf("%s is not a snapshot of a ManagedCluster", name)
	}
	if kind != orders.Datastore {
		return nil, fmt.Errorf("%s is of the datastore %.20s, and this cluster's is %s; delete the ManagedCluster and create it with the snapshot's", name, kind, orders.Datastore)
	}
	result["snapshot"] = []byte(name)
	return result, place(ctx, orders, work, name)
}

var secretKey = regexp.MustCompile(`^[-._a-zA-Z0-9]+$`)

func describe(work string) (map[string][]byte, error) {
	result := map[string][]byte{}
	for _, dir := range []string{keysDir, stateDir} {
		names, err := entries(filepath.Join(work, dir))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if !secretKey.MatchString(name) {
				continue
			}
			if result[dir+"."+name], err = os.ReadFile(filepath.Join(work, dir, name)); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

// place gives the data its final name only when it is whole and on the disk. The
// CA beside it tells the pod that finds it whose data it is.
func place(ctx context.Context, orders *protocol.Restore, work, name string) error {
	partial, restored := filepath.Join(orders.Volume, "restoring"), filepath.Join(orders.Volume, "restored")
	if err := errors.Join(os.RemoveAll(partial), os.RemoveAll(restored)); err != nil {
		return err
	}
	if orders.Datastore == "Etcd" {
		if err := restoreEtcd(ctx, orders, filepath.Join(work, etcdFile), partial); err != nil {
			return fmt.Errorf("etcd cannot restore %s: %w", name, err)
		}
	} else if _, err := os.Stat(filepath.Join(work, sqliteDir, "state.db")); err != nil {
		return fmt.Errorf("%s holds no database", name)
	} else if err := copyDir(filepath.Join(work, sqliteDir), partial); err != nil {
		return fmt.Errorf("the database in %s cannot be copied; is the volume large enough? %w", name, err)
	}
	if err := errors.Join(copyFile(filepath.Join(work, keysDir, "etcd-ca.crt"), filepath.Join(partial, "etcd-ca.crt")), flushAll(partial)); err != nil {
		return err
	}
	return errors.Join(os.Rename(partial, restored), flush(orders.Volume))
}

// restoreEtcd uses the tool of the etcd that will read the data. A revision ahead
// of any that clients have seen makes them list anew.
func restoreEtcd(ctx context.Context, orders *protocol.Restore, file, dir string) error {
	out, err := exec.CommandContext(ctx, "etcdutl", "snapshot", "restore", file, "--data-dir="+dir,
		"--bump-revision=1000000000", "--mark-compacted",
		"--name="+orders.Member, "--initial-cluster="+orders.Member+"="+orders.PeerURL,
		"--initial-advertise-peer-urls="+orders.PeerURL, "--initial-cluster-token="+rand.Text(),
	).CombinedOutput()
	_, _ = os.Stderr.Write(out) // for the Job's log
	if _, words, found := strings.Cut(string(out), "Error: "); err != nil && found {
		return fmt.Errorf("%.200s", strings.TrimSpace(words))
	}
	return err
}
