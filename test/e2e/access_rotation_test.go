package e2e

import (
	"fmt"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// The guest and its first machine also serve the test of a broken tunnel.
func TestRotateTheCAsOfAGuestThatStaysUp(t *testing.T) {
	needMachines(t)
	largeAndParallel(t)
	ns := newNamespace(t)
	ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`) // an emulated node serves no node port
	c := ns.apply("demo", `{controlPlane: {replicas: 2}, datastore: {etcd: {members: 3}}, endpoint: {type: NodePort}, join: {}, encryption: {}}`)
	c.waitUp()
	if found := c.condition("NodesReachable"); found.Type != "" {
		t.Errorf("a cluster without nodes has %+v", found)
	}
	secret := c.writeSecret()
	firstKey := c.expectEncrypted(secret)
	old, oldCA := c.kubeconfig(), c.ca()
	account := &corev1.ServiceAccount{ObjectMeta: named("default", "robot")}
	must(t, c.guest().Create(ctx, account))
	request := &authenticationv1.TokenRequest{}
	must(t, c.guest().SubResource("token").Create(ctx, account, request))
	_, err := whoAmI(c.as(request.Status.Token))
	must(t, err)
	stop := c.keepUsingTheKubeconfig()

	// The machine is removed when this step ends, which stands for resetting it.
	c.step(t, "WaitForAMachine", func(t *testing.T, c *cluster) {
		c.startMachines(t, "machine-1")
		c.step(t, "NameANodeThatTheAPIServerCannotReach", nameANodeThatTheAPIServerCannotReach)
		c.edit(`{pki: {generation: 1}}`)
		c.followRotation(func(u *unstructured.Unstructured) bool {
			return strings.Contains(text(u, "status", "rotation", "waitingFor"), "machine-1")
		})
		t.Log("it waits for " + c.status("rotation", "waitingFor"))
		c.waitFor("NodesReachable", "Ready")
		eventually(t, "the metrics API is registered", func() error { return c.guest().refresh(metricsAPIService()) })
	})
	c.step(t, "TheLastNodeHasDied", func(t *testing.T, c *cluster) { c.expectNamespaceDeleted(t) })
	// The rotation stops waiting once the old Node is deleted, so the new machine joins before that.
	c.startMachines(t, "machine-2")
	must(t, c.guest().Delete(ctx, &corev1.Node{ObjectMeta: named("", "machine-1")}))
	c.waitRotated("pki", 1)
	stop()
	if key := c.expectEncrypted(secret); key == firstKey {
		t.Errorf("Secrets are still under the key %s", key)
	}

	// The old credentials fail even for a client that trusts the new CA.
	old.CAData = []byte(c.ca())
	withOldCertificate, err := connect(old)
	must(t, err)
	for what, guest := range map[string]*kube{"kubeconfig": withOldCertificate, "token": c.as(request.Status.Token)} {
		if _, err := whoAmI(guest); !apierrors.IsUnauthorized(err) {
			t.Errorf("the old %s gives %v", what, err)
		}
	}
	eventually(t, "the guest has forgotten the old CA", func() error {
		var configMaps corev1.ConfigMapList
		err := c.guest().List(ctx, &configMaps)
		for _, configMap := range configMaps.Items {
			if strings.Contains(fmt.Sprint(configMap.Data), strings.TrimSpace(oldCA)) {
				return fmt.Errorf("%s/%s has it", configMap.Namespace, configMap.Name)
			}
		}
		return err
	})

	app := c.deploy(t, corev1.LabelHostname+": machine-2", corev1.LabelHostname+": machine-2", eventually)
	app.waitServing(t)
	app.expectKubectlWorks(t)
	app.expectTop(t, "nodes", "machine-2")
}
