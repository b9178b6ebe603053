package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// notRun starts a block of commands that no test runs word for word.
const notRun = "# Not run by the tests"

var commandBlock = regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```")

var upstreamVersion = regexp.MustCompile(`(?m)^( +distribution: kubernetes\n +version: ).*$`)

// atHostsVersion gives the `kubernetes` clusters in a text the version that the host has.
func atHostsVersion(text string) string {
	return upstreamVersion.ReplaceAllString(text, "${1}"+upstream.version)
}

// A manual has the blocks of commands that are yet to be run, by the page's path below docs.
type manual map[string][]string

// readManual leaves out the pages whose commands are the tests and benchmarks themselves.
func readManual(t *testing.T) manual {
	docs, m := os.DirFS(filepath.Join(repository, "docs")), manual{}
	must(t, fs.WalkDir(docs, ".", func(page string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(page) != ".md" || page == "contributing/testing.md" || page == "reference/performance.md" {
			return err
		}
		text, err := fs.ReadFile(docs, page)
		for _, block := range commandBlock.FindAllStringSubmatch(string(text), -1) {
			if !strings.HasPrefix(strings.TrimSpace(block[1]), notRun) {
				m[page] = append(m[page], atHostsVersion(block[1]))
			}
		}
		return err
	}))
	return m
}

// follow runs, in a folder, the page's first block that has the words, and returns what it printed.
func (m manual) follow(t *testing.T, dir, page, words string) string {
	t.Helper()
	i := slices.IndexFunc(m[page], func(block string) bool { return strings.Contains(block, words) })
	if i < 0 {
		t.Fatalf("%s has no commands with %q", page, words)
	}
	output, err := run("", "timeout", "10m", "bash", "-euo", "pipefail", "-c", `PATH=$1:$PATH; cd "$2"`+"\n"+m[page][i], "manual", os.Getenv("DIST"), dir)
	must(t, err)
	m[page] = slices.Delete(m[page], i, i+1)
	return output
}

func TestRunEveryCommandOfTheManual(t *testing.T) {
	needPrivateHost(t, "has the manual's namespace to spare, and node ports within reach")
	t.Parallel()
	m, dir := readManual(t), t.TempDir()
	delete(m, laptopPage) // TestFollowTheLaptopPage has it.
	c := &cluster{namespace: &namespace{t: t, name: "team-a", composition: packagedComposition, distribution: upstream}, name: "demo"}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(c.describe())
		}
		must(t, client.IgnoreNotFound(host.Delete(ctx, &corev1.Namespace{ObjectMeta: named("", c.namespace.name)})))
	})
	expect := func(output, words string) {
		t.Helper()
		must(t, says(words)(output, nil))
	}

	m.follow(t, repository, "tenants/addons.md", "provider-kubernetes.yaml")
	expect(m.follow(t, repository, "tenants/preview.md", "diff example/xr.yaml"), outputInManual(t, "tenants/preview.md"))
	expect(m.follow(t, repository, "tenants/preview.md", "render example/xr.yaml"), "kind: StatefulSet")
	expect(m.follow(t, repository, "tenants/preview.md", "example/nodeport"), "nodePort")
	expect(m.follow(t, dir, "tenants/getting-started.md", "create namespace"), "kube-system")
	w := c.writeWitness()
	m.limitToTenant(t, dir, c.namespace.name,
		"tenants/access.md", "tenants/backups.md", "tenants/datastores.md", "tenants/deleting.md", "tenants/editing.md", "tenants/nodes.md", "tenants/preview.md")

	c.createSnapshotClaim()
	c.edit(`{join: {}, datastore: {` + snapshotsByHand() + `}}`)
	c.secret("join")
	c.waitUp()
	expect(m.follow(t, dir, "tenants/nodes.md", "demo-join"), "kubeadm join")
	expect(m.follow(t, dir, "tenants/editing.md", "observedGeneration"), "condition met")
	m.takeSnapshot(t, dir, c)
	m.shareWithColleague(t, dir, c)
	m.follow(t, dir, "tenants/troubleshooting.md", "alarm disarm")
	m.copyKeys(t, dir, c)
	if string(c.secret("keys").Data["ca.crt"]) != c.ca() {
		t.Error("the copy of the keys has another CA")
	}

	m.previewAnEdit(t, dir, c)

	// A reconcile that is under way puts them back.
	eventually(t, "the keys are lost", func() error {
		must(t, client.IgnoreNotFound(host.Delete(ctx, &corev1.Secret{ObjectMeta: c.publicName("pki")})))
		return says("KeysLost")(describeConditions(c.get()), nil)
	})
	m.follow(t, dir, "tenants/troubleshooting.md", "role=pod-keys")
	c.waitUp()

	m.follow(t, dir, "tenants/deleting.md", "cascade=orphan")
	eventually(t, "the ManagedCluster is gone", func() error { return host.lacks(c.reference()) })
	w.expectKept()

	for page, blocks := range m {
		for _, block := range blocks {
			t.Errorf("%s has commands that this test does not run; run them, or start them with %q:\n%s", page, notRun, block)
		}
	}
}
