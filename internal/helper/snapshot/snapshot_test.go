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
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var noon = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

// objects is a Sink, and a datastore.
type objects map[string]string

func (o objects) Put(key string, value []byte) error { o[key] = string(value); return nil }
func (o objects) Delete(key string) error            { delete(o, key); return nil }

func (o objects) list(_ context.Context, visit keyspace.Visitor) (int64, error) {
	for key, value := range o {
		if err := visit(key, []byte(value)); err != nil {
			return 0, err
		}
	}
	return 7, nil
}

func someObjects() objects {
	return objects{keyspace.FirstObject: "namespace", "/registry/pods/a/b": "k8s\x00\xff"}
}

// inPod makes the working folder that of a Job, and returns its source.
func inPod(t *testing.T) Source {
	t.Chdir(ht.Dir(t, map[string]string{"keys/etcd-ca.crt": "ca", "state/caFingerprint": "f1", "state/datastore": "SQLite"}))
	return Source{KeysDir: "keys", StateDir: "state", List: someObjects().list}
}

func backupOf(cluster string) *protocol.Backup {
	return &protocol.Backup{WorkDir: "work", Cluster: cluster, Keep: 2}
}

func restoreOf(snapshot string) *protocol.Restore {
	return &protocol.Restore{WorkDir: "work", Snapshot: snapshot, Cluster: "demo"}
}

const claim = Claim("claim")

// A result is what a restore reads from the claim.
type result struct {
	Path, Error string
	Objects     objects
}

func outcome(t *testing.T, config *protocol.Restore) result {
	found := objects{}
	backup, err := Read(t.Context(), claim, config, found)
	if err != nil {
		return result{Error: err.Error()}
	}
	return result{Path: backup.Path, Objects: found}
}

func list(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	ht.Must(t, err)
	return names
}

func TestASnapshotComesBackWithItsKeysAndRecord(t *testing.T) {
	_, err := inPod(t).Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*"), []string{"claim/f1/20270105T120000Z_demo.tar.gz"})
	found := objects{}
	backup, err := Read(t.Context(), claim, restoreOf("latest"), found)
	ht.Must(t, err)
	ht.Equal(t, found, someObjects())
	ht.Equal(t, backup, &Backup{
		Path: "f1/20270105T120000Z_demo.tar.gz", Moment: noon, Revision: 7, Prefix: "/registry/",
		Keys: map[string][]byte{"etcd-ca.crt": []byte("ca")}, Record: map[string][]byte{"caFingerprint": []byte("f1"), "datastore": []byte("SQLite")},
	})
}

func TestAnEmptyDatastoreGivesNoSnapshot(t *testing.T) {
	source := inPod(t)
	source.List = objects{"/bootstrap/0": "k3s has begun to start"}.list
	_, err := source.Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Contains(t, fmt.Sprint(err), "no API server has run on it")
	ht.Equal(t, list(t, "claim/*/*"), nil)
}

// The archive was written by the first release's script, with BusyBox's tar. Its
// database is only a word, so the restore gets as far as opening that.
func TestASnapshotOfTheFirstReleaseIsFoundAndUnpacked(t *testing.T) {
	archive := ht.Read(t, "testdata/first-release.tar.gz")
	inPod(t)
	ht.Write(t, "claim/f0/20261201T030000Z_demo.tar.gz", archive)
	result := outcome(t, restoreOf("latest"))
	ht.Contains(t, result.Error, "the database in f0/20261201T030000Z_demo.tar.gz", "file is not a database")
}

func TestOnlyOlderSnapshotsOfTheSameNameArePruned(t *testing.T) {
	source := inPod(t)
	for hour, cluster := range []string{"demo", "my_demo", "demo", "demo"} {
		_, err := source.Take(t.Context(), claim, backupOf(cluster), noon.Add(time.Duration(hour)*time.Hour))
		ht.Must(t, err)
	}
	kept := []string{"claim/f1/20270105T130000Z_my_demo.tar.gz", "claim/f1/20270105T140000Z_demo.tar.gz", "claim/f1/20270105T150000Z_demo.tar.gz"}
	ht.Equal(t, list(t, "claim/*/*"), kept)

	failing := backupOf("demo")
	down := source
	failing.Keep, down.List = 1, func(context.Context, keyspace.Visitor) (int64, error) { return 0, errors.New("down") }
	_, err := down.Take(t.Context(), claim, failing, noon)
	ht.Contains(t, fmt.Sprint(err), "down")
	ht.Equal(t, list(t, "claim/*/*"), kept)

	// A clock that has gone back must not cost the snapshot that was just taken.
	_, err = source.Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	ht.Equal(t, list(t, "claim/*/*_demo*"), []string{"claim/f1/20270105T120000Z_demo.tar.gz", kept[0], kept[2]})
}

func TestSnapshotsOfOneKindDoNotPruneThoseOfAnother(t *testing.T) {
	source := inPod(t)
	take := func(kind protocol.SnapshotKind, hours ...int) {
		owner := protocol.Owner{Name: "demo", Namespace: "a", Host: "h", Created: "c", Kind: kind}
		for _, hour := range hours {
			_, err := source.Take(t.Context(), claim, backupOf(owner.String()), noon.Add(time.Duration(hour)*time.Hour))
			ht.Must(t, err)
		}
	}
	take(protocol.Scheduled, 0, 1)
	take(protocol.Requested, 1, 2, 3)
	requested := []string{"claim/f1/20270105T140000Z_demo_a_h_c_requested.tar.gz", "claim/f1/20270105T150000Z_demo_a_h_c_requested.tar.gz"}
	ht.Equal(t, list(t, "claim/*/*"), append([]string{"claim/f1/20270105T120000Z_demo_a_h_c.tar.gz", "claim/f1/20270105T130000Z_demo_a_h_c.tar.gz"}, requested...))
	ht.Equal(t, "claim/"+outcome(t, restoreOf("latest")).Path, requested[1])

	take(protocol.Scheduled, 4, 5, 6)
	take(protocol.Final, 7, 8, 9)
	ht.Equal(t, list(t, "claim/*/*"), append(requested, "claim/f1/20270105T170000Z_demo_a_h_c.tar.gz", "claim/f1/20270105T180000Z_demo_a_h_c.tar.gz",
		"claim/f1/20270105T200000Z_demo_a_h_c_final.tar.gz", "claim/f1/20270105T210000Z_demo_a_h_c_final.tar.gz"))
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

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	const path = "f1/20270105T120000Z_demo.tar.gz"
	_, err := inPod(t).Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	good := ht.Read(t, "claim", path)
	edited := func(file, content string) string {
		ht.Write(t, "work/edited/"+file, content)
		ht.Write(t, "work/edited/keys/etcd-ca.crt", "ca")
		ht.Write(t, "work/edited/state/datastore", "Etcd")
		var archive bytes.Buffer
		ht.Must(t, errors.Join(pack("work/edited", &archive), os.RemoveAll("work/edited")))
		return archive.String()
	}

	var foreign bytes.Buffer
	compressed := gzip.NewWriter(&foreign)
	writer := tar.NewWriter(compressed)
	ht.Must(t, errors.Join(writer.WriteHeader(&tar.Header{Name: "sqlite/../../../../outside"}), writer.Close(), compressed.Close()))

	for _, c := range []struct{ archive, want string }{
		{good[:len(good)-4], "is damaged"},
		{foreign.String(), "is not a snapshot of a ManagedCluster"},
		{edited(manifestFile, `{"format": 3, "objects": 2}`), "is damaged: it has 0 of its 2 objects"},
		{edited(manifestFile, `{"format": 4}`), "is of format 4, which this release does not know"},
		{edited(etcdFile, "not a database"), "the database in " + path + " cannot be read"},
	} {
		ht.Write(t, "claim/"+path, c.archive)
		ht.Contains(t, outcome(t, restoreOf("latest")).Error, c.want)
		ht.Equal(t, ht.Exists("../outside"), false)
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
	_, err := inPod(t).Take(t.Context(), claim, backupOf("demo"), noon)
	ht.Must(t, err)
	_, err = Read(t.Context(), flaky{claim}, restoreOf("latest"), objects{})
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
