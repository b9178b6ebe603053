package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

func TestInstallUpgradeAndRemoveAChart(t *testing.T) {
	needPrivateHost(t, "has a registry to push a chart to")
	t.Parallel()
	for _, version := range []string{"1.0.0", "2.0.0"} {
		packed := filepath.Join(t.TempDir(), "demo.tgz")
		must(t, os.WriteFile(packed, testchart.Pack(t, "demo", version, nil), 0o600))
		_, err := run("", "helm", "push", packed, "oci://127.0.0.1:5000/charts", "--plain-http")
		must(t, err)
	}
	charts := func(version, values string) string {
		return fmt.Sprintf(`charts: [{name: web, namespace: apps, chart: "oci://10.200.0.1:5000/charts/demo", plainHTTP: true, version: %s,
 valuesFrom: [{secretName: web-values}], values: {%s}}]`, version, values)
	}
	ns := newNamespace(t)
	ns.createSecret("web-values", map[string]string{"values.yaml": "settings: {password: correct-horse}\r\n"})
	c := ns.apply("demo", "{datastore: {kine: {}}, "+withUpdateAgent("Bundle")+", "+charts("1.0.0", `settings: {cluster: "{name}", id: 123456789012}`)+"}")
	c.waitFor("ChartsReady", "Ready")

	// Ready promises that the release is there, so nothing gets a second try.
	guest, settings := c.guest(), &corev1.ConfigMap{ObjectMeta: named("apps", "web")}
	expect := func(key, want string) {
		t.Helper()
		if must(t, guest.refresh(settings)); settings.Data[key] != want {
			t.Fatalf("the release's %s is %q, want %q", key, settings.Data[key], want)
		}
	}
	expect("cluster", "demo")
	expect("id", "123456789012")
	expect("password", "correct-horse")
	servers := c.pods("control-plane")[0].UID

	c.edit(charts("2.0.0", ""))
	c.waitFor("ChartsReady", "Ready")
	expect("version", "2.0.0")

	c.edit(charts("1.0.0", `objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {helm.sh/hook: post-upgrade}}, data: {"correct-horse is no key": x}}]`))
	if found := c.waitForComplaint("ChartFailed"); found.Type != "ChartsReady" || !strings.Contains(found.Message, "version 2.0.0 is back") || !strings.Contains(found.Message, "[hidden] is no key") {
		t.Errorf("the cluster says %+v", found)
	}
	expect("version", "2.0.0")

	c.edit("charts: null")
	c.waitFor("ChartsReady", "Ready")
	records := &corev1.SecretList{}
	must(t, errors.Join(guest.lacks(settings), guest.List(ctx, records, client.MatchingLabels{"owner": "helm"})))
	if len(records.Items) > 0 || c.pods("control-plane")[0].UID != servers {
		t.Errorf("Helm has %d records left, or the control plane has restarted", len(records.Items))
	}
	eventually(t, "the Jobs and their credentials to go", func() error {
		jobs, secrets := &batchv1.JobList{}, &corev1.SecretList{}
		c.find(jobs, "charts")
		if c.find(secrets, "charts"); len(jobs.Items)+len(secrets.Items) > 0 {
			return fmt.Errorf("%d Jobs and %d Secrets are left", len(jobs.Items), len(secrets.Items))
		}
		return nil
	})
	ns.expectEveryApplyAccepted()
	c.step(t, "TurnTheUpdateAgentOff", func(t *testing.T, c *cluster) { turnTheUpdateAgentOff(t, c, "Bundle") })
}
