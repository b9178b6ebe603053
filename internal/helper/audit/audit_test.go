package audit

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func add(t *testing.T, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.WriteString(text); err != nil {
		t.Fatal(err)
	}
}

func TestEachEventIsPrintedOnceWhileTheFileIsMovedAside(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.log")
	var out strings.Builder
	f := follower{path: path, out: &out}
	defer f.close()
	moveAside := func() {
		if err := os.Rename(path, path+".old"); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []func(){
		func() {},
		func() { add(t, path, "1\n2") },
		func() { add(t, path, "2\n") },
		func() { add(t, path, "3\n"); moveAside(); add(t, path, "4\n") },
		func() { add(t, path, "5\n"); moveAside() },
		func() { add(t, path, "6\n") },
	} {
		step()
		if err := f.catchUp(); err != nil {
			t.Fatal(err)
		}
	}
	if want := "1\n22\n3\n4\n5\n6\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestTheLastEventsArePrintedWhenThePodStops(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.log")
	add(t, path, "last\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	if err := Follow(ctx, path, &out); err != nil || out.String() != "last\n" {
		t.Errorf("got %q and %v", out.String(), err)
	}
}
