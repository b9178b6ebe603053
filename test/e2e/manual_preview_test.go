package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// runAsTenant makes the pages' remaining commands run as a user who has only the shipped role.
func (m manual) runAsTenant(t *testing.T, dir, namespace string, pages ...string) {
	t.Helper()
	const user = "reader-of-the-manual"
	must(t, client.IgnoreAlreadyExists(host.Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: named(namespace, user),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "function-managed-cluster:edit"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})))
	config, err := clientcmd.NewDefaultClientConfigLoadingRules().Load()
	must(t, err)
	for _, credentials := range config.AuthInfos {
		credentials.Impersonate = user
	}
	file := filepath.Join(dir, user+".kubeconfig")
	must(t, clientcmd.WriteToFile(*config, file))
	eventually(t, "the role takes effect", func() error { return host.allows(user, namespace, "get secrets") })
	_, err = kubectl("--kubeconfig="+file, "--namespace="+namespace, "get", "cronjobs")
	must(t, says("Forbidden")(fmt.Sprint(err), nil))

	for _, page := range pages {
		for i, block := range m[page] {
			m[page][i] = fmt.Sprintf("export KUBECONFIG=%q\n%s", file, block)
		}
	}
}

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
	m.runAsTenant(t, dir, c.namespace.name, page)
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
