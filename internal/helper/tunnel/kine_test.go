package tunnel

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"path/filepath"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

func newSigner(t *testing.T) keys.Signer {
	t.Helper()
	data, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	ht.Must(t, err)
	parsed, err := keys.Parse(data, false)
	ht.Must(t, err)
	return keys.Signer{Keys: parsed, Issuer: &keys.Issuer{Entropy: keys.SystemEntropy(), Now: time.Now()}}
}

func TestKineIsOfferedOnlyToClientsOfTheClustersEtcdCA(t *testing.T) {
	dir, signer, offered := t.TempDir(), newSigner(t), listen(t)
	socket := filepath.Join(dir, "s")
	kine, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	ht.Must(t, err)
	defer kine.Close()
	go func() {
		for client, err := kine.Accept(); err == nil; client, err = kine.Accept() {
			_, _ = io.WriteString(client, "data")
			client.Close()
		}
	}()
	go OfferKine(offered, dir, socket)

	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(signer.Etcd.PEM)
	read := func(credentials map[string][]byte) string {
		dialer := tls.Dialer{Config: &tls.Config{RootCAs: trusted, ServerName: "kine"}}
		if credentials != nil {
			pair, err := tls.X509KeyPair(credentials["tls.crt"], credentials["tls.key"])
			ht.Must(t, err)
			dialer.Config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
		}
		connection, err := dialer.DialContext(t.Context(), "tcp", offered.Addr().String())
		if err != nil {
			return ""
		}
		defer connection.Close()
		got, _ := io.ReadAll(connection)
		return string(got)
	}

	subject := keys.Subject{CommonName: "kine", DNSNames: []string{"kine"}}
	follower := signer.Issue(keys.EtcdCA, subject, nil)
	ht.Equal(t, read(follower), "")

	for name, content := range signer.Issue(keys.EtcdCA, subject, nil) {
		ht.Write(t, filepath.Join(dir, name), string(content))
	}
	ht.Equal(t, read(follower), "data")
	for client, credentials := range map[string]map[string][]byte{
		"without a certificate": nil,
		"of the guest's API":    signer.Issue(keys.ClientCA, subject, nil),
		"of another cluster":    newSigner(t).Issue(keys.EtcdCA, subject, nil),
	} {
		if got := read(credentials); got != "" {
			t.Errorf("a client %s has read %q", client, got)
		}
	}
}
