package keys

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

var made = time.Date(2030, time.March, 1, 0, 0, 0, 0, time.UTC)

func generated(t testing.TB) map[string][]byte {
	t.Helper()
	data, err := Generate(SystemEntropy(), made, true)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAUsersKeysMayBeRSAInEitherEncoding(t *testing.T) {
	rsaKey, rsaErr := rsa.GenerateKey(rand.Reader, 2048)
	_, edKey, edErr := ed25519.GenerateKey(rand.Reader)
	rsaDER, rsaDERErr := x509.MarshalPKCS8PrivateKey(rsaKey)
	edDER, edDERErr := x509.MarshalPKCS8PrivateKey(edKey)
	if err := errors.Join(rsaErr, edErr, rsaDERErr, edDERErr); err != nil {
		t.Fatal(err)
	}

	for name, c := range map[string]struct {
		key    crypto.Signer
		pem    []byte
		usable bool
	}{
		"PKCS #1":                           {rsaKey, encodePEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey)), true},
		"PKCS #8":                           {rsaKey, encodePEM("PRIVATE KEY", rsaDER), true},
		"PKCS #8 with the label of PKCS #1": {rsaKey, encodePEM("RSA PRIVATE KEY", rsaDER), true},
		// Only the first key's size is checked, so no later key may be parsed.
		"after a damaged key": {rsaKey, slices.Concat(encodePEM("PRIVATE KEY", []byte("damaged")), encodePEM("PRIVATE KEY", rsaDER)), false},
		// Kubernetes cannot sign service account tokens with an Ed25519 key.
		"Ed25519": {edKey, encodePEM("PRIVATE KEY", edDER), false},
	} {
		template := &x509.Certificate{NotBefore: made, NotAfter: made.Add(caLifetime), IsCA: true, BasicConstraintsValid: true}
		certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, c.key.Public(), c.key)
		public, publicErr := x509.MarshalPKIXPublicKey(c.key.Public())
		if err := errors.Join(certificateErr, publicErr); err != nil {
			t.Fatal(err)
		}
		data := generated(t)
		data["ca.crt"], data["ca.key"] = encodePEM("CERTIFICATE", certificate), c.pem
		data["sa.pub"], data["sa.key"] = encodePEM("PUBLIC KEY", public), c.pem
		if _, err := Parse(data, true); (err == nil) != c.usable {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheDigestCoversEveryEntryButNotAFinalLineBreak(t *testing.T) {
	data := generated(t)
	digest := (&Keys{Data: data}).Digest()
	for name, value := range data {
		for suffix, same := range map[string]bool{"\n": true, "x": false} {
			changed := maps.Clone(data)
			changed[name] = append(slices.Clone(value), suffix...)
			if got := (&Keys{Data: changed}).Digest(); (got == digest) != same {
				t.Errorf("with %q after %s the digest is %s, and was %s", suffix, name, got, digest)
			}
		}
	}
}

// Guests, machines and records store these values, so their derivation must never change.
func TestWhatIsDerivedFromTheKeysStaysAsItIs(t *testing.T) {
	keys := &Keys{
		Data:   map[string][]byte{ServerToken: []byte("server\n"), AgentToken: []byte("agent")},
		Server: &Authority{cert: &x509.Certificate{Raw: []byte("certificate"), NotBefore: made.Add(-skew)}},
	}
	for want, got := range map[string]string{
		"wqq4bn.arseeib5wdjvg2dl":                                          keys.AgentBootstrapToken().String(),
		"awlgx3.k7jtooztuoc4hosg":                                          keys.JoinTokens(made.Add(17*time.Hour), 24*time.Hour, 0).Published.String(),
		"c43011d559d8d80c04e892726091ce82":                                 keys.Digest(),
		"03d66dd08835c1ca3f128cceacd1f31ac94163096b20f445ae84285bc0832d72": keys.Fingerprint(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	data := generated(f)
	names := slices.Sorted(maps.Keys(data))
	for i := range names {
		f.Add(uint8(i), uint16(40), []byte("A"))
		f.Add(uint8(i), uint16(0), []byte("-----BEGIN CERTIFICATE-----\n-----END CERTIFICATE-----\n"))
	}
	f.Fuzz(func(t *testing.T, entry uint8, offset uint16, damage []byte) {
		name, damaged := names[int(entry)%len(names)], maps.Clone(data)
		at := int(offset) % len(data[name])
		damaged[name] = slices.Concat(data[name][:at], damage, data[name][min(at+len(damage), len(data[name])):])

		keys, err := Parse(damaged, true)
		if err != nil {
			if !strings.Contains(err.Error(), name) || len(err.Error()) > 120 {
				t.Errorf("damage to %s is reported as: %v", name, err)
			}
			return
		}

		// A certificate that is not kept would be issued again on every call.
		for _, ca := range []*Authority{keys.Server, keys.Client, keys.Etcd} {
			issuer, subject := Issuer{Entropy: SystemEntropy(), Now: made}, Subject{CommonName: "a"}
			first := issuer.Credentials(ca, subject, nil)
			if second := issuer.Credentials(ca, subject, first); issuer.Err == nil && !bytes.Equal(first["tls.crt"], second["tls.crt"]) {
				t.Errorf("keys with damage to %s are accepted, and their certificates are not kept", name)
			}
			if len(ca.Pinned()) == 0 {
				t.Error("there is nothing to pin")
			}
		}
	})
}
