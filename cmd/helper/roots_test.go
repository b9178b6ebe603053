//go:build linux

package main

import (
	"crypto/x509"
	"testing"

	"golang.org/x/crypto/x509roots/fallback/bundle"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestPublicCAsAreNeededOnlyForADatastoreWithoutACAOfItsOwn(t *testing.T) {
	needs := func(server *protocol.Server) bool { return needsPublicCAs(&protocol.PodConfig{Server: server}) }
	etcd := []string{"https://etcd.example.com:2379"}

	t.Setenv(protocol.EnvDataSource, "")
	ht.Equal(t, needs(nil), false)
	ht.Equal(t, needs(&protocol.Server{}), false)
	ht.Equal(t, needs(&protocol.Server{EtcdEndpoints: etcd, EtcdTLS: true}), false)
	ht.Equal(t, needs(&protocol.Server{EtcdEndpoints: etcd}), true)

	t.Setenv(protocol.EnvDataSource, "postgres://db.example.com/kine?sslmode=verify-full")
	ht.Equal(t, needs(nil), true)
}

func TestPublicCAsAreTrustedInAnImageWithoutRoots(t *testing.T) {
	t.Setenv("SSL_CERT_FILE", "/dev/null")
	t.Setenv("SSL_CERT_DIR", t.TempDir())
	ht.Must(t, trustPublicCAs())
	for root := range bundle.Roots() {
		certificate, err := x509.ParseCertificate(root.Certificate)
		ht.Must(t, err)
		_, err = certificate.Verify(x509.VerifyOptions{CurrentTime: certificate.NotBefore, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny}})
		ht.Must(t, err)
	}
}
