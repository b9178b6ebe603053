package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This test runs alone, since it removes a CRD that others use. The cluster is hibernated because it needs no pod.
func TestRemoveACRDThatAClusterUses(t *testing.T) {
	soak(t)
	file := filepath.Join(needEnv(t, "GATEWAY_API_DIR"), "config", "crd", "standard", "gateway.networking.k8s.io_tlsroutes.yaml")
	crd := object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "tlsroutes.gateway.networking.k8s.io")
	ns := newNamespaceFor(t, upstream)
	route := object("gateway.networking.k8s.io/v1", "TLSRoute", ns.name, "demo-api")
	install := func() {
		_, err := kubectl("apply", "--server-side", "--filename="+file)
		must(t, err)
		eventually(t, "the cluster has its route", func() error { return host.refresh(route) })
	}
	patch := func(o client.Object, text string) {
		must(t, host.Patch(ctx, o, client.RawPatch(types.MergePatchType, []byte(text))))
	}
	takesAnEdit := func(c *cluster, value string) {
		t.Helper()
		c.edit(`labels: {edit: ` + value + `}`)
		eventually(t, c.name+" takes the edit "+value, func() error {
			service := &corev1.Service{ObjectMeta: c.publicName("api")}
			if err := host.refresh(service); err != nil || service.Labels["edit"] == value {
				return err
			}
			return fmt.Errorf("it has:\n%s", describeConditions(c.get()))
		})
	}

	c := ns.apply("demo", `{hibernate: true, endpoint: {type: Gateway, address: "demo.k8s.test:443", gateway: {parentRefs: [{name: shared}]}}}`)
	neighbour := ns.apply("neighbour", `hibernate: true`)
	install()
	keys := c.secret("pki").UID

	// A finalizer keeps the CRD until the function has been called, as provider-kubernetes's and Cluster API's do.
	patch(route, `{"metadata": {"finalizers": ["example.com/hold"]}}`)
	must(t, host.Delete(ctx, crd))
	c.waitForComplaint("KindRemoved")
	patch(route, `{"metadata": {"finalizers": null}}`)
	eventually(t, "the CRD is gone", func() error { return host.lacks(crd) })
	takesAnEdit(c, "without-the-kind")
	install()

	// Without one, the CRD can be gone before the function is called. The pause makes sure of that.
	patch(c.reference(), `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	c.waitForComplaint("ReconcilePaused")
	must(t, host.Delete(ctx, crd))
	eventually(t, "the CRD is gone", func() error { return host.lacks(crd) })
	patch(c.reference(), `{"metadata": {"annotations": {"crossplane.io/paused": null}}}`)
	// An open circuit breaker can drop the end of the pause, so events must keep coming. They come from the Service,
	// because a write to the cluster would keep Crossplane from recording its error when it gives up, after two minutes.
	eventually(t, "Crossplane names the fault", func() error {
		patch(&corev1.Service{ObjectMeta: c.publicName("api")}, fmt.Sprintf(`{"metadata": {"annotations": {"example.com/poked": %q}}}`, time.Now()))
		return says("cannot get existing composed resources")(c.condition("Synced").Message, nil)
	})
	t.Log(c.condition("Synced").Message)
	takesAnEdit(neighbour, "meanwhile")
	patch(c.reference(), `{"spec": {"crossplane": {"resourceRefs": null}}}`)
	takesAnEdit(c, "recovered")
	if c.secret("pki").UID != keys {
		t.Error("the key Secret was replaced")
	}
}
