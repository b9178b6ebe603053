package keys

import (
	"bytes"
	"crypto/x509"
	"testing"
	"time"
)

func TestOneGenerationSignsWhileSeveralAreTrusted(t *testing.T) {
	now := time.Now()
	generation := func() *Keys {
		data, err := Generate(SystemEntropy(), now, false)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := Parse(data, false)
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	issue := func(k *Keys, authority string, stored map[string][]byte) map[string][]byte {
		return Signer{k, &Issuer{Entropy: SystemEntropy(), Now: now}}.Issue(authority, Subject{CommonName: "admin"}, stored)
	}
	accepts := func(verifier, client map[string][]byte) bool {
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(verifier["ca.crt"])
		cert, _, _ := parsePair(Pair{Cert: client["tls.crt"], Key: client["tls.key"]})
		_, err := cert.Verify(x509.VerifyOptions{Roots: roots, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}})
		return err == nil
	}

	old, next := generation(), generation()
	for _, authority := range []string{ClientCA, EtcdCA} {
		first := issue(old, authority, nil)
		both := issue(old.Trusting(next), authority, first)
		moved := issue(next.Trusting(old), authority, both)
		last := issue(next, authority, moved)
		if !bytes.Equal(both["tls.crt"], first["tls.crt"]) || !bytes.Equal(last["tls.crt"], moved["tls.crt"]) {
			t.Errorf("%s: a change of trust alone replaced the certificate", authority)
		}
		if !accepts(both, moved) || !accepts(moved, first) || accepts(first, moved) || accepts(last, first) {
			t.Errorf("%s: each step must accept its neighbours' certificates, and the last must refuse the first's", authority)
		}
	}
}
