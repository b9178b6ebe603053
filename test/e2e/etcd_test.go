package e2e

import (
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// expectOnEveryMember asks each member alone, so it fails if one has formed a cluster of its own.
func expectOnEveryMember(t *testing.T, etcd *etcdClient, key string) {
	t.Helper()
	for i, member := range etcd.members {
		var found bool
		eventually(t, member+" answers", func() (err error) {
			found, err = etcd.only(i).has(key)
			return err
		})
		if !found {
			t.Fatalf("%s lacks the key %q", member, key)
		}
	}
}

func TestRunEtcdOverMutualTLSAndCorrectABadImage(t *testing.T) {
	t.Parallel()
	c := newNamespaceWithoutServers(t).apply("demo", onThreeEtcd)
	c.waitFor("DatastoreReady")
	etcd := c.etcd()

	members, err := etcd.voters(3)
	must(t, err)
	for _, m := range members {
		if !strings.HasPrefix(m.PeerURLs[0], "https://") {
			t.Errorf("%s talks to its peers at %s", m.Name, m.PeerURLs[0])
		}
	}
	must(t, etcd.put("before"))

	admin := c.secret("kubeconfig").Data
	adminPair, err := tls.X509KeyPair(admin["tls.crt"], admin["tls.key"])
	must(t, err)
	for who, config := range map[string]*tls.Config{
		"no certificate": {RootCAs: etcd.tls.RootCAs},
		"the guest admin's certificate": {
			RootCAs: etcd.tls.RootCAs,
			// Go would otherwise hold back a certificate whose issuer the server doesn't name.
			GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &adminPair, nil },
		},
	} {
		for _, port := range []string{"2379", "2380"} {
			expectTLSRefusal(t, who, etcd.members[0]+":"+port, config)
		}
	}

	c.deletePods("etcd")
	expectOnEveryMember(t, etcd, "before")
	_, err = etcd.voters(3)
	must(t, err)

	c.waitUp()
	c.step(t, "CorrectABadImage", correctABadImage)
}

// expectTLSRefusal requires the server's own TLS alert, so that an unreachable server doesn't pass.
func expectTLSRefusal(t *testing.T, who, address string, config *tls.Config) {
	t.Helper()
	raw, err := dial(ctx, "tcp", address)
	must(t, err)
	config = config.Clone()
	config.ServerName, _, _ = strings.Cut(address, ":")
	conn := tls.Client(raw, config)
	defer conn.Close()
	must(t, conn.SetDeadline(time.Now().Add(20*time.Second)))
	// In TLS 1.3 the refusal comes after the client's side of the handshake.
	if _, err := conn.Read(make([]byte, 1)); err == nil || !strings.Contains(err.Error(), "remote error: tls") {
		t.Errorf("%s met a client with %s with: %v; want a TLS alert", address, who, err)
	}
}

func TestGrowEtcdAndLoseAVolume(t *testing.T) {
	t.Parallel()
	c := newNamespaceWithoutServers(t).apply("demo", onEtcd)
	c.waitUp()
	w := c.writeWitness()
	must(t, c.etcd().put("before"))
	grow := func(members int) {
		writer := c.etcd()
		stop := keepRequesting(t, func() error { return writer.put("during") })
		c.edit(fmt.Sprintf(`{datastore: {etcd: {members: %d}}}`, members))
		eventually(t, fmt.Sprintf("etcd has %d members", members), func() error {
			_, err := writer.voters(members)
			return err
		})
		c.waitFor("DatastoreReady")
		stop()
	}
	grow(3)

	// The first member bootstrapped the etcd cluster alone, and must not do so again when it loses its volume.
	etcd := c.etcd()
	before, err := etcd.voters(3)
	must(t, err)
	pod := c.pods("etcd")[0]
	stop := keepRequesting(t, func() error { return etcd.put("during") })
	destroyVolume(t, pod)
	eventually(t, "the member returns with a new identity", func() error {
		after, err := etcd.voters(3)
		if err == nil && after[pod.Name].ID == before[pod.Name].ID {
			return fmt.Errorf("%s still has the ID %s", pod.Name, before[pod.Name].ID)
		}
		return err
	})
	expectOnEveryMember(t, etcd, "before")
	stop()

	grow(5)
	expectOnEveryMember(t, c.etcd(), "before")
	c.waitUp()
	w.expectKept()

	if err := c.tryEdit(`{datastore: {etcd: {members: 3}}}`); err == nil || !strings.Contains(err.Error(), "shrink") {
		t.Errorf("shrinking etcd gave %v; want a refusal", err)
	}
}

// One cluster's etcd stands in for an external one.
func TestBootOnAnExternalEtcd(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	owner := ns.apply("owner", `{network: {isolate: false}}`)
	owner.waitUp()
	theirs := owner.writeWitness()

	c := ns.apply("demo", `datastore: {etcd: {external: {endpoints: ["https://`+owner.etcd().members[0]+`:2379"], secretName: client}}}`)
	c.waitForComplaint("Secret client")
	must(t, host.Create(ctx, &corev1.Secret{ObjectMeta: named(ns.name, "client"), Data: owner.etcdCredentials()}))
	c.waitUp()
	c.writeWitness().expectKept()
	for name, prefix := range map[string]string{"same": ns.name + "_demo", "nested": ns.name + "_demo/secrets"} {
		ns.apply(name, `datastore: {etcd: {external: {endpoints: ["https://`+owner.etcd().members[0]+`:2379"], secretName: client, prefix: `+prefix+`}}}`).
			expectTaken("ManagedCluster " + ns.name + "/demo")
	}
	theirs.cluster = c
	theirs.reconnect()
	theirs.expect(false)
}

// loseTheOnlyVolume leaves the cluster without its data.
func loseTheOnlyVolume(t *testing.T, c *cluster, component string) {
	old := c.pods(component)[0]
	destroyVolume(t, old)
	eventually(t, "the new pod says that it has no data", func() error {
		for _, pod := range c.pods(component) {
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				log, _ := podLog(pod, corev1.PodLogOptions{Container: container.Name}) // it may not have started
				if pod.UID != old.UID && (strings.Contains(log, "has no data") || strings.Contains(log, "database is gone")) {
					return nil
				}
			}
		}
		return errors.New("it doesn't")
	})
	c.waitForComplaint(map[string]string{"etcd": "has no data", "control-plane": "database is gone"}[component])
	consistently(t, 10*time.Second, "no empty cluster starts", func() error {
		if slices.ContainsFunc(c.pods(component), podReady) {
			return errors.New("the pod is ready")
		}
		return nil
	})
}

func destroyVolume(t *testing.T, pod corev1.Pod) {
	t.Helper()
	for _, volume := range pod.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			must(t, host.Delete(ctx, &corev1.PersistentVolumeClaim{ObjectMeta: named(pod.Namespace, claim.ClaimName)}))
		}
	}
	must(t, client.IgnoreNotFound(host.Delete(ctx, &pod)))
}
