package keys

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"strings"

	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// A Pair is a certificate and its private key, in PEM.
type Pair struct{ Cert, Key []byte }

// sign makes a key and a certificate for it. With no issuer it is self-signed.
func sign(entropy Entropy, template *x509.Certificate, issuer *Authority) (Pair, error) {
	key, err := entropy.NewKey()
	if err != nil {
		return Pair{}, err
	}
	if issuer == nil {
		issuer = &Authority{cert: template, key: key}
	}
	der, err := x509.CreateCertificate(entropy.Reader, template, issuer.cert, key.Public(), issuer.key)
	if err != nil {
		return Pair{}, err
	}
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(key) // It writes SEC 1, which every distribution reads.
	return Pair{Cert: encodePEM(certutil.CertificateBlockType, der), Key: keyPEM}, err
}

func encodePEM(blockType string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der})
}

func firstBlock(data []byte, typeSuffix string) []byte {
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, typeSuffix) {
			return block.Bytes
		}
	}
	return nil
}

// certificateDER returns the first certificate in PEM data. Unlike certutil.ParseCertsPEM, it
// leaves the rest of a chain unparsed, as crypto/tls does.
func certificateDER(data []byte) []byte { return firstBlock(data, certutil.CertificateBlockType) }

func parsePair(pair Pair) (*x509.Certificate, crypto.Signer, bool) {
	cert, err := x509.ParseCertificate(certificateDER(pair.Cert))
	key := parseKey(pair.Key)
	return cert, key, err == nil && key != nil && matches(key, cert.PublicKey)
}

// parseKey reads the first private key in any encoding, whatever its label, as crypto/tls does.
// keyutil.ParsePrivateKeyPEM would refuse a mislabelled key that a cluster runs with, and would
// skip a damaged block and parse the next, whose size checkSize has not bounded.
func parseKey(data []byte) crypto.Signer {
	der := firstBlock(data, keyutil.PrivateKeyBlockType)
	if key, err := x509.ParseECPrivateKey(der); err == nil {
		return key
	}
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key
	}
	key, _ := x509.ParsePKCS8PrivateKey(der)
	signer, _ := key.(crypto.Signer)
	return signer
}

func matches(key crypto.Signer, public crypto.PublicKey) bool {
	half, ok := key.Public().(interface{ Equal(crypto.PublicKey) bool })
	return ok && half.Equal(public)
}
