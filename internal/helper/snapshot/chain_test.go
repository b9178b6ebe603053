package snapshot

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const counter = "/registry/configmaps/a/counter"

func second(n int) time.Time { return noon.Add(time.Duration(n) * time.Second) }

// writeChain stores a chain that begins some seconds after noon, with a segment for each pair of
// seconds. The counter has the second of the last change, and changes at every second of a segment.
// It returns the files.
func writeChain(t *testing.T, source Source, owner string, start int, spans ...[2]int) []string {
	t.Helper()
	source.List = objects{keyspace.FirstObject: "", counter: fmt.Sprint(start)}.list
	draft, err := source.Gather(t.Context(), backupOf(owner), second(start))
	ht.Must(t, err)
	draft.Revision = 7
	writer := NewChain(draft, owner, second(start))
	ht.Must(t, claim.Write(t.Context(), writer.BasePath, draft.Pack))
	files := []string{claim.path(writer.BasePath)}
	for _, span := range spans {
		var content bytes.Buffer
		ht.Must(t, writer.Open(&content))
		for at := span[0]; at <= span[1]; at++ {
			ht.Must(t, writer.WriteChange(second(at), keyspace.Change{Revision: int64(100 + at), Key: counter, Value: fmt.Append(nil, at)}))
		}
		name, err := writer.Close(protocol.Span{From: second(span[0]), To: second(span[1])})
		ht.Must(t, err)
		files = append(files, claim.path(name))
		ht.Must(t, disk.Fill(claim.path(name), &content))
	}
	return files
}

// counterAt returns the counter, or the error, of a restore to some time.
func counterAt(t *testing.T, at string) string {
	config := restoreOf("latest")
	config.At = at
	got := outcome(t, config)
	return got.Error + got.Objects[counter]
}

func TestAChainRestoresEachMomentThatItHasAndNoOther(t *testing.T) {
	source := inPod(t)
	writeChain(t, source, "demo", 0, [2]int{0, 10}, [2]int{10, 20}, [2]int{25, 30})
	writeChain(t, source, "demo", 40, [2]int{40, 50})
	const span = "the backup goes from 2027-01-05T12:00:00Z to 2027-01-05T12:00:50Z"
	for at, want := range map[string]string{
		"":                          "50",
		"2027-01-05T12:00:00Z":      "0",
		"2027-01-05T12:00:13.999Z":  "13",
		"2027-01-05 13:00:14+01:00": "14",
		"2027-01-05t12:00z":         "0",
		"2027-01-05T12:00:20Z":      "20",
		"2027-01-05T12:00:25Z":      "25",
		"2027-01-05T12:00:41Z":      "41",

		"2027-01-05T11:59:59Z": "2027-01-05T11:59:59Z cannot be restored: " + span,
		"2027-01-05T12:00:22Z": "2027-01-05T12:00:22Z cannot be restored: " + span + ", but has no moment between 2027-01-05T12:00:20Z and 2027-01-05T12:00:25Z",
		"2027-01-05T12:00:35Z": "2027-01-05T12:00:35Z cannot be restored: " + span + ", but has no moment between 2027-01-05T12:00:30Z and 2027-01-05T12:00:40Z",
		"2027-01-05T12:00:51Z": "2027-01-05T12:00:51Z cannot be restored: " + span + ", and has no change after that; latest restores its newest moment",
		"2027-01-05T12:00:13":  "restore.at has no time zone, such as Z or +01:00; " + span,
		"2027-01-05":           "restore.at has no time zone, such as Z or +01:00; " + span,
	} {
		ht.Equal(t, []string{at, counterAt(t, at)}, []string{at, want})
	}
}

func TestLatestIsTheNewerOfASnapshotAndAChain(t *testing.T) {
	source := inPod(t)
	files := writeChain(t, source, "demo", 0, [2]int{0, 10})
	take := func(at int) string {
		taken, err := source.Take(t.Context(), claim, backupOf("demo"), second(at))
		ht.Must(t, err)
		return taken.Path
	}
	take(9)
	ht.Equal(t, claim.path(outcome(t, restoreOf("latest")).Path), filepath.Dir(files[0]))
	ht.Equal(t, take(10), outcome(t, restoreOf("latest")).Path)
	ht.Equal(t, outcome(t, restoreOf("f1/"+path.Base(filepath.Dir(files[0])))).Objects[counter], "10")

	// Snapshots prune no chain.
	take(11)
	take(12)
	ht.Equal(t, counterAt(t, "2027-01-05T12:00:05Z"), "5")
	ht.Must(t, os.RemoveAll(filepath.Dir(files[0])))
	ht.Contains(t, counterAt(t, "2027-01-05T12:00:05Z"), "there is no continuous backup")
}

func TestALostPieceIsNamedAndTheMomentBeforeItIsOffered(t *testing.T) {
	remove := func(files []string, i int) error { return os.Remove(files[i]) }
	cutShort := func(files []string, i int) error { return os.Truncate(files[i], int64(len(ht.Read(t, files[i]))-1)) }
	misplace := func(files []string, i int) error { return disk.CopyFile(files[i+1], files[i]) }
	const chain = "f1/20270105T120020.000Z_demo.chain/"
	for _, c := range []struct {
		harm          func([]string, int) error
		piece, before int
		want          string
	}{
		{remove, 0, 20, chain + "base.tar.gz is missing"},
		{cutShort, 0, 20, chain + "base.tar.gz is damaged"},
		{remove, 2, 30, chain + "00000002_* is missing"},
		{cutShort, 2, 30, chain + "00000002_20270105T120030.000Z_20270105T120040.000Z.jsonl.gz is damaged"},
		{misplace, 1, 20, "is damaged: it belongs to another chain, or to another place in this one"},
	} {
		source := inPod(t)
		writeChain(t, source, "demo", 0, [2]int{0, 20})
		ht.Must(t, c.harm(writeChain(t, source, "demo", 20, [2]int{20, 30}, [2]int{30, 40}, [2]int{40, 50}), c.piece))
		offered := protocol.FormatMoment(second(c.before))
		for _, at := range []string{"", "2027-01-05T12:00:45Z"} {
			ht.Contains(t, counterAt(t, at), c.want, "the last moment before it is "+offered)
		}
		ht.Equal(t, counterAt(t, offered), fmt.Sprint(c.before))
	}
}

func TestOnlyWholeChainsThatAreNoLongerNeededArePruned(t *testing.T) {
	const day = 24 * 60 * 60
	source := inPod(t)
	chains := Chains{Store: claim, Folder: "f1", Owner: "demo_a_h_1"}
	writeChain(t, source, "demo_a_h_0", -day, [2]int{-day, 1 - day})
	for _, start := range []int{0, day, 2 * day, 2*day + 10, 2*day + 20, 3 * day} {
		files := writeChain(t, source, chains.Owner, start, [2]int{start, start + 5})
		ht.Write(t, filepath.Join(filepath.Dir(files[0]), ".partial_x"), "")
	}
	expectOldest := func(now, oldest, folders int) {
		t.Helper()
		ht.Must(t, chains.Prune(t.Context(), 2, second(now)))
		covered, err := chains.Coverage(t.Context())
		ht.Must(t, err)
		ht.Equal(t, []any{covered.Whole().From, len(list(t, "claim/f1/*.chain"))}, []any{second(oldest), folders + 1})
	}
	expectOldest(3*day-1, 0, 6)
	expectOldest(3*day+1, day, 5)

	// The chains go back no further than the snapshots, once those are as many as are kept.
	for i, oldest := range []int{day, 2*day + 10} {
		_, err := source.Take(t.Context(), claim, backupOf(chains.Owner), second(2*day+15+i))
		ht.Must(t, err)
		expectOldest(3*day+1, oldest, 5-2*i)
	}
	expectOldest(100*day, 3*day, 1)
}
