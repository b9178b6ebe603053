package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

// A faulty store acknowledges every write, and may fail to return or remove it.
type faulty struct {
	Claim
	open      func(io.Reader) (io.Reader, error)
	removeErr error
}

func (f faulty) Open(ctx context.Context, path string) (io.ReadCloser, error) {
	if f.open == nil {
		return f.Claim.Open(ctx, path)
	}
	content, err := os.ReadFile(f.path(path))
	reader, fault := f.open(strings.NewReader(string(content)))
	return io.NopCloser(reader), errors.Join(err, fault)
}

func (f faulty) Remove(ctx context.Context, path string) error {
	if f.removeErr != nil {
		return f.removeErr
	}
	return f.Claim.Remove(ctx, path)
}

func TestASnapshotThatCannotBeReadBackNeitherCountsNorPrunes(t *testing.T) {
	truncated := func(r io.Reader) (io.Reader, error) { return io.LimitReader(r, 100), nil }
	for name, store := range map[string]faulty{
		"missing":                 {Claim: claim, open: func(io.Reader) (io.Reader, error) { return nil, fs.ErrNotExist }},
		"denied":                  {Claim: claim, open: func(io.Reader) (io.Reader, error) { return nil, errors.New("denied") }},
		"truncated":               {Claim: claim, open: truncated},
		"truncated, and retained": {Claim: claim, open: truncated, removeErr: errors.New("retained")},
	} {
		t.Run(name, func(t *testing.T) {
			source := inPod(t)
			take := func(store Store, hour int) error {
				_, err := source.Take(t.Context(), store, backupOf("demo"), noon.Add(time.Duration(hour)*time.Hour))
				return err
			}
			ht.Must(t, errors.Join(take(claim, 0), take(claim, 1)))
			ht.Contains(t, fmt.Sprint(take(store, 2)), "read back")
			ht.Equal(t, ht.Exists("claim/f1/20270105T120000Z_demo.tar.gz"), true)
			ht.Equal(t, outcome(t, restoreOf("latest")).Path, "f1/20270105T130000Z_demo.tar.gz")

			ht.Must(t, take(claim, 3))
			ht.Equal(t, list(t, "claim/*/*"), []string{"claim/f1/20270105T130000Z_demo.tar.gz", "claim/f1/20270105T150000Z_demo.tar.gz"})
		})
	}
}

func TestNoOtherClustersSnapshotsArePruned(t *testing.T) {
	source := inPod(t)
	for hour, owner := range []string{"demo", "demo_b_h_0", "demo_a_i_0", "demo_a_h_0", "demo_a_h_1", "demo_a_h_1", "demo_a_h_1"} {
		_, err := source.Take(t.Context(), claim, backupOf(owner), noon.Add(time.Duration(hour)*time.Hour))
		ht.Must(t, err)
	}
	ht.Equal(t, []any{len(list(t, "claim/*/*")), ht.Exists("claim/f1/20270105T160000Z_demo_a_h_1.tar.gz")}, []any{6, false})
}

// The fingerprint of a restored cluster comes from a snapshot, which its tenant may have edited.
func TestASnapshotStaysInTheStoreWhateverTheFingerprint(t *testing.T) {
	source := inPod(t)
	ht.Write(t, "state/caFingerprint", "../team-b/f1")
	_, err := source.Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Contains(t, fmt.Sprint(err), "caFingerprint")
	ht.Equal(t, ht.Exists("team-b"), false)
}

func TestASnapshotHasTheKeysThatItsDataWasWrittenWith(t *testing.T) {
	source, config := inPod(t), backupOf("demo")
	source.KeysDir = t.TempDir()
	// The kubelet writes each version of a Secret to a new folder, and moves a link.
	mount := func(version string) {
		ht.Write(t, source.KeysDir+"/.."+version+"/etcd-ca.crt", version)
		ht.Must(t, os.Symlink(".."+version, source.KeysDir+"/..data_tmp"))
		ht.Must(t, os.Rename(source.KeysDir+"/..data_tmp", source.KeysDir+"/..data"))
	}
	mount("old")
	source.List = func(ctx context.Context, visit keyspace.Visitor) (int64, error) {
		mount("new")
		return someObjects().list(ctx, visit)
	}
	_, err := source.Take(t.Context(), claim, config, noon)
	ht.Must(t, err)
	backup, err := Read(t.Context(), claim, restoreOf("latest"), objects{})
	ht.Must(t, err)
	ht.Equal(t, string(backup.Keys["etcd-ca.crt"]), "new")
}
