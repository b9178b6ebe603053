//go:build linux

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The helper is in every pod, and the function in front of every cluster.
func TestOnlyThisProgramHasTheLargeLibraries(t *testing.T) {
	for program, want := range map[string]bool{".": true, "../helper": false, "../..": false} {
		packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", program).Output()
		if err != nil {
			t.Fatalf("cannot list what %s imports: %v", program, err)
		}
		for _, library := range []string{"gocloud.dev/", "github.com/aws/", "github.com/Azure/", "cloud.google.com/", "modernc.org/"} {
			if got := strings.Contains(string(packages), "\n"+library); got != want {
				t.Errorf("%s imports %s: %t; want %t", program, library, got, want)
			}
		}
	}
}
