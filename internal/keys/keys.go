// Package keys makes and checks a cluster's keys, and everything that is signed by or derived from
// them.
package keys

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"time"

	"k8s.io/client-go/util/keyutil"
)

// The entries of the key Secret. Each CA has a .crt and a .key.
const (
	ServerCA     = "ca"
	ClientCA     = "client-ca" // k3s only; k0s signs clients with ServerCA
	FrontProxyCA = "front-proxy-ca"
	EtcdCA       = "etcd-ca"

	ServiceAccountKey    = "sa.key"
	ServiceAccountPublic = "sa.pub"

	ServerToken = "server-token" // k3s encrypts its bootstrap data with it; join tokens derive from it
	AgentToken  = "agent-token"
)

// A CA is replaced only when someone asks, so it must outlive the cluster.
const caLifetime = 50 * 365 * 24 * time.Hour

// skew is how far certificates are backdated, for clocks that run behind.
const skew = 5 * time.Minute

// k0s reissues its leaf certificates at start-up only if their CAs have these common names.
var commonNames = map[string]string{
	ServerCA:     "kubernetes-ca",
	ClientCA:     "kubernetes-client-ca",
	FrontProxyCA: "kubernetes-front-proxy-ca",
	EtcdCA:       "etcd-ca",
}

// Entropy is where randomness comes from. Key generation has a field of its own
// since the standard library ignores the reader that it is given.
type Entropy struct {
	Reader io.Reader
	NewKey func() (*ecdsa.PrivateKey, error)
}

// SystemEntropy is the operating system's randomness, with P-256 keys.
func SystemEntropy() Entropy {
	return Entropy{
		Reader: rand.Reader,
		NewKey: func() (*ecdsa.PrivateKey, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) },
	}
}

// An Authority is the CA that signs for one purpose, with the CAs that are trusted for that purpose.
type Authority struct {
	// PEM is the certificate that signs, exactly as stored.
	PEM []byte

	// Trusted is what a peer must accept: PEM, and the certificates of any other
	// generation that is still, or already, in use.
	Trusted []byte

	cert *x509.Certificate
	key  crypto.Signer
}

// Pinned returns what a k3s token hashes: a lone certificate exactly as it is
// stored, or the root of a chain.
func (a *Authority) Pinned() []byte {
	var blocks [][]byte
	for block, rest := pem.Decode(a.PEM); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block.Bytes)
	}
	if len(blocks) == 1 {
		return a.PEM
	}
	return blocks[len(blocks)-1]
}

// Keys are one generation of a cluster's keys: the checked content of an immutable key Secret.
type Keys struct {
	// Data holds the known entries of the key Secret, and no others.
	Data map[string][]byte

	// PodFiles is what pods mount. It is Data, except in the signing keys of a Ring, where it is
	// Ring.PodFiles.
	PodFiles map[string][]byte

	Server, Client, Etcd *Authority

	// PeriodsOf, if set, are other keys from whose creation Period counts instead.
	PeriodsOf *Keys
}

func authorities(separateClientCA bool) []string {
	if separateClientCA {
		return []string{ServerCA, ClientCA, FrontProxyCA, EtcdCA}
	}
	return []string{ServerCA, FrontProxyCA, EtcdCA}
}

// Generate makes the data of a new key Secret.
func Generate(entropy Entropy, now time.Time, separateClientCA bool) (map[string][]byte, error) {
	data := map[string][]byte{}
	for _, name := range authorities(separateClientCA) {
		template := &x509.Certificate{
			Subject:               pkix.Name{CommonName: commonNames[name]},
			NotBefore:             now.Add(-skew),
			NotAfter:              now.Add(caLifetime),
			KeyUsage:              x509.KeyUsageCertSign | x509.KeyUsageCRLSign | x509.KeyUsageDigitalSignature,
			IsCA:                  true,
			BasicConstraintsValid: true,
		}
		pair, err := sign(entropy, template, nil)
		if err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", name, err)
		}
		data[name+".crt"], data[name+".key"] = pair.Cert, pair.Key
	}

	key, err := entropy.NewKey()
	if err != nil {
		return nil, fmt.Errorf("cannot make %s: %w", ServiceAccountKey, err)
	}
	private, privateErr := keyutil.MarshalPrivateKeyToPEM(key)
	public, publicErr := x509.MarshalPKIXPublicKey(key.Public())
	data[ServiceAccountKey], data[ServiceAccountPublic] = private, encodePEM(keyutil.PublicKeyBlockType, public)

	random := make([]byte, 64)
	_, err = io.ReadFull(entropy.Reader, random)
	data[ServerToken], data[AgentToken] = hex.AppendEncode(nil, random[:32]), hex.AppendEncode(nil, random[32:])
	return data, errors.Join(privateErr, publicErr, err)
}

var tokenPattern = regexp.MustCompile(`^[0-9a-zA-Z]{32,}\n?$`)

// Parse checks the data of a key Secret. Its errors name the entry at fault and
// never show its content.
func Parse(data map[string][]byte, separateClientCA bool) (*Keys, error) {
	keys := &Keys{Data: map[string][]byte{}}
	keys.PodFiles = keys.Data
	entries := []string{ServiceAccountKey, ServiceAccountPublic, ServerToken, AgentToken}
	for _, name := range authorities(separateClientCA) {
		entries = append(entries, name+".crt", name+".key")
	}
	for _, entry := range slices.Backward(entries) {
		if len(data[entry]) == 0 {
			return nil, fmt.Errorf("it has no %s", entry)
		}
		if err := checkSize(entry, data[entry]); err != nil {
			return nil, err
		}
		keys.Data[entry] = data[entry]
	}

	parsed := map[string]*Authority{}
	for _, name := range authorities(separateClientCA) {
		cert, key, ok := parsePair(Pair{Cert: data[name+".crt"], Key: data[name+".key"]})
		if !ok || !cert.IsCA || (cert.KeyUsage != 0 && cert.KeyUsage&x509.KeyUsageCertSign == 0) {
			return nil, fmt.Errorf("%[1]s.crt and %[1]s.key are not a CA certificate and its key, in PEM", name)
		}
		parsed[name] = &Authority{PEM: data[name+".crt"], Trusted: data[name+".crt"], cert: cert, key: key}
	}
	keys.Server, keys.Client, keys.Etcd = parsed[ServerCA], cmp.Or(parsed[ClientCA], parsed[ServerCA]), parsed[EtcdCA]

	if !serviceAccountPair(data[ServiceAccountKey], data[ServiceAccountPublic]) {
		return nil, fmt.Errorf("%s and %s are not an RSA or ECDSA key and its public half, in PEM", ServiceAccountKey, ServiceAccountPublic)
	}
	for _, name := range []string{ServerToken, AgentToken} {
		if !tokenPattern.Match(data[name]) {
			return nil, fmt.Errorf("%s is not 32 or more letters and digits", name)
		}
	}
	return keys, nil
}

func serviceAccountPair(private, public []byte) bool {
	key := parseKey(private)
	switch key.(type) {
	case *rsa.PrivateKey, *ecdsa.PrivateKey:
		half, err := x509.ParsePKIXPublicKey(firstBlock(public, keyutil.PublicKeyBlockType))
		return err == nil && matches(key, half)
	}
	return false
}

// Trusting returns keys that sign as k does, and also trust other generations.
func (k *Keys) Trusting(others ...*Keys) *Keys {
	server, client, etcd := *k.Server, *k.Client, *k.Etcd
	for _, other := range others {
		for ours, theirs := range map[*Authority]*Authority{&server: other.Server, &client: other.Client, &etcd: other.Etcd} {
			ours.Trusted = slices.Concat(bytes.TrimRight(ours.Trusted, "\n"), []byte("\n"), theirs.PEM)
		}
	}
	return &Keys{Data: k.Data, PodFiles: k.PodFiles, Server: &server, Client: &client, Etcd: &etcd}
}

// Fingerprint is the SHA-256 of the server CA's certificate, in hex.
func (k *Keys) Fingerprint() string { return fingerprint(k.Server.cert.Raw) }

func fingerprint(der []byte) string { return fmt.Sprintf("%x", sha256.Sum256(der)) }

// Digest covers every entry, so that a change to any of them is noticed.
func (k *Keys) Digest() string {
	hash := sha256.New()
	for _, entry := range slices.Sorted(maps.Keys(k.Data)) {
		hash.Write([]byte(entry))
		hash.Write(bytes.TrimSpace(k.Data[entry]))
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Token returns one of the permanent tokens.
func (k *Keys) Token(name string) string { return string(bytes.TrimSpace(k.Data[name])) }

// Expiry is when the first of the CAs that we sign with expires.
func (k *Keys) Expiry() time.Time {
	return slices.MinFunc([]time.Time{k.Server.cert.NotAfter, k.Client.cert.NotAfter, k.Etcd.cert.NotAfter}, time.Time.Compare)
}

// Period divides the time since the keys were made into periods of the given length, and returns the
// number and the start of the current one. Counting from the keys' creation, and not from the epoch,
// spreads a fleet's renewals over time.
func (k *Keys) Period(now time.Time, length time.Duration) (number int64, start time.Time) {
	return cmp.Or(k.PeriodsOf, k).ownPeriod(now, length)
}

func (k *Keys) ownPeriod(now time.Time, length time.Duration) (number int64, start time.Time) {
	made := k.Server.cert.NotBefore.Add(skew)
	number = max(0, int64(now.Sub(made)/length))
	return number, made.Add(time.Duration(number) * length)
}
