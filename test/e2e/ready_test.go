package e2e

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// readyIsFalseWhileAPartIsDeadOrKeepsCrashing is for a cluster with one replica, whose pod is new.
func readyIsFalseWhileAPartIsDeadOrKeepsCrashing(t *testing.T, c *cluster) {
	needPrivateHost(t, "shows its processes")
	guest := c.guest()
	crash := func() {
		began := time.Now()
		resume := c.crash("kube-apiserver")
		c.expectCause(began, "ServerFailing", "the API server exited", "killed")
		resume()
		eventually(t, "the API server is back", func() error {
			_, err := guest.clientset.RESTClient().Get().AbsPath("/readyz").DoRaw(ctx)
			return err
		})
	}
	// The crashes come first and in quick succession, because a crash loop is reported for twice as long as the pod had been up.
	crash()
	eventually(t, "the pod is up again", func() error {
		if found := c.condition("ControlPlaneReady"); found.Status != "True" && found.Reason != "CrashLooping" {
			return errors.New(found.Message)
		}
		return nil
	})

	// The first crash is a crash loop only in a pod that is less than a minute old. The second always is.
	crash()
	wasReady := c.watchReady()
	c.expectCause(time.Now(), "CrashLooping", "does not stay up")
	crash()
	c.expectCause(time.Now(), "CrashLooping", "does not stay up")
	if wasReady() {
		t.Error("the cluster was Ready between crashes")
	}
	c.waitUp()

	// A stopped process answers nothing, and the helper doesn't restart it.
	for program, title := range map[string]string{"kube-scheduler": "the scheduler", "kube-controller-manager": "the controller manager"} {
		must(t, c.signal(program, syscall.SIGSTOP))
		c.expectCause(time.Now(), "ComponentDown", title)
		must(t, c.signal(program, syscall.SIGCONT))
		c.waitUp()
	}
}

// watchReady sees every version of the ManagedCluster until its result is called.
// Ready's lastTransitionTime would not do, as Crossplane also moves it with the message.
func (c *cluster) watchReady() (wasReady func() bool) {
	c.t.Helper()
	versions := c.watchClusters()
	result := make(chan bool, 1)
	go func() {
		ready := false
		for event := range versions.ResultChan() {
			if u, ok := event.Object.(*unstructured.Unstructured); ok && isTrue(u, "Ready") == nil {
				ready = true
			}
		}
		result <- ready
	}()
	return func() bool {
		if len(result) > 0 {
			c.t.Error("the watch ended early")
		}
		versions.Stop()
		return <-result
	}
}

func TestHibernateThreeMembersAndFillThem(t *testing.T) {
	largeAndParallel(t)
	const quota = 32 << 20
	c := newNamespace(t).apply("demo", `{endpoint: {type: NodePort}, datastore: {etcd: {members: 3, `+etcdEnv("ETCD_QUOTA_BACKEND_BYTES", fmt.Sprint(quota))+`}}}`)
	c.waitUp()
	c.step(t, "HibernateAndWake", hibernateAndWake)
	c.step(t, "AFullEtcdIsCuredOrNamed", func(t *testing.T, c *cluster) { fillEtcd(t, c, quota) })
}

func fillEtcd(t *testing.T, c *cluster, quota int) {
	w, etcd := c.writeWitness(), c.etcd()
	const size = 256 << 10
	put := func(key string) error {
		return etcd.call("kv/put", map[string][]byte{"key": []byte(key), "value": make([]byte, size)}, &struct{}{})
	}
	fill := func(key func(int) string) time.Time {
		t.Helper()
		for i := range 4 * quota / size {
			if err := put(key(i)); err != nil && strings.Contains(err.Error(), "database space exceeded") {
				return time.Now()
			}
		}
		t.Fatal("etcd never became full")
		return time.Time{}
	}
	takesWrites := func() error { return etcd.put("small") }

	fill(func(int) string { return "ballast/history" })
	eventually(t, "the helper makes room out of history", takesWrites)
	c.waitUp()

	for i := 0; c.etcdSize(etcd) < quota*83/100; i++ {
		must(t, put(fmt.Sprint("ballast/first/", i)))
	}
	eventually(t, "there is a warning", func() error {
		if warnings, _, _ := unstructured.NestedStringSlice(c.get().Object, "status", "warnings"); !strings.Contains(fmt.Sprint(warnings), "80% of its quota") {
			return fmt.Errorf("the warnings are %q", warnings)
		}
		return nil
	})

	// The alarm can come while defragmenting still makes enough room, so the filling goes on.
	round, filled := 0, time.Now()
	eventually(t, "etcd stays full", func() error {
		if round++; takesWrites() == nil {
			filled = fill(func(i int) string { return fmt.Sprint("ballast/second/", round, "/", i) })
		}
		return says("its objects fill")(describeConditions(c.get()), nil)
	})
	c.expectCause(filled, "DatastoreFull", "takes no writes", "ETCD_QUOTA_BACKEND_BYTES")
	consistently(t, 15*time.Second, "the alarm stays while there is no room", func() error {
		if takesWrites() == nil {
			return errors.New("etcd took a write")
		}
		return nil
	})

	must(t, etcd.call("kv/deleterange", map[string][]byte{"key": []byte("ballast/"), "range_end": []byte("ballast0")}, &struct{}{}))
	eventually(t, "writes resume", takesWrites)
	c.waitUp()
	w.expectKept()
}

// etcdSize includes every write so far. etcd counts a write once it has committed its batch, which hashing forces.
func (c *cluster) etcdSize(etcd *etcdClient) int {
	c.t.Helper()
	must(c.t, etcd.call("maintenance/hash", struct{}{}, &struct{}{}))
	var status struct {
		InUse int `json:"dbSizeInUse,string"`
	}
	must(c.t, etcd.call("maintenance/status", struct{}{}, &status))
	return status.InUse
}

// nameANodeThatTheAPIServerCannotReach is for a cluster whose only node is machine-1.
func nameANodeThatTheAPIServerCannotReach(t *testing.T, c *cluster) {
	guest := c.guest()
	eventually(t, "the API server reaches the kubelet", func() error {
		_, err := guest.clientset.RESTClient().Get().AbsPath("/api/v1/nodes/machine-1/proxy/healthz").DoRaw(ctx)
		return err
	})
	c.waitFor("NodesReachable", "Ready")

	// The Node stays ready, since its kubelet does not use the tunnel.
	must(t, c.signal("konnectivity-server", syscall.SIGSTOP))
	c.expectCause(time.Now(), "NodeUnreachable", "machine-1", "logs, exec and webhooks fail")
	if found := c.condition("NodesReachable"); found.Status != "False" || !strings.Contains(found.Message, "machine-1") {
		t.Errorf("NodesReachable is %+v", found)
	}
	must(t, c.signal("konnectivity-server", syscall.SIGCONT))
	c.waitFor("NodesReachable", "Ready")
}
