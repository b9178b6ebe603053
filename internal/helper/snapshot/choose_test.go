package snapshot

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
)

// expectChoice restores into demo, in the namespace a on the host h. files are named
// <folder>/<time>_<name>_<namespace>_<host>_<created>, and the archives are empty.
func expectChoice(t *testing.T, files, wanted string, onlyOwn bool, want string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "claim")
	for name := range strings.FieldsSeq(files) {
		name, isMarker := strings.CutSuffix(name, "?")
		if name += suffix; isMarker {
			name += ".unverified"
		}
		ht.Must(t, disk.Create(filepath.Join(dir, name), func(w io.Writer) error { return pack(t.TempDir(), w) }))
	}
	config := restoreOf(wanted)
	config.WorkDir, config.Cluster, config.OnlyOwnNamespace = t.TempDir(), "demo_a_h", onlyOwn
	_, err := Read(t.Context(), Claim(dir), config, objects{})
	got := strings.ReplaceAll(err.Error(), suffix, "")
	if chosen, found := strings.CutSuffix(got, " is not a snapshot of a ManagedCluster"); found {
		got = "restores " + chosen
	}
	if !strings.Contains(got+".", want) {
		t.Errorf("%s from %s: got %q, want %q", wanted, files, got, want)
	}
	return got
}

func TestChoosingASnapshot(t *testing.T) {
	for _, c := range []struct{ files, wanted, want string }{
		// Formats 1 and 2.
		{"f/1_demo f/2_demo f/3_other g/4_other", "latest", "restores f/2_demo."},
		{"f/1_old f/2_old", "latest", "restores f/2_old."},
		{"f/1_demo f/2_demo g/3_demo", "latest", "2 different CAs, so the newest may be of an empty one that was made again; set snapshot to one of: f/2_demo g/3_demo."},
		{"f/1_x g/2_y", "latest", "one of: f/1_x g/2_y."},
		{"f/1_demo f/2_x g/3_demo", "f", "restores f/1_demo."},

		// A copy runs in another namespace, or on another host.
		{"f/1_demo_a_h_0 f/3_demo_b_h_2", "latest", "restores f/1_demo_a_h_0."},
		{"f/1_demo_a_h_0 f/3_demo_b_h_2", "f", "restores f/1_demo_a_h_0."},
		{"f/1_demo_a_h_0 g/3_demo_b_h_2", "latest", "restores f/1_demo_a_h_0."},
		{"f/1_demo_a_h_0 f/3_demo_a_i_2", "latest", "one of: f/1_demo_a_h_0 f/3_demo_a_i_2."},
		{"f/1_demo_a_i_0 f/3_demo_a_j_2", "latest", "one of: f/1_demo_a_i_0 f/3_demo_a_j_2."},
		{"f/1_demo_b_h_0 f/3_demo_c_h_2", "latest", "one of: f/1_demo_b_h_0 f/3_demo_c_h_2."},
		{"f/1_demo f/3_demo_b_h_2", "latest", "one of: f/1_demo f/3_demo_b_h_2."},
		{"f/1_demo f/3_demo_a_i_2", "latest", "one of: f/1_demo f/3_demo_a_i_2."},

		// The cluster was deleted and restored, or moved here, or is to be.
		{"f/1_demo_a_h_0 f/3_demo_a_h_2", "latest", "restores f/3_demo_a_h_2."},
		{"f/1_demo_a_i_0 f/3_demo_a_h_2", "latest", "restores f/3_demo_a_h_2."},
		{"f/1_demo_b_i_0 f/3_demo_b_i_2", "latest", "restores f/3_demo_b_i_2."},
		{"f/1_demo f/3_demo_a_h_2", "latest", "restores f/3_demo_a_h_2."},
		{"f/1_demo_a_h_0 g/3_demo_a_h_2", "latest", "2 different CAs"},

		// The function was upgraded, and perhaps rolled back.
		{"f/1_demo f/2_demo_b_i_0", "latest", "restores f/2_demo_b_i_0."},
		{"f/1_old f/2_old_b_i_0", "latest", "restores f/2_old_b_i_0."},
		{"f/1_demo_a_h_0 f/2_demo", "latest", "one of: f/1_demo_a_h_0 f/2_demo."},

		{"f/1_demo_a_h_0 f/2_demo_a_h_0 f/2_demo_a_h_0?", "latest", "restores f/1_demo_a_h_0."},
		{"f/1_demo_a_h_0 f/2_demo_a_h_0 f/2_demo_a_h_0?", "f/2_demo_a_h_0.tar.gz", "restores f/2_demo_a_h_0."},
		{"f/1_demo f/2_demo", "f/1_demo.tar.gz", "restores f/1_demo."},
		{"f/1_demo", "f/2_demo.tar.gz", "no such snapshot"},
		{"f/1_demo", "g", "no such snapshot"},
		{"f/.partial_demo", "latest", "no such snapshot"},
		{"f/.partial_demo", "f", "no such snapshot"},
		{"../1_demo f/1_demo", "../1_demo.tar.gz", "no such snapshot"},
	} {
		expectChoice(t, c.files, c.wanted, false, c.want)
	}
}

func TestARestoreFromASharedBucketSeesOnlyItsOwnNamespace(t *testing.T) {
	const others = "f/1_demo f/2_demo_b_h_0 f/3_a_b_h_0"
	for _, wanted := range []string{"latest", "f", "f/1_demo.tar.gz", "f/2_demo_b_h_0.tar.gz", "f/3_a_b_h_0.tar.gz"} {
		got := expectChoice(t, others, wanted, true, "only snapshots whose names show the namespace a")
		ht.Equal(t, strings.Contains(got, "demo"), false)
	}
	expectChoice(t, others+" g/1_older_a_h_0", "latest", true, "restores g/1_older_a_h_0.")
	expectChoice(t, others+" g/1_older_a", "g/1_older_a.tar.gz", true, "restores g/1_older_a.")
}
