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
		"live/state.db": "pages", "live/state.db-wal": "log", "live/state.db-shm": "index", "volume/restored/stale": "",
	}))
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
func outcome(t *testing.T, orders *protocol.Restore) map[string][]byte {
	result, err := Restore(t.Context(), claim, orders)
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
	path, err := inPod(t, "SQLite").Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*"), []string{"claim/" + path})
	ht.Equal(t, outcome(t, restoreOf("latest", "SQLite")), map[string][]byte{
		"snapshot":         []byte("f1/20270105T120000Z_demo.tar.gz"),
		"keys.etcd-ca.crt": []byte("ca"), "state.caFingerprint": []byte("f1"), "state.datastore": []byte("SQLite"),
	})
	ht.Equal(t, list(t, "volume/*/*"), []string{"volume/restored/etcd-ca.crt", "volume/restored/state.db", "volume/restored/state.db-wal"})
	ht.Equal(t, ht.Read(t, "volume/restored/state.db")+ht.Read(t, "volume/restored/state.db-wal"), "pageslog")
}

func TestEtcdIsRestoredByItsOwnTool(t *testing.T) {
	orders := backupOf("demo")
	orders.EtcdURL = "https://etcd.invalid"
	_, err := inPod(t, "Etcd").Take(t.Context(), claim, orders, noon)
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

// The archive was written by the first release's script, with BusyBox's tar.
func TestASnapshotOfTheFirstReleaseIsRestored(t *testing.T) {
	archive := ht.Read(t, "testdata/first-release.tar.gz")
	inPod(t, "")
	ht.Write(t, "claim/f0/20261201T030000Z_demo.tar.gz", archive)
	result := outcome(t, restoreOf("latest", "SQLite"))
	ht.Equal(t, []string{string(result["error"]), string(result["keys.etcd-ca.crt"]), ht.Read(t, "volume/restored/state.db")}, []string{"", "not a real certificate\n", "pages\n"})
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
	path, err := source.Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*_demo*"), []string{"claim/" + path, kept[0], kept[2]})
}

func TestACopyOfSQLiteIsVoidOnceItsLogStartsAnew(t *testing.T) {
	inPod(t, "")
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

func TestChoosingASnapshot(t *testing.T) {
	for _, c := range []struct{ files, wanted, want string }{
		{"a/1_demo a/2_demo a/3_other b/4_other", "latest", "a/2_demo.tar.gz"},
		{"a/1_old a/2_older", "latest", "a/2_older.tar.gz"},
		{"a/1_demo a/2_demo b/3_demo", "latest", "2 different CAs, so the newest may be of an empty one that was made again; set snapshot to one of: a/2_demo.tar.gz b/3_demo.tar.gz"},
		{"a/1_x b/2_y", "latest", "several clusters have some; set snapshot to one of: a b"},
		{"a/.partial_demo", "latest", "no such snapshot"},
		{"a/1_demo a/2_x b/3_demo", "a", "a/2_x.tar.gz"},
		{"a/1_demo a/2_demo", "a/1_demo.tar.gz", "a/1_demo.tar.gz"},
		{"a/1_demo", "a/2_demo.tar.gz", "no such snapshot"},
		{"a/1_demo", "b", "no such snapshot"},
		{"a/.partial_demo", "a", "no such snapshot"},
		{"../1_demo a/1_demo", "../1_demo.tar.gz", "no such snapshot"},
	} {
		dir := filepath.Join(t.TempDir(), "claim")
		for _, name := range strings.Fields(c.files) {
			ht.Must(t, create(filepath.Join(dir, name+suffix), func(w io.Writer) error { return pack(t.TempDir(), w) }))
		}
		got, err := choose(t.Context(), Claim(dir), c.wanted, "demo")
		if err == nil {
			err = fetch(t.Context(), Claim(dir), got, "", t.TempDir())
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWhatCannotBeRestoredIsRefusedAndLeavesNothing(t *testing.T) {
	path, err := inPod(t, "SQLite").Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	good := ht.Read(t, "claim", path)

	var foreign bytes.Buffer
	compressed := gzip.NewWriter(&foreign)
	writer := tar.NewWriter(compressed)
	ht.Must(t, errors.Join(writer.WriteHeader(&tar.Header{Name: "../../outside"}), writer.Close(), compressed.Close()))

	for _, c := range []struct{ archive, datastore, want string }{
		{good, "Etcd", "cannot be copied into etcd: file is not a database"},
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
