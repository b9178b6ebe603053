package integration

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// Each example is checked as its preview, and then in every reconcile until it settles,
// because the function emits some objects only once others exist.
func TestAPIServerAcceptsEveryExample(t *testing.T) {
	server, host := rig.Function(t), rig.StartHost(t)
	crossplane := grantCrossplane(t, host, "cluster-api.yaml")
	enforcePodSecurity(t, host)

	var delivered, bundled, pods int
	for _, e := range rig.Examples(t) {
		t.Run(e.Name, func(t *testing.T) {
			installKindsFor(t, host, e)
			preview := e.Preview(t, server)
			for _, u := range preview.Composed {
				host.Rehearse(t, u)
			}
			run := host.Settle(t, crossplane, server, e, "example-"+e.Name)
			checkAccess(t, crossplane, run)

			distribution, _, err := unstructured.NestedString(run.Composite.Object, "spec", "distribution")
			rig.Must(t, err)
			for _, u := range slices.Concat(preview.Composed, run.Last().Composed) {
				switch u.GetKind() {
				case "Object":
					host.Rehearse(t, rig.Delivered(t, u))
					delivered++
				case "Secret":
					for _, inner := range bundledIn(t, u) {
						host.Rehearse(t, inner)
						bundled++
					}
				}
				if pod := podOf(t, u); pod != nil {
					level := promisedLevel(pod, distribution)
					if err := admit(t, host, pod, level); err != nil {
						t.Errorf("a pod of %s doesn't meet Pod Security %s: %v", describe(u), level, err)
					}
					pods++
				}
			}
		})
	}

	t.Run("something of each sort was checked", func(t *testing.T) {
		t.Logf("%d manifests in Objects, %d in bundles and %d pods", delivered, bundled, pods)
		if min(delivered, bundled, pods) == 0 {
			t.Fail()
		}
	})
	t.Run("a misspelt field is refused", func(t *testing.T) {
		u := rig.Parse(t, []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, date: {}}"))[0]
		if _, err := host.Put(t, "test", u, client.DryRunAll); err == nil || !strings.Contains(err.Error(), "date") {
			t.Errorf("got error %v, so the checks above prove nothing", err)
		}
	})
}

// bundledIn returns the guest's objects in a Secret.
func bundledIn(t *testing.T, secret *unstructured.Unstructured) []*unstructured.Unstructured {
	t.Helper()
	var objects []*unstructured.Unstructured
	for name, content := range rig.As[corev1.Secret](t, secret).Data {
		if strings.HasSuffix(name, ".yaml") {
			objects = append(objects, rig.Parse(t, content)...)
		}
	}
	return objects
}
