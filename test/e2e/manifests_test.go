package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	shopManifest   = `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`
	widgetManifest = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: first, namespace: shop}}`
)

// widgetDefinition is a CRD with a description of some size.
func widgetDefinition(size int) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
 spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true,
 schema: {openAPIV3Schema: {type: object, description: "` + strings.Repeat("w", size) + `"}}}]}}`
}

func TestApplyManifestsAsKubectlWould(t *testing.T) {
	soak(t)
	t.Parallel()
	const (
		list = `{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer, namespace: shop}}, ` + shopManifest + `]}`

		homeless = `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: database}, addressType: IPv4, endpoints: [{addresses: [192.0.2.10]}]}`
		binding  = `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: revoked},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin}, subjects: [{kind: User, name: leaver}]}`
		refused = `{apiVersion: v1, kind: Service, metadata: {name: web, namespace: default}, spec: {ports: [{port: 80}, {port: 443}]}}`
		later   = `{apiVersion: v1, kind: ConfigMap, metadata: {name: later}}`
	)
	manifests := func(more ...string) string {
		return "manifests: [" + strings.Join(append([]string{widgetManifest, list, homeless}, more...), ", ") + "]"
	}
	ns := newNamespace(t)
	source := ns.createSecret("large", map[string]string{"crd.yaml": "---\n" + widgetDefinition(300<<10)})
	c := ns.apply("demo", "{datastore: {kine: {}}, manifestsFrom: [{secretName: large}], "+manifests(binding)+"}")
	c.waitFor("ManifestsApplied", "Ready")

	// Ready promises that all of it is there, so nothing gets a second try.
	guest, pods := c.guest(), c.podRuns()
	revoked := object("rbac.authorization.k8s.io/v1", "RoleBinding", "default", "revoked")
	endpoint := &corev1.ConfigMap{ObjectMeta: named("kube-system", "control-plane-endpoint")}
	must(t, errors.Join(
		guest.refresh(object("example.com/v1", "Widget", "shop", "first")),
		guest.refresh(object("v1", "ServiceAccount", "shop", "deployer")),
		guest.refresh(object("discovery.k8s.io/v1", "EndpointSlice", "default", "database")),
		guest.refresh(revoked), guest.refresh(endpoint),
	))
	if endpoint.Data["apiServerHost"] == "" || endpoint.Data["apiServerPort"] != "6443" {
		t.Errorf("the guest is told %v of its endpoint", endpoint.Data)
	}

	began := time.Now()
	c.edit(manifests(refused, later))
	c.expectCause(began, "ManifestRefused", "Service default/web", "spec.ports[0].name: Required value")
	if found := c.condition("ManifestsApplied"); found.Status != "False" || !strings.Contains(found.Message, "Required value") {
		t.Errorf("ManifestsApplied is %+v", found)
	}
	must(t, errors.Join(guest.refresh(object("v1", "ConfigMap", "default", "later")), guest.lacks(revoked)))

	c.edit(manifests())
	source.StringData = map[string]string{"secret.json": `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "bad"}, "stringData": {"pin": 73737373}}`}
	must(t, host.Update(ctx, source))
	c.expectCause(time.Now(), "ManifestRefused", "Secret", "bad", "not quoted")
	ns.expectNowhere("73737373")

	delete(source.Data, "secret.json")
	must(t, host.Update(ctx, source))
	c.waitFor("ManifestsApplied", "Ready")
	must(t, c.podRuns().same(pods))
}

// uids returns the identities of objects that should outlast something.
func uids(t *testing.T, guest *kube, objects ...*unstructured.Unstructured) inventory {
	t.Helper()
	found := inventory{}
	for _, o := range objects {
		must(t, guest.refresh(o))
		found[o.GetKind()+"/"+o.GetName()] = fmt.Sprint(o.GetUID(), o.GetDeletionTimestamp())
	}
	return found
}
