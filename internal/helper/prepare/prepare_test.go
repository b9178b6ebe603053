package prepare

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func mode(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	ht.Must(t, err)
	return info.Mode()
}

func TestFilesAreCopiedThroughLinksWithTheirModes(t *testing.T) {
	t.Chdir(ht.Dir(t, map[string]string{"helper": "program", "keys/..data/ca.key": "key", "keys/token": "abc"}))
	ht.Must(t, os.Symlink("..data/ca.key", "keys/ca.key"))
	config := &protocol.Prepare{
		Install: true,
		Files:   []protocol.File{{From: "keys/ca.key", To: "lib/pki/ca.key", Mode: 0o640}, {From: "keys/token", To: "node/password", Mode: 0o600, Digest: true}},
		Guards:  []protocol.Guard{{Dir: "lib/manifests/helm"}},
	}
	for range 2 {
		ht.Must(t, Pod{Programs: []string{"helper"}, SharedDir: "shared"}.Run(t.Context(), config))
	}
	ht.Equal(t, []string{ht.Read(t, "shared/helper"), ht.Read(t, "lib/pki/ca.key"), ht.Read(t, "node/password")}, []string{"program", "key", "ba7816bf8f01cfea414140de5dae2223\n"})
	ht.Equal(t, []fs.FileMode{mode(t, "shared/helper"), mode(t, "lib/pki/ca.key")}, []fs.FileMode{0o755, 0o640})
	guards, _ := filepath.Glob("lib/manifests/helm/*.yaml")
	ht.Equal(t, len(guards), 1)
}

func TestThePodsOwnConfigIsAwaitedButNotForEver(t *testing.T) {
	t.Chdir(ht.Dir(t, map[string]string{"config": "old"}))
	synctest.Test(t, func(t *testing.T) {
		config := &protocol.Prepare{Await: &protocol.Checksum{Path: "config", SHA256: "ba7816bf8f01cfea"}, Files: []protocol.File{{From: "config", To: "copy", Mode: 0o600}}}
		ht.Must(t, Pod{}.Run(t.Context(), config))
		ht.Equal(t, ht.Read(t, "copy"), "old")

		time.AfterFunc(time.Minute, func() { ht.Write(t, "config", "abc") })
		ht.Must(t, Pod{}.Run(t.Context(), config))
		ht.Equal(t, ht.Read(t, "copy"), "abc")

		stopped, cancel := context.WithCancel(t.Context())
		cancel()
		if (Pod{}).Run(stopped, config) == nil {
			t.Error("a preparation that was stopped counts as done")
		}
	})
}

func TestSQLite(t *testing.T) {
	restored := func(ca string, more ...string) map[string]string {
		files := map[string]string{"volume/restored/etcd-ca.crt": ca, "volume/restored/state.db": "restored", "volume/restored/state.db-wal": "log"}
		for _, name := range more {
			files[name] = "live"
		}
		return files
	}
	for name, c := range map[string]struct {
		files     map[string]string
		ephemeral bool
		database  string
		problem   string
	}{
		"a new cluster":                  {files: map[string]string{}},
		"a snapshot is adopted":          {files: restored("ours", "state/startedVersion"), database: "restored"},
		"not one of other keys":          {files: restored("theirs")},
		"nor over a live database":       {files: restored("ours", "volume/state.db"), database: "live"},
		"a lost database stops it":       {files: restored("theirs", "state/startedVersion"), problem: "database is gone"},
		"unless its volume is ephemeral": {files: map[string]string{"state/startedVersion": "v1"}, ephemeral: true},
	} {
		t.Run(name, func(t *testing.T) {
			c.files["keys/etcd-ca.crt"] = "ours"
			t.Chdir(ht.Dir(t, c.files))
			err := Pod{KeysDir: "keys", StateDir: "state"}.Run(t.Context(), &protocol.Prepare{SQLite: &protocol.SQLite{Volume: "volume", MountPoint: "lib/db", Ephemeral: c.ephemeral}})
			if c.problem != "" {
				ht.Contains(t, fmt.Sprint(err), c.problem)
				return
			}
			ht.Must(t, err)
			database, _ := os.ReadFile("volume/state.db")
			ht.Equal(t, string(database), c.database)
			ht.Equal(t, ht.Exists("lib/db"), true)
			if c.database == "restored" {
				ht.Equal(t, []any{ht.Read(t, "volume/state.db-wal"), mode(t, "volume/state.db"), ht.Exists("volume/restored")}, []any{"log", fs.FileMode(0o660), false})
			}
		})
	}
}
