//go:build linux

package main

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// The helper runs in every pod and the function serves every cluster, so both must stay small.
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

// A pod that exits with 0 completes its Job, and the restore would then never be reported.
func TestAStoppedPodFailsInsteadOfReporting(t *testing.T) {
	api := ht.NewAPI(t)
	api.Put(t, "/api/v1/namespaces/team/secrets/restore", `{kind: Secret}`)
	secrets, entries := api.Client.Resource(kube.Core("secrets")).Namespace("team"), map[string][]byte{"error": []byte("killed")}
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if err := patchWithRetry(stopped, secrets, "restore", entries, 30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v; want the context's error", err)
	}
	ht.Equal(t, api.Writes(""), nil)

	ht.Must(t, patchWithRetry(t.Context(), secrets, "restore", entries, 30))
	ht.Equal(t, len(api.Writes("")), 1)
}
