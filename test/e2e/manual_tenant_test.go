package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// limitToTenant makes the pages' remaining commands run as a user who has only the shipped role.
func (m manual) limitToTenant(t *testing.T, dir, namespace string, pages ...string) {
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

// takeSnapshot follows the page about backups, on a cluster that has them.
func (m manual) takeSnapshot(t *testing.T, dir string, c *cluster) {
	t.Helper()
	output := m.follow(t, dir, "tenants/backups.md", "snapshotRequest")
	if name := c.status("snapshot", "name"); !strings.HasSuffix(name, "_requested.tar.gz") || !strings.HasSuffix(output, name) {
		t.Errorf("the status names the snapshot %q, and the commands print:\n%s", name, output)
	}
}

// copyKeys follows the page about datastores, and then creates the Secret as the platform team would.
func (m manual) copyKeys(t *testing.T, dir string, c *cluster) {
	t.Helper()
	m.follow(t, dir, "tenants/datastores.md", "demo-keys")
	_, err := kubectl("--namespace="+c.namespace.name, "create", "--filename="+filepath.Join(dir, "demo-keys.json"))
	must(t, err)
}

var yamlBlock = regexp.MustCompile("(?ms)^ *```yaml\n(.*?)^ *```")

// specInManual returns the spec of the page's first YAML block that has the words.
func specInManual(t *testing.T, page, words string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(repository, "docs", page))
	must(t, err)
	for _, block := range yamlBlock.FindAllSubmatch(text, -1) {
		if strings.Contains(string(block[1]), words) {
			var fragment struct{ Spec json.RawMessage }
			must(t, yaml.Unmarshal(block[1], &fragment))
			return string(fragment.Spec)
		}
	}
	t.Fatalf("%s has no YAML with %q", page, words)
	return ""
}

// shareWithColleague follows the page about access. dir must have demo.kubeconfig.
func (m manual) shareWithColleague(t *testing.T, dir string, c *cluster) {
	t.Helper()
	const page = "tenants/access.md"
	c.edit(specInManual(t, page, "name: alex"))
	c.waitFor("ManifestsApplied", "Ready")
	m.follow(t, dir, page, "create token")

	file := filepath.Join(dir, "alex.kubeconfig")
	config, err := clientcmd.LoadFromFile(file)
	must(t, err)
	alex := config.AuthInfos["alex"]
	if len(config.AuthInfos) != 1 || alex == nil || len(alex.ClientKeyData) > 0 || strings.Count(alex.Token, ".") != 2 {
		t.Fatal("the kubeconfig must have Alex's token, and no other credentials")
	}
	var claims struct{ Iat, Exp int64 }
	payload, err := base64.RawURLEncoding.DecodeString(strings.Split(alex.Token, ".")[1])
	must(t, err)
	must(t, json.Unmarshal(payload, &claims))
	if life := claims.Exp - claims.Iat; life != 8*60*60 {
		t.Errorf("the token lasts %d seconds; want eight hours", life)
	}

	asAlex := func(command string) error {
		_, err := kubectl(append([]string{"--kubeconfig=" + file}, strings.Fields(command)...)...)
		return err
	}
	eventually(t, "Alex reads the namespace", func() error { return asAlex("get configmaps") })
	for _, command := range []string{
		"get secrets", "create configmap mine", "get configmaps --namespace=kube-system", "get nodes", "create token alex --namespace=people",
	} {
		if err := asAlex(command); !strings.Contains(fmt.Sprint(err), "forbidden") {
			t.Errorf("kubectl %s is not forbidden to Alex: %v", command, err)
		}
	}

	m.follow(t, dir, page, "delete serviceaccount")
	// An account of the same name, as the manifests bring back, must not revive the token.
	must(t, client.IgnoreAlreadyExists(c.guest().Create(ctx, &corev1.ServiceAccount{ObjectMeta: named("people", "alex")})))
	eventually(t, "the token is refused", func() error { return says("You must be logged in")(fmt.Sprint(asAlex("get configmaps")), nil) })
}
