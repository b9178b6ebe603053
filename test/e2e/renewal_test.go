package e2e

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

// renewalMargin stands for the months between a leaf's renewal and its expiry. The kubelet needs up to
// 90 seconds of it to bring the renewed leaf to a running pod.
const renewalMargin = 2 * time.Minute

// The function's clock is real. The cluster's CAs are backdated so that its pods' renewal is
// near, and the leaves in its Secrets are given a lifetime of minutes.
func TestRenewEveryLeaf(t *testing.T) {
	soak(t)
	needPrivateHost(t, "shows its pods' files")
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	due := time.Now().Add(150 * time.Second)
	held, err := keys.Generate(keys.SystemEntropy(), due.Add(-keys.RenewAfter), false)
	must(t, err)
	must(t, host.Create(ctx, &corev1.Secret{ObjectMeta: named(ns.name, "my-keys"), Data: held}))
	c := ns.apply("demo", `{pki: {secretName: my-keys}}`)
	c.waitUp()
	w, first := c.writeWitness(), c.pods("control-plane")
	inPod := leavesIn(t, first[0])
	if len(inPod) != 7 || time.Now().After(due) {
		t.Fatalf("%s before the renewal, the pod has %d leaves; want 7", time.Until(due), len(inPod))
	}

	var secrets corev1.SecretList
	c.find(&secrets, "")
	expiry := time.Now().Add(20*time.Second + renewalMargin)
	original, short := map[string][]byte{}, map[string][]byte{}
	for _, secret := range secrets.Items {
		if leaf := secret.Data["tls.crt"]; leaf != nil {
			original[secret.Name], short[secret.Name] = leaf, shorten(t, leaf, held, expiry)
		}
	}
	if len(short) != 3 {
		t.Fatalf("%d Secrets have a leaf; want the kubeconfig, etcd's and its client's", len(short))
	}
	etcd := c.etcd()
	etcdAddress := net.JoinHostPort(etcd.members[0], "2379")
	// A reconcile that is under way would put the old leaves back.
	c.whilePaused(func() {
		for name, leaf := range short {
			patch := fmt.Appendf(nil, `{"stringData": {"tls.crt": %q}}`, leaf)
			must(t, host.Patch(ctx, &corev1.Secret{ObjectMeta: named(ns.name, name)}, client.RawPatch(types.MergePatchType, patch)))
		}
		eventually(t, "etcd serves the short-lived leaf", func() error {
			// A change to a pod makes the kubelet update its volumes now. The renewed leaf gets no such help.
			patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"example.com/refresh": %q}}}`, time.Now())
			must(t, host.Patch(ctx, &c.pods("etcd")[0], client.RawPatch(types.MergePatchType, patch)))
			return servedUntil(etcdAddress, etcd.tls, expiry, expiry)
		})
	})

	c.waitReplaced("control-plane", first)
	time.Sleep(time.Until(expiry))
	c.waitUp()

	nextYear := time.Now().Add(keys.LeafLifetime)
	renewed := func(what string, cert *x509.Certificate) {
		if cert.NotAfter.Before(nextYear.Add(-time.Hour)) {
			t.Errorf("%s ends at %s", what, cert.NotAfter)
		}
	}
	c.find(&secrets, "")
	for _, secret := range secrets.Items {
		if leaf := secret.Data["tls.crt"]; leaf != nil {
			if renewed("the leaf in Secret "+secret.Name, parseCertificate(t, leaf)); bytes.Equal(leaf, original[secret.Name]) {
				t.Errorf("the leaf in Secret %s is the same", secret.Name)
			}
		}
	}
	pod := c.pods("control-plane")[0]
	for name, cert := range leavesIn(t, pod) {
		if renewed(name, cert); cert.Equal(inPod[name]) {
			t.Errorf("%s is the same", name)
		}
	}
	serving := leavesIn(t, pod)["apiserver.crt"].NotAfter
	trusting := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "kubernetes"}
	trusting.RootCAs.AppendCertsFromPEM(held["ca.crt"])
	must(t, errors.Join(
		servedUntil(net.JoinHostPort(pod.Status.PodIP, "6443"), trusting, serving, serving),
		servedUntil(net.JoinHostPort(pod.Status.PodIP, "8132"), trusting, serving, serving),
		servedUntil(etcdAddress, c.etcd().tls, nextYear.Add(-time.Hour), nextYear),
	))
	w.reconnect()
	w.expectKept()
	c.writeWitness()
	if etcd := c.pods("etcd")[0]; restarts(etcd) > 0 || etcd.CreationTimestamp.After(due) {
		t.Error("etcd was restarted")
	}
}

func parseCertificate(t *testing.T, text []byte) *x509.Certificate {
	t.Helper()
	certs, err := certutil.ParseCertsPEM(text)
	must(t, err)
	return certs[0]
}

// leavesIn returns the certificates in a replica's own folder that are no CA's, by file.
func leavesIn(t *testing.T, pod corev1.Pod) map[string]*x509.Certificate {
	t.Helper()
	pid, err := process(pod, "kube-apiserver")
	must(t, err)
	files, err := filepath.Glob(fmt.Sprintf("/proc/%d/root/var/lib/kubernetes/pki/*.crt", pid))
	must(t, err)
	leaves := map[string]*x509.Certificate{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		if cert := parseCertificate(t, text); !cert.IsCA {
			leaves[filepath.Base(file)] = cert
		}
	}
	return leaves
}

// shorten signs a leaf again, to be due for renewal at renewalMargin before it expires.
func shorten(t *testing.T, text []byte, held map[string][]byte, expiry time.Time) []byte {
	t.Helper()
	leaf, authority := parseCertificate(t, text), keys.ServerCA
	if strings.HasPrefix(leaf.Issuer.CommonName, "etcd") {
		authority = keys.EtcdCA
	}
	ca, err := tls.X509KeyPair(held[authority+".crt"], held[authority+".key"])
	must(t, err)
	leaf.NotBefore, leaf.NotAfter = expiry.Add(-3*renewalMargin), expiry
	der, err := x509.CreateCertificate(rand.Reader, leaf, ca.Leaf, leaf.PublicKey, ca.PrivateKey)
	must(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

// servedUntil returns nil if the certificate that a server presents ends within a span.
func servedUntil(address string, config *tls.Config, earliest, latest time.Time) error {
	conn, err := tls.DialWithDialer(&net.Dialer{Timeout: 10 * time.Second}, "tcp", address, config)
	if err != nil {
		return err
	}
	defer conn.Close()
	if ends := conn.ConnectionState().PeerCertificates[0].NotAfter; ends.Before(earliest.Truncate(time.Second)) || ends.After(latest) {
		return fmt.Errorf("the certificate of %s ends at %s", address, ends)
	}
	return nil
}
