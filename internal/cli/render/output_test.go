package render

import (
	"encoding/base64"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
)

func composing(t *testing.T, resources map[string]string) *fnv1.RunFunctionResponse {
	t.Helper()
	rsp := &fnv1.RunFunctionResponse{Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{}}}
	for key, text := range resources {
		rsp.Desired.Resources[key] = &fnv1.Resource{Resource: object(t, text)}
	}
	return rsp
}

func documents(t *testing.T, text string) []map[string]any {
	t.Helper()
	objects, err := files.Parse("output", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var all []map[string]any
	for _, o := range objects {
		all = append(all, o.Object)
	}
	return all
}

func TestOutputIsTheCompositeThenItsResourcesByKey(t *testing.T) {
	rsp := composing(t, map[string]string{
		"b": "{apiVersion: v1, kind: ConfigMap, metadata: {name: first}, data: {size: '1000000'}}",
		"a": "{apiVersion: v1, kind: Service, metadata: {name: second, labels: {k: v}}, spec: {big: 2000000000}}",
	})
	rsp.Desired.Resources["b"].Ready = fnv1.Ready_READY_TRUE
	rsp.Desired.Composite = &fnv1.Resource{Resource: object(t, "status: {endpoint: there}")}
	rsp.Conditions = []*fnv1.Condition{{Type: "DatastoreReady", Status: fnv1.Status_STATUS_CONDITION_FALSE, Reason: "Waiting", Message: new("for etcd")}}
	want := documents(t, `
- apiVersion: managedcluster.fn.crossplane.io/v1alpha1
  kind: ManagedCluster
  metadata: {name: demo, namespace: team-a}
  status:
    endpoint: there
    conditions:
    - {type: DatastoreReady, status: "False", reason: Waiting, message: for etcd}
    - {type: Ready, status: "False", reason: Creating, message: "Unready resources: a"}
- apiVersion: v1
  kind: Service
  metadata:
    name: second
    namespace: team-a
    annotations: {crossplane.io/composition-resource-name: a}
    labels: {crossplane.io/composite: demo, k: v}
    ownerReferences: &owner
    - {apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, name: demo, uid: u, controller: true, blockOwnerDeletion: true}
  spec: {big: 2000000000}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: kept
    namespace: team-a
    annotations: {crossplane.io/composition-resource-name: b}
    labels: {crossplane.io/composite: demo}
    ownerReferences: *owner
  data: {size: "1000000"}
`)
	folder := fileSet{"xr": cluster, "observed": `{apiVersion: v1, kind: ConfigMap, metadata: {name: kept,
  annotations: {crossplane.io/composition-resource-name: b},
  ownerReferences: [{kind: ManagedCluster, name: demo, uid: u, controller: true}]}}`}
	for format, start := range map[string]string{"yaml": "---\n", "json": "[\n"} {
		stdout, _, err := run(t, answering(rsp), folder, "xr -o observed --output "+format)
		if err != nil || !strings.HasPrefix(stdout, start) {
			t.Fatalf("%s: got %q and error %v", format, stdout, err)
		}
		if diff := cmp.Diff(want, documents(t, stdout)); diff != "" {
			t.Errorf("%s: -want +got:\n%s", format, diff)
		}
	}
}

func TestSecretsAreMaskedUnlessAskedFor(t *testing.T) {
	rsp := composing(t, map[string]string{
		"secret": "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {key: c2VjcmV0}}",
		"object": `{apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, metadata: {name: b},
  spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret, stringData: {key: c2VjcmV0}}}}}`,
	})
	xr := strings.Replace(cluster, "1.34.3", "1.34.3, datastore: {kine: {dataSource: 'postgres://u:hunter2@db'}}", 1)
	for args, want := range map[string]int{"xr": 0, "xr --output json": 0, "xr --show-secrets": 2} {
		stdout, stderr, err := run(t, answering(rsp), fileSet{"xr": xr}, args)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Count(stdout, "c2VjcmV0") != want || strings.Count(stdout, masked) != 2-want || strings.Contains(stdout+stderr, "hunter2") {
			t.Errorf("%s: want %d values in the clear and no data source, got:\n%s", args, want, stdout)
		}
	}
}

func TestImagesAreFoundWhereverAPodIs(t *testing.T) {
	bundle := base64.StdEncoding.EncodeToString([]byte("kind: Namespace\n---\nspec: {containers: [{image: bundled}, {image: host}]}\n"))
	rsp := composing(t, map[string]string{
		"cron":   "spec: {jobTemplate: {spec: {template: {spec: {initContainers: [{image: init}], containers: [{image: host}]}}}}}",
		"object": "spec: {forProvider: {manifest: {spec: {containers: [{image: guest}], volumes: [{image: {reference: volume}}]}}}}",
		"bundle": "{apiVersion: v1, kind: Secret, data: {a.yaml: " + bundle + ", sync.sh: e3s=}}",
		"config": "{apiVersion: v1, kind: ConfigMap, data: {image: not-an-image}}",
	})
	fn := &scripted{answer: func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		if req.GetContext().GetFields()["managedcluster.fn.crossplane.io/guest-images"] != nil {
			rsp.Context = object(t, "managedcluster.fn.crossplane.io/guest-images: [coredns, guest]")
		}
		return rsp
	}}
	stdout, _, err := run(t, fn, fileSet{"xr": cluster}, "xr --images")
	if want := "bundled\ncoredns\nguest\nhost\ninit\nvolume\n"; err != nil || stdout != want {
		t.Errorf("got %q and error %v, want %q", stdout, err, want)
	}
}
