package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

func TestTheManualsPolicyHoldsTenantsToOneComposition(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(rig.Root, "docs", "platform.md"))
	rig.Must(t, err)
	block := regexp.MustCompile("(?s)```yaml\n(apiVersion: admissionregistration.*?)```").FindSubmatch(page)
	if block == nil {
		t.Fatal("docs/platform.md has no policy")
	}
	host := rig.StartHost(t)
	for _, object := range rig.Parse(t, block[1]) {
		rig.Must(t, host.Create(t.Context(), object))
	}
	denies := func(crossplane string) bool {
		cluster := rig.Parse(t, []byte(`{apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, metadata: {name: demo, namespace: default},
  spec: {distribution: k0s, version: v1.34.3, crossplane: `+crossplane+`}}`))[0]
		err := host.Create(t.Context(), cluster, client.DryRunAll)
		if err != nil && !strings.Contains(err.Error(), "follow its latest revision") {
			t.Fatal(err)
		}
		return err != nil
	}
	for deadline := time.Now().Add(time.Minute); !denies(`{}`); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the policy never took effect")
		}
	}
	for crossplane, want := range map[string]bool{
		`{compositionRef: {name: standard}}`: false,
		`{compositionRef: {name: standard}, compositionUpdatePolicy: Automatic, compositionRevisionRef: {name: standard-1}}`: false,
		`{compositionRef: {name: managed-cluster}}`:                                              true,
		`{compositionRef: {name: standard}, compositionUpdatePolicy: Manual}`:                    true,
		`{compositionRef: {name: standard}, compositionRevisionSelector: {matchLabels: {a: b}}}`: true,
	} {
		if got := denies(crossplane); got != want {
			t.Errorf("%s is denied: %t, want %t", crossplane, got, want)
		}
	}
}
