package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// outputInManual returns the first output that a page shows.
func outputInManual(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(repository, "docs", page))
	must(t, err)
	block := regexp.MustCompile("(?ms)^```text\n(.*?)^```").FindSubmatch(text)
	if block == nil {
		t.Fatalf("%s shows no output", page)
	}
	return string(block[1])
}

// previewAnEdit follows the page about previews as a tenant, on a running cluster with backups and one replica.
func (m manual) previewAnEdit(t *testing.T, dir string, c *cluster) {
	t.Helper()
	const page = "tenants/preview.md"
	c.waitUp()
	edited, err := kubectl("patch", "--namespace="+c.namespace.name, "mcl/"+c.name, "--dry-run=client", "--output=yaml", "--type=merge",
		`--patch={"spec": {"join": null, "controlPlane": {"resources": {"requests": {"cpu": "150m"}}}}}`)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "xr.yaml"), []byte(edited), 0o600))

	answer := []string{
		"the edit is disruptive", "goes down while the control plane restarts",
		"Restarts    the control plane (1 pod), for spec.controlPlane.resources.requests.cpu\nDeletes     Secret demo-join\n",
	}
	for words, more := range map[string][]string{
		"-o yaml | function-managed-cluster diff": {"allows everything"},
		"live() {": {"the one that the cluster last accepted", "kind: CronJob"},
	} {
		output := m.follow(t, dir, page, words)
		for _, want := range append(more, answer...) {
			if !strings.Contains(output, want) {
				t.Errorf("the commands with %q do not print %q:\n%.2000s", words, want, output)
			}
		}
	}
}
