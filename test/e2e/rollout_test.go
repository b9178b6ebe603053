package e2e

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestRollOutThreeReplicasUnderLoad(t *testing.T) {
	soak(t)
	needPrivateHost(t, "lets a test use a Service's own load balancing")
	t.Parallel()
	c := newNamespace(t).apply("demo", `{controlPlane: {replicas: 3}}`)
	c.waitUp()
	w, old := c.writeWitness(), c.pods("control-plane")

	// client-go retries reads by itself, but not a write such as this.
	stop := keepRequesting(t, func() error {
		_, err := w.guest.clientset.CoreV1().ConfigMaps("default").Update(ctx, &corev1.ConfigMap{
			ObjectMeta: named("default", w.name),
			Data:       map[string]string{"at": time.Now().String()},
		}, metav1.UpdateOptions{})
		return err
	})
	c.edit(`{endpoint: {sans: [api.example.com]}}`)
	c.waitReplaced("control-plane", old)
	c.waitUp()
	stop()

	config := c.kubeconfig()
	config.ServerName = "api.example.com"
	var err error
	w.guest, err = connect(config)
	must(t, err)
	w.expectKept()
}

// breakControlPlane gives a single replica an image that doesn't exist.
func (c *cluster) breakControlPlane() {
	c.t.Helper()
	guest := c.guest()
	c.skipTrials()
	c.edit(`{controlPlane: {image: registry.invalid/k0s:missing}}`)
	eventually(c.t, "the guest is dead and not Ready", func() error {
		if _, err := guest.clientset.Discovery().ServerVersion(); err == nil {
			return errors.New("it still answers")
		}
		if ready := c.condition("Ready"); ready.Status != metav1.ConditionFalse {
			return fmt.Errorf("its Ready condition is %s", ready.Status)
		}
		return nil
	})
}

// correctABadImage is for an etcd of three members.
func correctABadImage(t *testing.T, c *cluster) {
	w := c.writeWitness()

	const missing = "registry.invalid/etcd:missing"
	c.edit(`{datastore: {etcd: {image: "` + missing + `"}}}`)
	broken := func() (n int) {
		for _, pod := range c.pods("etcd") {
			if mainOf(pod.Spec).Image == missing {
				n++
			}
		}
		return n
	}
	eventually(t, "the rollout is stuck", func() error {
		if broken() == 0 {
			return errors.New("no pod has the image")
		}
		return nil
	})
	consistently(t, 10*time.Second, "it takes one member only", func() error {
		if n := broken(); n > 1 {
			return fmt.Errorf("%d members have the image", n)
		}
		return nil
	})
	w.expectKept()

	c.edit(`{datastore: {etcd: {image: null}}}`)
	eventually(t, "every member is back", func() error {
		pods := c.pods("etcd")
		if len(pods) != 3 || broken() > 0 || slices.ContainsFunc(pods, func(p corev1.Pod) bool { return !podReady(p) }) {
			return errors.New("one is not ready")
		}
		return nil
	})
	c.waitUp()
	w.expectKept()
}
