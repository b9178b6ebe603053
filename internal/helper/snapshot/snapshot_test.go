package snapshot

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var noon = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

// inPod makes the working folder that of a Job, and returns its source.
func inPod(t *testing.T, datastore string) Source {
	t.Chdir(ht.Dir(t, map[string]string{
		"keys/etcd-ca.crt": "ca", "keys/..data/etcd-ca.crt": "ca", "state/caFingerprint": "f1", "state/datastore": datastore,
		"live/.keep": "", "volume/restored/stale": "",
	}))
	startKine(t, "live")
	return Source{KeysDir: "keys", StateDir: "state", SaveEtcd: func(_ context.Context, path string) error { return os.WriteFile(path, []byte("etcd"), 0o600) }}
}

func backupOf(cluster string) *protocol.Backup {
	return &protocol.Backup{WorkDir: "work", Cluster: cluster, Keep: 2, SQLiteVolume: "live"}
}

func restoreOf(snapshot, datastore string) *protocol.Restore {
	return &protocol.Restore{WorkDir: "work", Snapshot: snapshot, Cluster: "demo", Datastore: datastore, Volume: "volume", Member: "m-0", PeerURL: "https://m-0:2380"}
}

const claim = Claim("claim")

// outcome is what a Job would report of a restore from the claim.
func outcome(t *testing.T, config *protocol.Restore) map[string][]byte {
	result, err := Restore(t.Context(), claim, config)
	if err != nil {
		return map[string][]byte{"error": []byte(err.Error())}
	}
	return result
}

func list(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	ht.Must(t, err)
	return names
}

func TestSQLiteComesBackWithItsLogKeysAndState(t *testing.T) {
	_, err := inPod(t, "SQLite").Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*"), []string{"claim/f1/20270105T120000Z_demo.tar.gz"})
	ht.Equal(t, outcome(t, restoreOf("latest", "SQLite")), map[string][]byte{
		"snapshot":         []byte("f1/20270105T120000Z_demo.tar.gz"),
		"keys.etcd-ca.crt": []byte("ca"), "state.caFingerprint": []byte("f1"), "state.datastore": []byte("SQLite"),
	})
	ht.Equal(t, list(t, "volume/*/*"), []string{"volume/restored/etcd-ca.crt", "volume/restored/state.db"})
	ht.Equal(t, restoredValue(t), "second")
}

func TestEtcdIsRestoredByItsOwnTool(t *testing.T) {
	config := backupOf("demo")
	config.EtcdURL = "https://etcd.invalid"
	_, err := inPod(t, "Etcd").Take(t.Context(), claim, config, noon)
	ht.Must(t, err)
	bin := t.TempDir()
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	tool := func(script string) {
		ht.Must(t, os.WriteFile(filepath.Join(bin, "etcdutl"), []byte("#!/bin/sh\n"+script), 0o700))
	}

	tool(`mkdir volume/restoring && echo "$(cat "$3") $*" >volume/restoring/called`)
	ht.Equal(t, string(outcome(t, restoreOf("f1", "Etcd"))["error"]), "")
	ht.Contains(t, ht.Read(t, "volume/restored/called"), "etcd snapshot restore", "--data-dir=volume/restoring", "--bump-revision=", "--mark-compacted", "--initial-cluster=m-0=https://m-0:2380")

	tool("echo 'Error: wrong hash' >&2; exit 1")
	ht.Equal(t, string(outcome(t, restoreOf("f1", "Etcd"))["error"]), "etcd cannot restore f1/20270105T120000Z_demo.tar.gz: wrong hash")
	ht.Equal(t, ht.Exists("volume/restored"), false)
}

// The archive was written by the first release's script, with BusyBox's tar. Its
// database is only a word, so the restore gets as far as opening that.
func TestASnapshotOfTheFirstReleaseIsFoundAndUnpacked(t *testing.T) {
	archive := ht.Read(t, "testdata/first-release.tar.gz")
	inPod(t, "")
	ht.Write(t, "claim/f0/20261201T030000Z_demo.tar.gz", archive)
	result := outcome(t, restoreOf("latest", "SQLite"))
	ht.Contains(t, string(result["error"]), "the database in f0/20261201T030000Z_demo.tar.gz", "file is not a database")
	ht.Equal(t, []string{ht.Read(t, "work/snapshot/keys/etcd-ca.crt"), ht.Read(t, "work/snapshot/sqlite/state.db")}, []string{"not a real certificate\n", "pages\n"})
}

func TestOnlyOlderSnapshotsOfTheSameNameArePruned(t *testing.T) {
	source := inPod(t, "SQLite")
	for hour, cluster := range []string{"demo", "my_demo", "demo", "demo"} {
		_, err := source.Take(t.Context(), claim, backupOf(cluster), noon.Add(time.Duration(hour)*time.Hour))
		ht.Must(t, err)
	}
	kept := []string{"claim/f1/20270105T130000Z_my_demo.tar.gz", "claim/f1/20270105T140000Z_demo.tar.gz", "claim/f1/20270105T150000Z_demo.tar.gz"}
	ht.Equal(t, list(t, "claim/*/*"), kept)

	failing := backupOf("demo")
	failing.EtcdURL, failing.Keep, source.SaveEtcd = "https://etcd.invalid", 1, func(context.Context, string) error { return errors.New("down") }
	_, err := source.Take(t.Context(), claim, failing, noon)
	ht.Contains(t, fmt.Sprint(err), "down")
	ht.Equal(t, list(t, "claim/*/*"), kept)

	// A clock that has gone back must not cost the snapshot that was just taken.
	_, err = source.Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*_demo*"), []string{"claim/f1/20270105T120000Z_demo.tar.gz", kept[0], kept[2]})
}

func TestRequestedAndScheduledSnapshotsDoNotPruneEachOther(t *testing.T) {
	source := inPod(t, "SQLite")
	take := func(requested bool, hours ...int) {
		owner := protocol.Owner{Name: "demo", Namespace: "a", Host: "h", Created: "c", Requested: requested}
		for _, hour := range hours {
			_, err := source.Take(t.Context(), claim, backupOf(owner.String()), noon.Add(time.Duration(hour)*time.Hour))
			ht.Must(t, err)
		}
	}
	take(false, 0, 1)
	take(true, 1, 2, 3)
	requested := []string{"claim/f1/20270105T140000Z_demo_a_h_c_requested.tar.gz", "claim/f1/20270105T150000Z_demo_a_h_c_requested.tar.gz"}
	ht.Equal(t, list(t, "claim/*/*"), append([]string{"claim/f1/20270105T120000Z_demo_a_h_c.tar.gz", "claim/f1/20270105T130000Z_demo_a_h_c.tar.gz"}, requested...))
	ht.Equal(t, "claim/"+string(outcome(t, restoreOf("latest", "SQLite"))["snapshot"]), requested[1])

	take(false, 4, 5, 6)
	ht.Equal(t, list(t, "claim/*/*"), append(requested, "claim/f1/20270105T170000Z_demo_a_h_c.tar.gz", "claim/f1/20270105T180000Z_demo_a_h_c.tar.gz"))
}

func TestACopyOfSQLiteIsVoidOnceItsLogStartsAnew(t *testing.T) {
	t.Chdir(ht.Dir(t, map[string]string{"live/state.db": "pages"}))
	after := func(file, content string) string {
		ht.Write(t, file, content)
		got, err := generation("live/state.db")
		ht.Must(t, err)
		return got
	}
	header := strings.Repeat("a", 32)
	first := after("live/state.db-wal", header)
	ht.Equal(t, []bool{
		after("live/state.db-wal", header+"frames") == first, after("live/state.db", "checkpointed") == first,
		after("live/state.db-wal", strings.Repeat("b", 32)) == first, after("live/state.db-wal", "") == after("live/state.db", "written with no log"),
	}, []bool{true, true, false, false})
}

func TestWhatCannotBeRestoredIsRefusedAndLeavesNothing(t *testing.T) {
	const path = "f1/20270105T120000Z_demo.tar.gz"
	source, config := inPod(t, "SQLite"), backupOf("demo")
	config.SQLiteVolume = ht.Dir(t, map[string]string{"state.db": "not a database"})
	_, err := source.Take(t.Context(), claim, config, noon)
	ht.Must(t, err)
	good := ht.Read(t, "claim", path)

	var foreign bytes.Buffer
	compressed := gzip.NewWriter(&foreign)
	writer := tar.NewWriter(compressed)
	ht.Must(t, errors.Join(writer.WriteHeader(&tar.Header{Name: "../../outside"}), writer.Close(), compressed.Close()))

	for _, c := range []struct{ archive, datastore, want string }{
		{good, "Etcd", "cannot be copied into etcd: file is not a database"},
		{good, "SQLite", "file is not a database"},
		{good, "Other", "is of the datastore SQLite, and this cluster's is Other"},
		{good[:len(good)-4], "SQLite", "is damaged"},
		{foreign.String(), "SQLite", "is not a snapshot of a ManagedCluster"},
	} {
		ht.Write(t, "claim/"+path, c.archive)
		result := outcome(t, restoreOf("latest", c.datastore))
		ht.Contains(t, string(result["error"]), c.want)
		ht.Equal(t, []any{len(result), list(t, "volume/*/*"), ht.Exists("outside")}, []any{1, []string{"volume/restored/stale"}, false})
	}
}

// A flaky store breaks off each download after a few bytes.
type flaky struct{ Claim }

func (f flaky) Open(ctx context.Context, path string) (io.ReadCloser, error) {
	file, err := f.Claim.Open(ctx, path)
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(io.LimitReader(file, 30), iotest.ErrReader(io.ErrUnexpectedEOF)), file}, err
}

func TestADownloadThatBreaksOffIsNotTakenForDamage(t *testing.T) {
	_, err := inPod(t, "SQLite").Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	_, err = Restore(t.Context(), flaky{claim}, restoreOf("latest", "SQLite"))
	if _, ofStore := errors.AsType[*StoreError](err); !ofStore {
		t.Errorf("got %v; want the store's error, which makes the Job try again", err)
	}
}

func TestAWriteThatIsCutOffLeavesNothingOnAClaim(t *testing.T) {
	dir := t.TempDir()
	err := Claim(dir).Write(t.Context(), "f1/1_demo.tar.gz", func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		names, listErr := Claim(dir).List(t.Context(), "f1")
		ht.Equal(t, names, nil)
		return errors.Join(err, listErr, errors.New("cut off"))
	})
	ht.Equal(t, fmt.Sprint(err), "cut off")
	ht.Equal(t, list(t, dir+"/*/*"), nil)
}
