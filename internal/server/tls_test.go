package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
)

// selfSigned returns a certificate for loopback that is its own CA.
func selfSigned(t *testing.T) tls.Certificate {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	leaf, err := x509.ParseCertificate(der)
	must(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}
}

func TestOnlyClientsOfTheCAAreServed(t *testing.T) {
	server, crossplane, foreign := selfSigned(t), selfSigned(t), selfSigned(t)
	key, err := x509.MarshalPKCS8PrivateKey(server.PrivateKey)
	must(t, err)
	o := plain()
	o.Insecure, o.TLSCertsDir = false, t.TempDir()
	for name, block := range map[string]*pem.Block{
		"tls.crt": {Type: "CERTIFICATE", Bytes: server.Leaf.Raw},
		"tls.key": {Type: "PRIVATE KEY", Bytes: key},
		"ca.crt":  {Type: "CERTIFICATE", Bytes: crossplane.Leaf.Raw},
	} {
		must(t, os.WriteFile(filepath.Join(o.TLSCertsDir, name), pem.EncodeToMemory(block), 0o600))
	}
	s := start(t, o, fakeFunction{})

	roots := x509.NewCertPool()
	roots.AddCert(server.Leaf)
	presenting := func(certificates ...tls.Certificate) credentials.TransportCredentials {
		return credentials.NewTLS(&tls.Config{RootCAs: roots, Certificates: certificates})
	}
	for name, tc := range map[string]struct {
		creds credentials.TransportCredentials
		want  codes.Code
	}{
		"Crossplane":     {presenting(crossplane), codes.OK},
		"another CA's":   {presenting(foreign), codes.Unavailable},
		"no certificate": {presenting(), codes.Unavailable},
		"no TLS":         {insecure.NewCredentials(), codes.Unavailable},
	} {
		t.Run(name, func(t *testing.T) {
			if err := echo(t.Context(), s.dial(t, tc.creds), "hello"); status.Code(err) != tc.want {
				t.Errorf("got %v, want %s", err, tc.want)
			}
		})
	}
}

func TestInsecureIgnoresTheCertificates(t *testing.T) {
	o := plain()
	o.TLSCertsDir = t.TempDir()
	must(t, echo(t.Context(), start(t, o, fakeFunction{}).dial(t, insecure.NewCredentials()), "hello"))
}
