package e2e

import (
	"errors"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestOrphanAClusterAndApplyItAgain(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	c := ns.apply("demo", onThreeEtcd)
	c.waitUp()
	w, ca := c.writeWitness(), c.ca()
	ns.waitQuiet()
	objects, pods := ns.inventory(uid), c.podRuns()

	// The edit starts a reconcile, and each delay makes the deletion race with a different part of it.
	for _, delay := range []time.Duration{0, 100 * time.Millisecond, 400 * time.Millisecond} {
		c.edit(fmt.Sprintf(`endpoint: {annotations: {example.com/delay: %q}}`, delay))
		time.Sleep(delay)
		c.delete(metav1.DeletePropagationOrphan)
		w.expectKept()
		c = ns.apply("demo", onThreeEtcd)
		c.waitUp()
		ns.waitQuiet()
		objects["ManagedCluster/demo"] = uid(c.get())
		must(t, errors.Join(ns.inventory(uid).same(objects), c.podRuns().same(pods)))
	}
	c.expectCA(ca)
	w.expectKept()

	// The new ManagedCluster's deletion removes only the objects that it adopted, so an empty namespace shows that it adopted all.
	c.delete(metav1.DeletePropagationBackground)
	ns.waitEmpty()
}

func deleteAClusterAndUseItsNameAgain(t *testing.T, c *cluster) {
	w, ca := c.writeWitness(), c.ca()

	// The old pods and claims are still terminating when the new cluster is applied.
	c.delete(metav1.DeletePropagationBackground)
	c = c.apply(c.name, onEtcd)
	c.waitUp()
	if c.ca() == ca {
		t.Fatal("the new cluster has the old CA")
	}
	w.reconnect()
	w.expect(false)
}

func TestDeleteAClusterWithAddons(t *testing.T) {
	// The provider's finalizers are what could block the deletion.
	needProvider(t)
	t.Parallel()

	// A cluster of the same name in another namespace must not delay the deletion of these objects.
	namesake := newNamespace(t).apply("demo", `{addons: {flatcarUpdates: {}}}`)
	namesake.providerObjects()
	namesake.edit(`hibernate: true`)

	deleteCluster := func(c *cluster) {
		c.delete(metav1.DeletePropagationForeground)
		c.waitEmpty()
	}
	deleteNamespace := func(c *cluster) {
		ns := &corev1.Namespace{ObjectMeta: named("", c.namespace.name)}
		must(c.t, host.Delete(ctx, ns))
		eventually(c.t, "the namespace is gone", func() error { return host.lacks(ns) })
	}
	for name, tc := range map[string]struct {
		dead   bool
		delete func(*cluster)
	}{
		"LiveGuest":          {delete: deleteCluster},
		"DeadGuest":          {delete: deleteCluster, dead: true},
		"DeadGuestNamespace": {delete: deleteNamespace, dead: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newNamespace(t).apply("demo", `{join: {}, addons: {flatcarUpdates: {}}}`)
			c.waitUp()
			eventually(t, "the provider holds every Object", func() error {
				for _, o := range c.providerObjects() {
					if len(o.GetFinalizers()) == 0 {
						return fmt.Errorf("%s has no finalizer", o.GetName())
					}
				}
				return nil
			})
			if tc.dead {
				c.breakControlPlane()
			}
			tc.delete(c)
		})
	}
}

// providerObjects waits for the cluster's provider-kubernetes Objects.
func (c *cluster) providerObjects() []unstructured.Unstructured {
	c.t.Helper()
	var objects []unstructured.Unstructured
	eventually(c.t, c.name+" has Objects", func() (err error) {
		if objects, err = c.list(providerAPIVersion, "Object"); err == nil && len(objects) == 0 {
			return errors.New("it has none:\n" + describeConditions(c.get()))
		}
		return err
	})
	return objects
}
