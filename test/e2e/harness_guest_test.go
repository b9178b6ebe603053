package e2e

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kubeconfig returns the published kubeconfig.
func (c *cluster) kubeconfig() *rest.Config {
	c.t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig(c.secret("kubeconfig").Data["value"])
	must(c.t, err)
	config.Dial = dial
	return config
}

// guest connects to the cluster with its published kubeconfig.
func (c *cluster) guest() *kube {
	c.t.Helper()
	guest, err := connect(c.kubeconfig())
	must(c.t, err)
	return guest
}

// A witness is something stored in a cluster before an event, to be looked for after it.
// It is a ConfigMap in the guest or, where no control plane runs, a key in etcd.
// It keeps the credentials with which it was written.
type witness struct {
	cluster *cluster
	name    string
	guest   *kube
	etcd    *etcdClient
}

func (c *cluster) writeWitness() *witness {
	c.t.Helper()
	w := &witness{cluster: c, name: "witness-" + strings.ToLower(rand.Text())}
	if c.serves() {
		w.guest = c.guest()
	} else {
		w.etcd = c.etcd()
	}
	eventually(c.t, "an object is written", w.write)
	return w
}

func (w *witness) configMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: named("default", w.name)}
}

func (w *witness) write() error {
	if w.etcd != nil {
		return errors.Join(w.etcd.actAsServer(), w.etcd.put(w.name))
	}
	return client.IgnoreAlreadyExists(w.guest.Create(ctx, w.configMap()))
}

// present reports whether the witness is there, or an error if the cluster doesn't answer.
func (w *witness) present() (bool, error) {
	if w.etcd != nil {
		return w.etcd.has(w.name)
	}
	err := w.guest.refresh(w.configMap())
	return err == nil, client.IgnoreNotFound(err)
}

func (w *witness) expect(want bool) {
	t := w.cluster.t
	t.Helper()
	var got bool
	eventually(t, "the cluster answers", func() (err error) {
		got, err = w.present()
		return err
	})
	if got != want {
		t.Fatalf("the object written earlier is present: %t; want %t", got, want)
	}
}

func (w *witness) expectKept() {
	w.cluster.t.Helper()
	w.expect(true)
}

// reconnect takes up the credentials and the address that the cluster publishes now.
func (w *witness) reconnect() {
	w.cluster.t.Helper()
	if w.etcd != nil {
		w.etcd = w.cluster.etcd()
	} else {
		w.guest = w.cluster.guest()
	}
}

// waitForEndpoint waits until the status and the kubeconfig both name a server that satisfies ok.
func (c *cluster) waitForEndpoint(what string, ok func(url string) bool) string {
	c.t.Helper()
	var server string
	eventually(c.t, "the endpoint is "+what, func() error {
		server = c.kubeconfig().Host
		if status := c.status("endpoint"); status != server || !ok(server) {
			return fmt.Errorf("the status has %q and the kubeconfig %q", status, server)
		}
		return nil
	})
	return server
}
