package e2e

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

// The tests whose names start with TestOnRealImages need E2E_KUBECONFIG, and must be able to reach
// that cluster's node ports, as on a Linux machine that runs kind.

// managedDatastores are the parts of a spec for each kind of datastore that the function runs.
var managedDatastores = map[string]struct{ controlPlane, datastore string }{
	"etcd":   {`replicas: 3`, `etcd: {members: 3}`},
	"SQLite": {`replicas: 1`, `kine: {}`},
}

// withTwoPools is the part of a spec for two nodes that keep their identity, with the labels end=back and end=front.
func withTwoPools(image string) string {
	return fmt.Sprintf(`agents: [
 {name: back, replicas: 1, storage: {size: 2Gi}, nodeLabels: {end: back}, %[1]s},
 {name: front, replicas: 1, storage: {size: 2Gi}, nodeLabels: {end: front}, %[1]s}]`, image)
}

// lifeSpec is the spec of a whole life. toDatastore says where its snapshots go or come from.
func (ns *namespace) lifeSpec(datastore, toDatastore string) string {
	d := managedDatastores[datastore]
	return fmt.Sprintf(`{endpoint: {type: NodePort}, encryption: {}, controlPlane: {%s}, datastore: {%s, %s}, %s,
 manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: delivered, namespace: default}}]}`,
		d.controlPlane, d.datastore, toDatastore, withTwoPools(ns.withNodeImage()))
}

// The datastores take turns, since a small host has no room for both guests.
func TestOnRealImagesLiveAWholeLife(t *testing.T) {
	needGivenCluster(t, "the real images")
	for datastore := range managedDatastores {
		t.Run(datastore, func(t *testing.T) { liveAWholeLife(t, datastore) })
	}
}

func liveAWholeLife(t *testing.T, datastore string) {
	ns := newNamespace(t)
	ns.allowAgents()
	ns.createSnapshotClaim()
	c := ns.apply("demo", ns.lifeSpec(datastore, snapshotsByHand()))
	app := c.deployOnTwoPools(t)
	must(t, app.guest.refresh(&corev1.ConfigMap{ObjectMeta: named("default", "delivered")}))
	w, secret := c.writeWitness(), c.writeSecret()

	// Each step must leave the data there, and the application working.
	step := func(name string, do func(*testing.T, *cluster)) {
		t.Helper()
		c.step(t, name, func(t *testing.T, c *cluster) {
			do(t, c)
			c.waitForAgents(t)
			w.cluster = c
			w.reconnect()
			w.expectKept()
			read := &corev1.Secret{ObjectMeta: named(secret.Namespace, secret.Name)}
			err := c.guest().refresh(read)
			must(t, says(string(secret.Data["value"]))(string(read.Data["value"]), err))
			app.reconnect(t, c)
			app.expectWorking(t)
		})
	}
	step("Metrics", func(t *testing.T, _ *cluster) { app.expectMetrics(t) })
	step("NetworkPolicy", func(t *testing.T, _ *cluster) { app.expectNetworkPolicyWorks(t) })
	step("Charts", installUpgradeAndRemoveAPackedChart)
	step("BadEdit", func(t *testing.T, c *cluster) { app.expectServingThrough(t, func() { makeABadEdit(t, c) }) })
	step("RestartTheControlPlane", func(t *testing.T, c *cluster) {
		app.expectServingThrough(t, func() { c.deletePods("control-plane") })
	})
	step("RestartEverything", func(_ *testing.T, c *cluster) { c.deletePods("") })
	step("RevokeTheKubeconfig", func(_ *testing.T, c *cluster) { c.revokeTheKubeconfig() })
	step("RotateTheEncryptionKey", func(_ *testing.T, c *cluster) {
		var before string
		if datastore == "etcd" {
			before = c.expectEncrypted(secret)
		}
		c.edit(`encryption: {generation: 1}`)
		c.waitRotated("encryption", 1)
		if datastore == "etcd" && c.expectEncrypted(secret) == before {
			c.t.Errorf("Secrets are still under the key %s", before)
		}
	})
	step("RotateTheCAs", rotateTheCAsOrBeRefused)
	step("Hibernate", hibernateAndWake)
	step("Restore", func(t *testing.T, c *cluster) {
		ca, generations := c.ca(), c.generations()
		c.backUpNow("whole")
		c.delete(metav1.DeletePropagationBackground)
		c.waitEmpty("PersistentVolumeClaim/snapshots")
		c.apply(c.name, c.lifeSpec(datastore, `restore: {claimName: snapshots}`))
		c.waitForAgents(t)
		c.expectCA(ca)
		if got := c.generations(); got != generations {
			t.Errorf("the keys' generations were %s, and are %s", generations, got)
		}
	})
	c.step(t, "Delete", func(_ *testing.T, c *cluster) {
		c.delete(metav1.DeletePropagationForeground)
		c.waitEmpty("PersistentVolumeClaim/snapshots")
	})
}

func (c *cluster) generations() string {
	status, _ := c.get().Object["status"].(map[string]any)
	of := func(part string) any {
		fields, _ := status[part].(map[string]any)
		return fields["generation"]
	}
	return fmt.Sprint(of("pki"), " and ", of("encryption"))
}

// waitForAgents is patient because every agent pulls the guest's images.
func (c *cluster) waitForAgents(t *testing.T) {
	t.Helper()
	slowly(t, "the cluster and its agents are ready", func() error {
		u := c.get()
		return cmp.Or(isObserved(u), isTrue(u, "Synced", "AgentsReady", "NodesReachable", "Ready"))
	})
}

// deployOnTwoPools is for a cluster withTwoPools, on a node port.
func (c *cluster) deployOnTwoPools(t *testing.T) *application {
	t.Helper()
	c.waitForAgents(t)
	app := c.deploy(t, "end: back", "end: front", slowly)
	app.agentsIn = c.namespace.name
	describeOnFailure(t, app.guest)
	app.expectWorking(t)
	return app
}

func (a *application) expectWorking(t *testing.T) {
	t.Helper()
	a.waitServing(t)
	a.expectOnTwoNodes(t)
	a.expectKubectlWorks(t)
}

// reconnect takes up the credentials and the address that the cluster publishes now.
func (a *application) reconnect(t *testing.T, c *cluster) {
	t.Helper()
	*a.guest = *c.guest()
	must(t, os.WriteFile(a.kubeconfig, c.secret("kubeconfig").Data["value"], 0o600))
}

const withPackedChart = `charts: [{name: web, namespace: apps, secretName: chart}]`

func installUpgradeAndRemoveAPackedChart(t *testing.T, c *cluster) {
	packed := &corev1.Secret{ObjectMeta: named(c.namespace.name, "chart"), Data: map[string][]byte{"chart.tgz": testchart.Pack(t, "demo", "1.0.0", nil)}}
	must(t, host.Create(ctx, packed))
	guest, settings := c.guest(), &corev1.ConfigMap{ObjectMeta: named("apps", "web")}
	hasVersion := func(want string) error {
		err := guest.refresh(settings)
		return says(want)(settings.Data["version"], err)
	}
	c.edit(withPackedChart)
	c.waitFor("ChartsReady", "Ready")
	must(t, hasVersion("1.0.0"))

	packed.Data["chart.tgz"] = testchart.Pack(t, "demo", "2.0.0", nil)
	must(t, host.Update(ctx, packed))
	eventually(t, "the release is upgraded", func() error { return hasVersion("2.0.0") })
	c.waitFor("ChartsReady", "Ready")

	c.edit(`charts: null`)
	c.waitFor("ChartsReady", "Ready")
	must(t, guest.lacks(settings))
	must(t, host.Delete(ctx, packed))
}

func (ns *namespace) badEdit() string {
	return `controlPlane: {` + ns.withExtraArg("apiServer", "event-ttl: blue") + `}`
}

func makeABadEdit(t *testing.T, c *cluster) {
	serving := c.pods("control-plane")
	c.edit(c.badEdit())
	c.expectCause(time.Now(), "TrialFailed", "blue")
	c.edit(`controlPlane: {config: null}`)
	c.waitFor("SpecAccepted", "Ready")
	for i, pod := range c.pods("control-plane") {
		if pod.UID != serving[i].UID || restarts(pod) != restarts(serving[i]) {
			t.Errorf("%s was restarted", pod.Name)
		}
	}
}

func rotateTheCAsOrBeRefused(t *testing.T, c *cluster) {
	ca := c.ca()
	c.edit(`pki: {generation: 1}`)
	if c.distribution == k3s {
		c.expectCause(time.Now(), "InvalidSpec", "spec.pki.generation", "cannot be rotated")
		c.edit(`pki: null`)
		c.waitFor("SpecAccepted", "Ready")
		c.expectCA(ca)
	} else if c.waitRotated("pki", 1); c.ca() == ca {
		t.Error("the CA is the same")
	}
}

// upgradedFrom is E2E_UPGRADE_FROM, or else the first patch of the minor version before, since k0s has no release for patch 0.
func (d distribution) upgradedFrom() string {
	minor, _ := strconv.Atoi(d.minor()) // the function refuses what a bad version leads to
	return cmp.Or(os.Getenv("E2E_UPGRADE_FROM"), fmt.Sprintf("v1.%d.1", minor-1))
}

var imageTag = regexp.MustCompile(`:[\w.-]+"$`)

// upgradeSpec leaves a `kubernetes` pool's image without a tag, so that it follows the cluster's version.
func (ns *namespace) upgradeSpec() string {
	image := imageTag.ReplaceAllString(ns.withNodeImage(), `"`)
	return fmt.Sprintf(`{version: %q, endpoint: {type: NodePort}, controlPlane: {replicas: 3}, %s}`, ns.distribution.upgradedFrom(), withTwoPools(image))
}

func TestOnRealImagesUpgrade(t *testing.T) {
	needGivenCluster(t, "the real images")
	ns := newNamespace(t)
	ns.allowAgents()
	c := ns.apply("demo", ns.upgradeSpec())
	app := c.deployOnTwoPools(t)

	stop := keepWriting(t, app.guest)
	c.edit(`version: ` + ns.distribution.version)
	// The programs of k0s report a shorter suffix than its release has.
	release, _, _ := strings.Cut(ns.distribution.version, "+")
	slowly(t, "both kubelets are upgraded", func() error {
		var nodes corev1.NodeList
		if err := app.guest.List(ctx, &nodes); err != nil || len(nodes.Items) != 2 {
			return cmp.Or(err, fmt.Errorf("there are %d Nodes", len(nodes.Items)))
		}
		return cmp.Or(says(release)(nodes.Items[0].Status.NodeInfo.KubeletVersion, nil), says(release)(nodes.Items[1].Status.NodeInfo.KubeletVersion, nil))
	})
	c.waitForAgents(t)
	stop()
	version, err := app.guest.clientset.Discovery().ServerVersion()
	must(t, err)
	must(t, says(release)(version.GitVersion, nil))
	app.expectWorking(t)
}

func TestOnRealImagesRunBothKindsOfAgentPool(t *testing.T) {
	needGivenCluster(t, "the real images")
	ns := newNamespace(t)
	runAgentPools(t, ns, "endpoint: {type: NodePort}\n", ns.withNodeImage(), ns.withNodeImage())
}
