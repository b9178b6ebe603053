package e2e

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const releasedFunction = "released"

// installReleased installs the first release of the function beside the current one.
var installReleased = sync.OnceValue(func() error {
	image := os.Getenv("REGISTRY") + "/released-function:v0.1.0"
	if _, err := run("", "crossplane", "xpkg", "push", "--package-files="+os.Getenv("RELEASED_FUNCTION"), image); err != nil {
		return err
	}
	if err := kubectlApply(fmt.Sprintf(`{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: %s}, spec: {package: %q}}`, releasedFunction, image)); err != nil {
		return err
	}
	return poll(func() error {
		function := object("pkg.crossplane.io/v1", "Function", "", releasedFunction)
		return errors.Join(host.refresh(function), isTrue(function, "Healthy"))
	})
})

// useFunction gives the namespace's clusters a Composition that calls the named Function.
func (ns *namespace) useFunction(function, input string) {
	ns.t.Helper()
	must(ns.t, kubectlApply(composition(ns.name, function, input)))
	ns.composition = ns.name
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

// lastingPods leaves out those of Jobs.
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

func TestUpgradeTheFunctionFromItsFirstRelease(t *testing.T) {
	needEnv(t, "RELEASED_FUNCTION")
	t.Parallel()
	must(t, installReleased())
	notSoon := time.Now().UTC().Add(12 * time.Hour).Format("4 15 * * *")
	backup := `backup: {claimName: snapshots, schedule: "` + notSoon + `"}`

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
			ns.useFunction(releasedFunction, input)
			c := ns.apply("demo", "{datastore: {"+tc.datastore+"}, "+tc.rest+"}")
			c.waitServing()
			w, held := c.writeWitness(), c.secret("pki")
			var x *cortex
			if tc.rest != "" {
				x = c.cortex()
				eventually(t, "a sample is accepted", x.push)
			}
			var snapshot string
			if tc.holder != "" {
				snapshot = c.backUpNow("released")
			}
			pods := c.lastingPods()

			ns.useFunction(functionName, input)
			c.waitForRollout(true)
			c.waitServing()
			ns.waitQuiet()
			must(t, c.lastingPods().same(pods))

			if tc.holder != "" {
				evicted := c.pods(tc.holder)[0]
				must(t, host.Delete(ctx, &evicted))
				eventually(t, "the evicted pod is back as it was", func() error {
					pod := c.pods(tc.holder)
					if len(pod) == 0 || pod[0].Name != evicted.Name || pod[0].UID == evicted.UID || !podReady(pod[0]) {
						return errors.New("it is not ready yet")
					}
					if !slices.Equal(pod[0].Spec.Containers[0].Command, evicted.Spec.Containers[0].Command) {
						t.Fatal("it has another template")
					}
					return nil
				})
				w.expectKept()
			}

			// Every cluster's moment in this span has come.
			pods = c.lastingPods()
			ns.useFunction(functionName, input+fmt.Sprintf(`, rollout: {from: %q, over: 1m}`, time.Now().Add(-time.Minute).Format(time.RFC3339)))
			if tc.holder == "" {
				consistently(t, 20*time.Second, "a cluster whose data is ephemeral keeps its pods", func() error { return c.lastingPods().same(pods) })
				c.waitForRollout(true)
				w.expectKept()
				return
			}
			c.waitForRollout(false)
			c.waitServing()
			for _, pod := range c.pods(tc.holder) {
				if pods["Pod/"+pod.Name] == string(pod.UID) {
					t.Errorf("%s was not replaced", pod.Name)
				}
			}
			w.expectKept()
			if x != nil {
				x.expectAllSamples("after the rollout")
			}
			if now := c.secret("pki"); now.UID != held.UID || !reflect.DeepEqual(now.Data, held.Data) {
				t.Error("the keys have changed")
			}

			c.edit(`hibernate: true`) // which leaves the processors to the clone
			kind, _, _ := strings.Cut(tc.datastore, ":")
			w.cluster = ns.apply("clone", "datastore: {"+kind+": {}, restore: {claimName: snapshots, snapshot: "+snapshot+"}}")
			w.cluster.waitUp()
			w.reconnect()
			w.expectKept()
		})
	}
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
