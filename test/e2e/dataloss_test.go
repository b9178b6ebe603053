package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// createChart makes the ConfigMap chart, with a Helm chart of one ConfigMap.
func (ns *namespace) createChart() {
	var chart bytes.Buffer
	compressed := gzip.NewWriter(&chart)
	archive := tar.NewWriter(compressed)
	must(ns.t, errors.Join(archive.AddFS(fstest.MapFS{
		"shop/Chart.yaml":          {Data: []byte("{apiVersion: v2, name: shop, version: 1.0.0}")},
		"shop/templates/data.yaml": {Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: released}\n")},
	}), archive.Close(), compressed.Close()))
	must(ns.t, host.Create(ctx, &corev1.ConfigMap{ObjectMeta: named(ns.name, "chart"), BinaryData: map[string][]byte{"shop.tgz": chart.Bytes()}}))
}

func TestARestartPrunesNoneOfK0sOwnStacks(t *testing.T) {
	needK0s(t)
	t.Parallel()
	crd := func(name string) *unstructured.Unstructured {
		return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", name)
	}
	app := func(kind, name string) *unstructured.Unstructured {
		return object("apps/v1", kind, "kube-system", name)
	}
	for provider, own := range map[string][]*unstructured.Unstructured{
		"kuberouter": {app("DaemonSet", "kube-router")},
		"calico":     {app("DaemonSet", "calico-node"), crd("ippools.crd.projectcalico.org")},
	} {
		t.Run(provider, func(t *testing.T) {
			ns := newK0sNamespace(t)
			ns.createChart()
			c := ns.apply("demo", `{datastore: {kine: {}}, controlPlane: {
 config: {spec: {network: {provider: `+provider+`}, extensions: {helm: {charts: [{name: shop, chartname: /chart/shop.tgz, version: 1.0.0, namespace: default}]}}}},
 podTemplate: {spec: {volumes: [{name: chart, configMap: {name: chart}}], containers: [{name: main, volumeMounts: [{name: chart, mountPath: /chart}]}]}}}}`)
			c.waitUp()
			guest := c.guest()
			objects := append(slices.Clone(own), object("v1", "ConfigMap", "default", "released"), crd("charts.helm.k0sproject.io"), crd("plans.autopilot.k0sproject.io"),
				app("Deployment", "coredns"), app("Deployment", "metrics-server"), app("DaemonSet", "kube-proxy"), app("DaemonSet", "konnectivity-agent"))
			for _, o := range objects {
				eventually(t, o.GetName()+" exists", func() error { return guest.refresh(o) })
			}
			before := uids(t, guest, objects...)

			c.deletePods("control-plane")
			c.waitUp()
			eventually(t, "k0s may apply every stack again", func() error {
				held, err := c.inServer("find /var/lib/k0s/manifests -name 'held-*'")
				if held != "" {
					return errors.New(held)
				}
				return err
			})
			consistently(t, 15*time.Second, "all is still there", func() error { return uids(t, guest, objects...).same(before) })
		})
	}
}

// snapshotsByHand returns backup settings whose schedule doesn't fire while a test runs.
func snapshotsByHand() string {
	return `backup: {claimName: snapshots, schedule: "` + time.Now().UTC().Add(12*time.Hour).Format("4 15 * * *") + `"}`
}

func TestARestorePrunesNothingThatItBroughtBack(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.createSnapshotClaim()
	c := ns.apply("demo", fmt.Sprintf(`{endpoint: {type: NodePort}, datastore: {%s}, manifests: [%s, %s, %s]}`, snapshotsByHand(), shopManifest, widgetDefinition(1), widgetManifest))
	c.waitFor("ManifestsApplied", "Ready")
	objects := []*unstructured.Unstructured{
		object("v1", "Namespace", "", "shop"), object("example.com/v1", "Widget", "shop", "first"),
		object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "widgets.example.com"),
	}
	guest, endpoint := c.guest(), c.status("endpoint")
	before := uids(t, guest, objects...)
	c.backUpNow("last")
	c.delete(metav1.DeletePropagationBackground)
	ns.waitEmpty("PersistentVolumeClaim/snapshots")

	c = ns.apply("demo", `{endpoint: {type: NodePort}, datastore: {restore: {claimName: snapshots}}}`)
	c.waitFor("ManifestsApplied", "Ready")
	if got := c.status("endpoint"); got != endpoint {
		t.Fatalf("machines know the cluster as %s, and it is now at %s", endpoint, got)
	}

	// The connection from before the restore still works, and later edits prune only the manifests that they added.
	later := object("v1", "ConfigMap", "default", "later")
	c.edit(`manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: later}}]`)
	eventually(t, "a new manifest is applied", func() error { return guest.refresh(later) })
	c.edit(`manifests: null`)
	eventually(t, "it is pruned", func() error { return guest.lacks(later) })
	c.waitFor("ManifestsApplied", "Ready")
	must(t, uids(t, guest, objects...).same(before))
}

func TestLatestRefusesToChooseBetweenTwoCAs(t *testing.T) {
	t.Parallel()
	ns := newNamespaceWithoutServers(t)
	ns.createSnapshotClaim()
	var snapshots []string
	var witnesses []*witness
	for _, request := range []string{"real", "recreated"} {
		c := ns.apply("demo", `datastore: {backup: {continuous: false, `+strings.TrimPrefix(snapshotsByHand(), "backup: {")+`}`)
		c.waitUp()
		witnesses = append(witnesses, c.writeWitness())
		snapshots = append(snapshots, c.backUpNow(request))
		c.delete(metav1.DeletePropagationBackground)
		ns.waitEmpty("PersistentVolumeClaim/snapshots")
	}

	began := time.Now()
	c := ns.apply("demo", `datastore: {restore: {claimName: snapshots, snapshot: latest}}`)
	c.expectCause(began, "Restoring", append(snapshots, "2 different CAs")...)
	c.edit(`datastore: {restore: {snapshot: "` + path.Dir(snapshots[0]) + `"}}`)
	c.waitUp()
	witnesses[0].expectKept()
}
