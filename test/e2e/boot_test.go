package e2e

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// TestSurviveAccidents takes a guest on etcd through the first and the last of these steps.
func TestBootOnSQLiteAndBreakIt(t *testing.T) {
	t.Parallel()
	c := newNamespace(t).apply("demo", onSQLite)
	c.step(t, "BootAndDeleteEveryPod", bootAndDeleteEveryPod)
	c.step(t, "ReadyIsFalseWhileAPartIsDeadOrKeepsCrashing", readyIsFalseWhileAPartIsDeadOrKeepsCrashing)
	c.step(t, "ExposeInEachWay", exposeOneClusterInEachWay)
	c.step(t, "LoseTheOnlyVolume", func(t *testing.T, c *cluster) { loseTheOnlyVolume(t, c, "control-plane") })
}

// bootAndDeleteEveryPod is for a cluster that has just been applied.
func bootAndDeleteEveryPod(t *testing.T, c *cluster) {
	c.waitUp()
	// Ready promises that the kubeconfig works, so the first request gets no second try.
	version, err := c.guest().clientset.Discovery().ServerVersion()
	must(t, err)
	if version.Minor != c.distribution.minor() || c.status("version") != c.distribution.version {
		t.Errorf("the guest is %s and the status says %q", version, c.status("version"))
	}
	w := c.writeWitness()
	c.deletePods("")
	w.expectKept()
	c.waitUp()
}

func TestANewPodsControllersDoNotWaitForTheOldPodsLease(t *testing.T) {
	t.Parallel()
	c := newNamespaceFor(t, upstream).apply("demo", `{}`)
	c.waitUp()
	c.awaitControllers()
	c.deletePods("control-plane")
	c.waitUp()
	c.awaitControllers()
	must(t, says("former pod lease=kube-controller-manager")(podLog(c.pods("control-plane")[0], corev1.PodLogOptions{Container: "sync"})))
}

func TestLeaveNewClustersAlone(t *testing.T) {
	soak(t)
	t.Parallel()
	ns := newNamespace(t)
	delivery := "Bundle"
	if haveProvider() {
		delivery = "Provider"
	}
	clusters := []*cluster{
		ns.apply("etcd", onThreeEtcd),
		ns.apply("sqlite", `{datastore: {kine: {}}, join: {}, addons: {flatcarUpdates: {delivery: `+delivery+`}}}`),
	}
	for _, c := range clusters {
		c.waitUp()
	}
	ns.expectNoWrites(ns.waitQuiet(), 2*time.Minute)
	for _, c := range clusters {
		c.expectOneCleanStart()
	}
}

// expectOneCleanStart fails the test if a container has restarted or a pod template has changed.
func (c *cluster) expectOneCleanStart() {
	c.t.Helper()
	for _, pod := range c.pods("") {
		if n := restarts(pod); n > 0 {
			c.t.Errorf("%s has restarted %d times", pod.Name, n)
		}
	}
	var sets appsv1.StatefulSetList
	var revisions appsv1.ControllerRevisionList
	c.find(&sets, "")
	c.find(&revisions, "")
	if len(sets.Items) == 0 || len(revisions.Items) != len(sets.Items) {
		c.t.Errorf("%s has %d revisions of %d StatefulSets", c.name, len(revisions.Items), len(sets.Items))
	}
}
