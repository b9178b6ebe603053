package e2e

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// installRelease installs an earlier release of the function beside the current one, as a
// Function of the given name. The variable has the path of its package.
func installRelease(t *testing.T, name, variable string) {
	t.Helper()
	image := os.Getenv("REGISTRY") + "/" + name + ":v0.1.0"
	_, err := run("", "crossplane", "xpkg", "push", "--package-files="+needEnv(t, variable), image)
	must(t, err)
	must(t, kubectlApply(fmt.Sprintf(`{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: %s}, spec: {package: %q}}`, name, image)))
	eventually(t, name+" is healthy", func() error {
		function := object("pkg.crossplane.io/v1", "Function", "", name)
		return errors.Join(host.refresh(function), isTrue(function, "Healthy"))
	})
}

// useFunction gives the namespace's clusters a Composition that calls the named Function.
func (ns *namespace) useFunction(function, input string) {
	ns.t.Helper()
	must(ns.t, kubectlApply(composition(ns.name, function, input)))
	ns.composition, ns.hasAgents = ns.name, strings.Contains(input, "allowAgents")
}

func (c *cluster) waitForRollout(pending bool) {
	c.t.Helper()
	eventually(c.t, fmt.Sprintf("%s has rolloutPending: %t", c.name, pending), func() error {
		u := c.get()
		if got, found, _ := unstructured.NestedBool(u.Object, "status", "rolloutPending"); !found || got != pending {
			return fmt.Errorf("it has %t, set: %t\n%s", got, found, describeConditions(u))
		}
		return isTrue(u, "Synced")
	})
}

// waitServing is waitUp for a cluster whose agents have no node to run on.
func (c *cluster) waitServing() {
	c.t.Helper()
	c.waitFor("DatastoreReady")
	if c.serves() {
		c.waitFor("ControlPlaneReady", "AddonsReady")
	}
}

// lastingPods returns the cluster's pods, except those of Jobs.
func (c *cluster) lastingPods() inventory {
	c.t.Helper()
	uids := inventory{}
	for _, pod := range c.pods("") {
		if pod.Labels["app.kubernetes.io/component"] != "backup" {
			uids["Pod/"+pod.Name] = string(pod.UID)
		}
	}
	return uids
}

// backupNotSoon has a schedule that does not come while a test runs.
func backupNotSoon() string {
	return `backup: {claimName: snapshots, schedule: "` + time.Now().UTC().Add(12*time.Hour).Format("4 15 * * *") + `"}`
}

func (c *cluster) expectSameKeys(before *corev1.Secret) {
	c.t.Helper()
	if now := c.secret("pki"); now.UID != before.UID || !reflect.DeepEqual(now.Data, before.Data) {
		c.t.Error("the keys have changed")
	}
}

func (c *cluster) expectReplaced(before inventory, component string) {
	c.t.Helper()
	for _, pod := range c.pods(component) {
		if before["Pod/"+pod.Name] == string(pod.UID) {
			c.t.Errorf("%s was not replaced", pod.Name)
		}
	}
}

// expectRestored restores a snapshot as a new cluster, which must have the witness.
func (c *cluster) expectRestored(w *witness, datastore, snapshot string) {
	c.t.Helper()
	c.edit(`hibernate: true`) // which leaves the processors to the clone
	w.cluster = c.apply("clone", "datastore: {"+datastore+": {}, restore: {claimName: snapshots, snapshot: "+snapshot+"}}")
	w.cluster.waitUp()
	w.reconnect()
	w.expectKept()
}

// The first release's pods have no helper, so the upgrade restarts them once.
func TestUpgradeTheFunctionFromItsFirstRelease(t *testing.T) {
	const release = "first-release"
	t.Parallel()
	installRelease(t, release, "RELEASED_FUNCTION")
	backup := backupNotSoon()

	for name, tc := range map[string]struct{ datastore, rest, holder string }{
		"SQLite":    {"kine: {}, " + backup, "", "control-plane"},
		"Ephemeral": {"etcd: {storage: {ephemeral: true}}", "", ""},
		// No host node has this label, so the agent's pod exists and never starts.
		"ThreeMembers": {"etcd: {members: 3}, " + backup, `addons: {cortex: {scrape: false}},
agents: [{name: default, podTemplate: {spec: {nodeSelector: {example.com/absent: "true"}}}}]`, "etcd"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "SQLite" {
				needK0s(t)
			}
			t.Parallel()
			const input = `policy: {allowAgents: true}`
			ns := newNamespaceFor(t, k0s)
			_, err := kubectl("label", "--overwrite", "namespace", ns.name, podSecurityLabel+"=privileged")
			must(t, err)
			ns.createSnapshotClaim()
			ns.useFunction(release, input)
			c := ns.apply("demo", "{datastore: {"+tc.datastore+"}, "+tc.rest+"}")
			c.waitServing()
			w, keys := c.writeWitness(), c.secret("pki")
			var x *cortex
			if tc.rest != "" {
				x = c.cortex()
				eventually(t, "a sample is accepted", x.push)
			}
			var snapshot string
			if tc.holder != "" {
				snapshot = c.backUpFromCronJob("released")
			}
			pods := c.lastingPods()

			ns.useFunction(functionName, input)
			if tc.holder == "" {
				c.waitForWarnings("its data is ephemeral")
				c.waitServing()
				ns.waitQuiet()
				if etcd := c.pods("etcd")[0]; pods["Pod/"+etcd.Name] != string(etcd.UID) {
					t.Error("etcd, whose data is ephemeral, was restarted")
				}
				w.expectKept()
				return
			}
			c.waitForRollout(false)
			c.waitServing()
			c.expectReplaced(pods, tc.holder)
			w.expectKept()
			if x != nil {
				x.expectAllSamples("after the upgrade")
			}
			c.expectSameKeys(keys)
			kind, _, _ := strings.Cut(tc.datastore, ":")
			c.expectRestored(w, kind, snapshot)
		})
	}
}

func TestUpgradeTheFunctionFromItsSecondRelease(t *testing.T) {
	const release, input = "second-release", `policy: {allowAgents: true}`
	t.Parallel()
	installRelease(t, release, "SECOND_RELEASED_FUNCTION")
	ns := newNamespace(t)
	ns.createSnapshotClaim()
	ns.useFunction(release, input)
	c := ns.apply("demo", "{datastore: {etcd: {}, "+backupNotSoon()+"}, manifests: ["+shopManifest+", {apiVersion: v1, kind: ConfigMap, metadata: {name: dropped}}]}")
	c.waitUp()
	w, keys, snapshot, pods := c.writeWitness(), c.secret("pki"), c.backUpFromCronJob("released"), c.lastingPods()

	ns.useFunction(functionName, input)
	c.waitForRollout(true)
	c.waitUp()
	ns.waitQuiet()
	must(t, c.lastingPods().same(pods))
	c.expectSameKeys(keys)

	evicted := c.pods("etcd")[0]
	must(t, host.Delete(ctx, &evicted))
	eventually(t, "the evicted pod is back as it was", func() error {
		pod := c.pods("etcd")
		if len(pod) == 0 || pod[0].UID == evicted.UID || !podReady(pod[0]) {
			return errors.New("it is not ready yet")
		}
		if containerOf(pod[0].Spec, "prepare").Image != containerOf(evicted.Spec, "prepare").Image {
			t.Fatal("it has another template")
		}
		return nil
	})
	w.expectKept()

	// Each cluster restarts at its own moment within this span, and the whole span is in the past.
	pods = c.lastingPods()
	ns.useFunction(functionName, input+fmt.Sprintf(`, rollout: {from: %q, over: 1m}`, time.Now().Add(-time.Minute).Format(time.RFC3339)))
	c.waitForRollout(false)
	c.waitUp()
	c.expectReplaced(pods, "")
	w.expectKept()
	c.expectSameKeys(keys)

	// The new helper prunes by the inventory that the old one wrote.
	c.edit(`manifests: null`)
	c.waitForWarnings("day: ConfigMap default/dropped")
	c.waitForWarnings("to keep them: Namespace shop")
	guest := c.guest()
	must(t, errors.Join(guest.refresh(object("v1", "Namespace", "", "shop")), guest.lacks(object("v1", "ConfigMap", "default", "dropped"))))

	c.expectRestored(w, "etcd", snapshot)
}

func TestWakeEtcdWhileAPodIsStuckTerminating(t *testing.T) {
	t.Parallel()
	c := newNamespaceWithoutServers(t).apply("demo", onThreeEtcd)
	c.waitUp()
	w, stuck := c.writeWitness(), c.pods("etcd")[2]
	setFinalizers := func(list string) {
		must(t, client.IgnoreNotFound(host.Patch(ctx, &stuck, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":`+list+`}}`)))))
	}
	setFinalizers(`["example.com/stuck"]`)
	t.Cleanup(func() { setFinalizers(`null`) })

	c.edit(`hibernate: true`)
	eventually(t, "only the stuck pod is left", func() error {
		if pods := c.pods("etcd"); len(pods) != 1 {
			return fmt.Errorf("there are %d", len(pods))
		}
		return nil
	})
	c.edit(`hibernate: false`)
	w.expectKept()
	if pod := c.pods("etcd")[2]; pod.UID != stuck.UID {
		t.Errorf("%s did not stay stuck", pod.Name)
	}
}

func TestCorrectAStorageClassAndGrowAClaimByHand(t *testing.T) {
	t.Parallel()
	ns := newNamespaceWithoutServers(t)
	c := ns.apply("demo", `datastore: {etcd: {storage: {className: mistyped, size: 1Gi}}}`)
	c.waitForComplaint("StorageClass mistyped, which does not exist")
	c.edit(`datastore: {etcd: {storage: {className: null}}}`)
	c.waitUp()

	var claims corev1.PersistentVolumeClaimList
	c.find(&claims, "etcd")
	claim := &claims.Items[0]
	_, err := kubectl("patch", "storageclass", *claim.Spec.StorageClassName, `--patch={"allowVolumeExpansion": true}`)
	must(t, err)
	eventually(t, "the claim is grown", func() error {
		return host.Patch(ctx, claim, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}`)))
	})
	c.edit(`endpoint: {annotations: {example.com/edited: "true"}}`)
	c.waitUp()
	if must(t, host.refresh(claim)); claim.Spec.Resources.Requests.Storage().String() != "2Gi" {
		t.Errorf("the claim has %s", claim.Spec.Resources.Requests.Storage())
	}
}
