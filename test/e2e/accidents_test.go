package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func killFunction(t *testing.T) {
	t.Helper()
	pods, err := functionPods()
	must(t, err)
	if len(pods) == 0 {
		t.Fatal("the function has no pod")
	}
	for _, pod := range pods {
		must(t, host.Delete(ctx, &pod, client.GracePeriodSeconds(0)))
	}
}

// This test runs alone, since every cluster depends on the pod that it kills.
func TestKillTheFunctionDuringCreationAndARollout(t *testing.T) {
	c := newNamespace(t).apply("demo", onThreeEtcd)
	keys := c.secret("pki")
	killFunction(t)
	if c.condition("DatastoreReady").Status == metav1.ConditionTrue {
		t.Fatal("creation finished before the function was killed")
	}
	c.waitUp()
	w, ca := c.writeWitness(), c.ca()

	old, revision := c.pods("etcd"), c.statefulSet("etcd").Status.UpdateRevision
	c.edit(`{datastore: {etcd: {podTemplate: {metadata: {annotations: {rollout: "2"}}}}}}`)
	eventually(t, "the rollout starts", func() error {
		if c.statefulSet("etcd").Status.UpdateRevision == revision {
			return errors.New("the revision is unchanged")
		}
		return nil
	})
	killFunction(t)
	c.waitReplaced("etcd", old)
	c.waitUp()
	c.expectCA(ca)
	if c.secret("pki").UID != keys.UID {
		t.Error("the key Secret was replaced")
	}
	w.expectKept()
}

// Each step but the last two leaves the guest as it found it.
func TestSurviveAccidents(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.useInput("")
	c := ns.apply("demo", onEtcd)
	c.step(t, "BootAndDeleteEveryPod", bootAndDeleteEveryPod)
	c.step(t, "MakeInvalidEdits", makeInvalidEdits)
	c.step(t, "DeleteTheKeysAndPutThemBack", deleteTheKeysAndPutThemBack)
	c.step(t, "MakeMistakesInTheComposition", makeMistakesInTheComposition)
	c.step(t, "DeleteAClustersObjects", deleteAClustersObjects)
	c.step(t, "DeleteAClusterAndUseItsNameAgain", deleteAClusterAndUseItsNameAgain)
	c.step(t, "LoseTheOnlyVolume", func(t *testing.T, c *cluster) { loseTheOnlyVolume(t, c, "etcd") })
}

func deleteAClustersObjects(t *testing.T, c *cluster) {
	w, ca := c.writeWitness(), c.ca()
	oldEtcd := c.pods("etcd")

	for _, o := range []client.Object{
		&corev1.Secret{ObjectMeta: c.publicName("kubeconfig")},
		&corev1.ConfigMap{ObjectMeta: c.publicName("config")},
		&corev1.ConfigMap{ObjectMeta: c.publicName("state")},
		&corev1.Service{ObjectMeta: c.publicName("api")},
		&corev1.Service{ObjectMeta: named(c.namespace.name, c.statefulSet("etcd").Spec.ServiceName)},
		&appsv1.StatefulSet{ObjectMeta: c.statefulSet("etcd").ObjectMeta},
		&appsv1.StatefulSet{ObjectMeta: c.statefulSet("control-plane").ObjectMeta},
	} {
		must(t, host.refresh(o))
		old := o.GetUID()
		must(t, host.Delete(ctx, o))
		eventually(t, fmt.Sprintf("%T %s comes back", o, o.GetName()), func() error {
			if err := host.refresh(o); err != nil || o.GetUID() != old {
				return err
			}
			return errors.New("it is still being deleted")
		})
	}
	c.waitReplaced("etcd", oldEtcd)
	c.waitUp()
	c.expectCA(ca)
	w.reconnect()
	w.expectKept()
}

func deleteTheKeysAndPutThemBack(t *testing.T, c *cluster) {
	ns := c.namespace
	w, ca, keys := c.writeWitness(), c.ca(), c.secret("pki")
	ns.waitQuiet()
	objects, pods := ns.inventory(uid), c.podRuns()
	delete(objects, "Secret/"+keys.Name)

	must(t, host.Delete(ctx, keys))
	c.waitForComplaint(keys.Name)
	consistently(t, 15*time.Second, "no keys are made and nothing else changes", func() error {
		return errors.Join(ns.inventory(uid).same(objects), c.podRuns().same(pods))
	})
	w.expectKept()

	// The Secret's content must be enough to recover the keys, without its labels or owner.
	must(t, host.Create(ctx, &corev1.Secret{ObjectMeta: c.publicName("pki"), Data: keys.Data}))
	c.waitUp()
	c.expectCA(ca)
	w.expectKept()
	must(t, c.podRuns().same(pods))
}

func makeInvalidEdits(t *testing.T, c *cluster) {
	ns := c.namespace
	w := c.writeWitness()
	before, pods := ns.waitQuiet(), c.podRuns()
	delete(before, "ManagedCluster/demo")

	other := k3s
	if c.distribution == k3s {
		other = k0s
	}
	for edit, field := range map[string]string{
		`{distribution: ` + other.name + `, version: ` + other.version + `}`: "distribution",
		`{network: {podCIDR: 10.99.0.0/16}}`:                                 "podCIDR",
		`{version: v1.99.1}`:                                                 "spec.version",
		`{datastore: {etcd: {storage: {size: 1Gi}}}}`:                        "storage.size",
		`{datastore: {kine: {}}}`:                                            "datastore",
		`{controlPlane: {replicas: 0}}`:                                      "replicas",
	} {
		if err := c.tryEdit(edit); err == nil || !strings.Contains(err.Error(), field) {
			t.Fatalf("the API server met %s with %v; want a refusal that names %s", edit, err, field)
		}
	}

	// The XRD accepts these values, so the function has to refuse them. The label shows that the valid part of the edit isn't applied either.
	c.edit(`{labels: {team: a}, join: {tokenLifetime: 1m}, agents: [{name: pool}]}`)
	for _, field := range []string{"spec.join.tokenLifetime", "spec.agents"} {
		c.waitForComplaint(field)
	}
	after := ns.inventory(resourceVersion)
	delete(after, "ManagedCluster/demo")
	must(t, errors.Join(after.same(before), c.podRuns().same(pods)))
	w.expectKept()

	c.edit(`{labels: null, join: null, agents: null}`)
	c.waitUp()
	must(t, c.podRuns().same(pods))
}
