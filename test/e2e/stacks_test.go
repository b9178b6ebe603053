package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	helperkube "github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
)

// A bareGuest is an API server with nothing around it, which needs no k0s.
type bareGuest struct {
	t        *testing.T
	client   *helperkube.Client
	revision int32

	// pruning is what the last pass reported about deletions.
	pruning protocol.Pruning
}

func startBareGuest(t *testing.T) *bareGuest {
	etcd, _ := exec.LookPath("etcd")
	apiServer, err := exec.LookPath("kube-apiserver")
	ht.Must(t, err)
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlane:             envtest.ControlPlane{Etcd: &envtest.Etcd{Path: etcd}, APIServer: &envtest.APIServer{Path: apiServer}},
		ControlPlaneStartTimeout: 3 * time.Minute, ControlPlaneStopTimeout: time.Minute,
	}
	config, err := env.Start()
	ht.Must(t, err)
	t.Cleanup(func() { ht.Must(t, env.Stop()) })
	client, err := helperkube.NewClient(config)
	ht.Must(t, err)
	return &bareGuest{t: t, client: client}
}

// apply sends every manifest, as a replica that has just started does, and returns the errors.
func (g *bareGuest) apply(manifests ...string) string {
	g.t.Helper()
	var stream string
	for _, manifest := range manifests {
		document, err := yaml.YAMLToJSON([]byte(manifest))
		ht.Must(g.t, err)
		stream += fmt.Sprintf("---\n%s\n", document)
	}
	g.revision++
	bundle := &configfile.Bundle{Files: fstest.MapFS{"m": {Data: []byte(stream)}}, Guest: protocol.Guest{Stacks: []protocol.Stack{{Name: "m", File: "m", Revision: g.revision}}}}
	result, err := new(stacks.Applier).Apply(g.t.Context(), g.client, bundle)
	ht.Must(g.t, err)
	g.pruning = result.Pruning
	return strings.Join(result.Stacks[0].Errors, "\n")
}

func (g *bareGuest) get(resource schema.GroupVersionResource, name string) *unstructured.Unstructured {
	g.t.Helper()
	live, err := g.client.Resource(resource).Namespace("default").Get(g.t.Context(), name, metav1.GetOptions{})
	ht.Must(g.t, err)
	return live
}

func TestApplyStacksToARealAPIServer(t *testing.T) {
	t.Parallel()
	g := startBareGuest(t)
	core := func(resource string) schema.GroupVersionResource {
		return schema.GroupVersionResource{Version: "v1", Resource: resource}
	}

	if problem, writable := new(health.Datastore).Check(t.Context(), g.client, time.Now()); !writable {
		t.Errorf("the helper's own write is refused: %v", problem)
	}

	// A second pass must write nothing, or correcting drift would write to the guest for ever.
	secret := `{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: b}}`
	all := []string{widgetManifest, secret, widgetDefinition(300 << 10), shopManifest}
	ht.Equal(t, g.apply(all...), "")
	version := g.get(core("secrets"), "s").GetResourceVersion()
	ht.Equal(t, g.apply(all...), "")
	ht.Equal(t, g.get(core("secrets"), "s").GetResourceVersion(), version)

	refusals := g.apply(
		`{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}, {port: 443}]}}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: typo}, dta: {}}`,
		`{apiVersion: v1, kind: Secret, metadata: {name: pin}, stringData: {pin: 73737373}}`,
	)
	ht.Contains(t, refusals, "spec.ports[0].name: Required value", ".dta: field not declared", "Secret pin")
	ht.Equal(t, strings.Contains(refusals, "73737373"), false)
	secrets := func() int {
		list, err := g.client.Resource(core("secrets")).List(t.Context(), metav1.ListOptions{})
		ht.Must(t, err)
		return len(list.Items)
	}
	ht.Equal(t, secrets(), 1) // pruning waits for the objects that are refused

	// Neither a typo nor their removal deletes the objects that hold data.
	claim := `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: orders}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	data := []string{shopManifest, claim, widgetDefinition(1), widgetManifest}
	ht.Equal(t, g.apply(data...), "")
	ht.Equal(t, secrets(), 0)
	typos := strings.NewReplacer("Namespace,", "NameSpace,", "Claim", "Clam", "apiextensions", "apiextension")
	ht.Contains(t, g.apply(typos.Replace(data[0]), typos.Replace(data[1]), typos.Replace(data[2])), "NameSpace", "Clam", "apiextension.k8s.io")
	ht.Equal(t, g.pruning.Waiting.Names, []string{"Widget shop/first"})
	ht.Equal(t, g.apply(), "")
	ht.Equal(t, g.pruning.Retained.Names, []string{"CustomResourceDefinition widgets.example.com", "Namespace shop", "PersistentVolumeClaim default/orders"})
	ht.Equal(t, g.get(core("persistentvolumeclaims"), "orders").GetDeletionTimestamp(), nil)

	ht.Equal(t, g.apply(strings.Replace(claim, "metadata: {", `metadata: {annotations: {`+protocol.AnnotationPrune+`: "true"}, `, 1)), "")
	ht.Equal(t, g.apply(), "")
	ht.Equal(t, g.pruning.Deleted.Names, []string{"PersistentVolumeClaim default/orders", "Widget shop/first", "Secret default/s"})

	// These are the marks of objects that k0s and k3s applied from a folder.
	for manager, c := range map[string]struct {
		marks string
		stays map[string]string
	}{
		"k0s": {
			`labels: {k0s.k0sproject.io/stack: managed-cluster-manifests}, annotations: {k0s.k0sproject.io/stack-checksum: abc, k0s.k0sproject.io/last-applied-configuration: "{}"}`,
			map[string]string{"k0s.k0sproject.io/stack-checksum": "abc"},
		},
		"deploy@demo-0": {`labels: {objectset.rio.cattle.io/hash: abc}, annotations: {objectset.rio.cattle.io/owner-name: managed-cluster-manifests}`, nil},
	} {
		name, old := manager[:3], &unstructured.Unstructured{}
		ht.Must(t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: v1, kind: Service, metadata: {name: %s, %s}, spec: {selector: {a: b, dropped: c}, ports: [{port: 80}]}}`, name, c.marks), old))
		old, err := g.client.Resource(core("services")).Namespace("default").Create(t.Context(), old, metav1.CreateOptions{FieldManager: manager})
		ht.Must(t, err)

		ht.Equal(t, g.apply(`{apiVersion: v1, kind: Service, metadata: {name: `+name+`}, spec: {selector: {a: b}, ports: [{port: 80}]}}`), "")
		taken := g.get(core("services"), name)
		unstructured.RemoveNestedField(old.Object, "spec", "selector", "dropped")
		ht.Equal(t, []any{taken.GetUID(), taken.Object["spec"]}, []any{old.GetUID(), old.Object["spec"]})
		ht.Equal(t, taken.GetLabels(), map[string]string{stacks.LabelApplied: "true"})
		ht.Equal(t, taken.GetAnnotations(), c.stays)
	}
}
