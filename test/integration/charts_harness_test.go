package integration

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/charts"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

// A chartGuest gets its releases from the program of the Job. Each test has a namespace of its own.
type chartGuest struct {
	*rig.Host

	t                         *testing.T
	namespace, lineage, retry string
	secretsDir                string

	// doing is called with each step that the Job announces.
	doing func(string)
}

func TestCharts(t *testing.T) {
	host := rig.StartHost(t)
	for i, test := range []struct {
		name string
		run  func(*chartGuest)
	}{
		{"install, upgrade and remove", lifeOfARelease},
		{"values", valuesOfARelease},
		{"HTTP repositories", httpRepositories},
		{"OCI registries", ociRegistries},
		{"a chart reads nothing of the Job's", chartsReadNoFiles},
		{"failed upgrades", failedUpgrades},
		{"interrupted runs", interruptedRuns},
		{"hooks and nodes", hooksAndNodes},
		{"one run at a time", oneRunAtATime},
		{"the folder crds", folderOfCRDs},
		{"someone else's release", foreignReleases},
		{"a dropped release that holds data", droppedReleases},
		{"data that leaves a release", dataThatLeaves},
		{"a failed first install", failedFirstInstall},
		{"hooks that hold data", hooksThatHoldData},
		{"a renamed network plugin", renamedPlugin},
		{"a restored cluster", restoredCluster},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := &chartGuest{Host: host, t: t, namespace: fmt.Sprint("test-", i), lineage: "first", secretsDir: t.TempDir()}
			t.Cleanup(func() {
				rig.Must(t, host.DeleteAllOf(context.Background(), &corev1.Secret{}, client.InNamespace(g.namespace)))
				rig.Must(t, host.DeleteAllOf(context.Background(), &corev1.Node{}))
			})
			test.run(g)
		})
	}
}

// file puts a key of a Secret where the Job's pod would mount it.
func (g *chartGuest) file(key string, content []byte) *protocol.SecretFile {
	sum := sha256.Sum256(content)
	file := &protocol.SecretFile{Secret: "secret-" + hex.EncodeToString(sum[:3]), Key: key, SHA256: hex.EncodeToString(sum[:])}
	rig.Must(g.t, os.MkdirAll(filepath.Join(g.secretsDir, file.Secret), 0o700))
	rig.Must(g.t, os.WriteFile(filepath.Join(g.secretsDir, file.Secret, key), content, 0o600))
	return file
}

func (g *chartGuest) named(name string) protocol.ReleaseName {
	return protocol.ReleaseName{Namespace: g.namespace, Name: name}
}

// release returns a release of the packed test chart, with some objects.
func (g *chartGuest) release(name, version string, objects ...string) protocol.Release {
	return g.with(protocol.Release{ReleaseName: g.named(name), Packed: g.file("chart.tgz", testchart.Pack(g.t, "demo", version, nil))}, "objects: ["+strings.Join(objects, ", ")+"]")
}

func (g *chartGuest) with(release protocol.Release, values string) protocol.Release {
	text, err := yaml.YAMLToJSON([]byte(values))
	rig.Must(g.t, err)
	release.Values = append(append([]protocol.Values{}, release.Values...), protocol.Values{JSON: string(text)})
	return release
}

func (g *chartGuest) job(releases ...protocol.Release) charts.Job {
	return charts.Job{
		Charts: protocol.Charts{Lineage: g.lineage, Retry: g.retry, Releases: releases},
		Guest:  g.Config(), SecretsDir: g.secretsDir, WorkDir: g.t.TempDir(),
		Progress: func(progress protocol.ChartsProgress) error {
			if g.doing != nil && progress.Doing != "" {
				g.doing(progress.Doing)
			}
			return nil
		},
	}
}

func (g *chartGuest) run(releases ...protocol.Release) protocol.ChartsReport {
	g.t.Helper()
	report, err := g.job(releases...).Run(g.t.Context())
	rig.Must(g.t, err)
	return report
}

// succeeds runs the Job, and returns its warnings.
func (g *chartGuest) succeeds(releases ...protocol.Release) string {
	g.t.Helper()
	report := g.run(releases...)
	if len(report.Problems) > 0 {
		g.t.Fatalf("the Job reports %+v", report.Problems)
	}
	return strings.Join(report.Warnings, "\n")
}

// problem requires that a report has exactly one problem, which holds the texts.
func (g *chartGuest) problem(report protocol.ChartsReport, texts ...string) protocol.ReleaseProblem {
	g.t.Helper()
	if len(report.Problems) != 1 {
		g.t.Fatalf("want one problem with %q, got %+v", texts, report.Problems)
	}
	g.wantIn(report.Problems[0].Message, texts...)
	return report.Problems[0]
}

func (g *chartGuest) wantIn(text string, parts ...string) {
	g.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			g.t.Errorf("%q is not in: %s", part, text)
		}
	}
}

// wantListed compares what the real helm list shows, as "name chart-version status revision".
func (g *chartGuest) wantListed(want ...string) {
	g.t.Helper()
	var listed []struct{ Name, Chart, Status, Revision string }
	rig.Must(g.t, json.Unmarshal([]byte(g.Helm(g.t, "list", "--namespace", g.namespace, "--output", "json")), &listed))
	var got []string
	for _, release := range listed {
		got = append(got, fmt.Sprint(release.Name, " ", release.Chart, " ", release.Status, " ", release.Revision))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		g.t.Fatalf("helm list shows %q, want %q", got, want)
	}
}

// get returns the object that a manifest names, or nil if it is gone or going. No controller runs
// here, so an object with a finalizer never goes.
func (g *chartGuest) get(manifest string) *unstructured.Unstructured {
	g.t.Helper()
	object := rig.Parse(g.t, []byte(manifest))[0]
	err := g.Get(g.t.Context(), client.ObjectKey{Namespace: cmp.Or(object.GetNamespace(), g.namespace), Name: object.GetName()}, object)
	if apierrors.IsNotFound(err) || object.GetDeletionTimestamp() != nil {
		return nil
	}
	rig.Must(g.t, err)
	return object
}

func (g *chartGuest) wantObjects(exist bool, manifests ...string) {
	g.t.Helper()
	for _, manifest := range manifests {
		if (g.get(manifest) != nil) != exist {
			g.t.Errorf("want existence to be %t for %.120s", exist, manifest)
		}
	}
}

func (g *chartGuest) annotate(manifest, prune string) {
	g.t.Helper()
	rig.Must(g.t, g.Patch(g.t.Context(), g.get(manifest), client.RawPatch("application/merge-patch+json",
		fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, protocol.AnnotationPrune, prune))))
}

// wantSettings compares entries of the ConfigMap that the test chart names after its release.
func (g *chartGuest) wantSettings(release string, want map[string]string) {
	g.t.Helper()
	settings := &corev1.ConfigMap{}
	rig.Must(g.t, g.Get(g.t.Context(), client.ObjectKey{Namespace: g.namespace, Name: release}, settings))
	for key, value := range want {
		if settings.Data[key] != value {
			g.t.Errorf("the setting %s of %s is %q, want %q", key, release, settings.Data[key], value)
		}
	}
}

func (g *chartGuest) addNode(name string, ready corev1.ConditionStatus) {
	rig.Must(g.t, g.Create(g.t.Context(), &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: ready}}},
	}))
}

func configMapNamed(name string) string {
	return `{apiVersion: v1, kind: ConfigMap, metadata: {name: ` + name + `}}`
}

func namespaceNamed(name string) string {
	return `{apiVersion: v1, kind: Namespace, metadata: {name: ` + name + `}}`
}

func claimNamed(name string) string {
	return `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: ` + name + `}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
}

func volumeNamed(name string) string {
	return `{apiVersion: v1, kind: PersistentVolume, metadata: {name: ` + name + `}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}`
}

func crdOf(group, description string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: databases.` + group + `},
  spec: {group: ` + group + `, scope: Namespaced, names: {kind: Database, plural: databases},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: ` + description + `}}}]}}`
}

func databaseOf(group, name string) string {
	return `{apiVersion: ` + group + `/v1, kind: Database, metadata: {name: ` + name + `}}`
}

func workloadNamed(kind, name, spec, pod string) string {
	return `{apiVersion: apps/v1, kind: ` + kind + `, metadata: {name: ` + name + `}, spec: {` + spec + ` selector: {matchLabels: {app: a}},
  template: {metadata: {labels: {app: a}}, spec: {` + pod + ` containers: [{name: main, image: example.com/app}]}}}}`
}

func statefulSetNamed(name string) string {
	return workloadNamed("StatefulSet", name, "volumeClaimTemplates: ["+claimNamed("data")+"],", "")
}

func pluginNamed(name string) string {
	return workloadNamed("DaemonSet", name, "", "volumes: [{name: config, hostPath: {path: /etc/cni/net.d}}],")
}

func hookNamed(name, event string) string {
	return `{apiVersion: batch/v1, kind: Job, metadata: {name: ` + name + `, annotations: {helm.sh/hook: ` + event + `}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: example.com/hook}]}}}}`
}

// refusedHook fails an install or an upgrade at once, and needs no node for it.
func refusedHook(event string) string {
	return `{apiVersion: v1, kind: ConfigMap, metadata: {name: refused, annotations: {helm.sh/hook: ` + event + `}}, data: {"not a key": x}}`
}
