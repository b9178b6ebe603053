package keys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/pem"
	"strings"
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
	keyPEM, err := encodeKey(key)
	return Pair{Cert: encodePEM("CERTIFICATE", der), Key: keyPEM}, err
}

// encodeKey writes SEC1, the encoding that both distributions are known to read.
func encodeKey(key *ecdsa.PrivateKey) ([]byte, error) {
	der, err := x509.MarshalECPrivateKey(key)
	return encodePEM("EC PRIVATE KEY", der), err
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

func parsePair(pair Pair) (*x509.Certificate, crypto.Signer, bool) {
	cert, err := x509.ParseCertificate(firstBlock(pair.Cert, "CERTIFICATE"))
	key := parseKey(pair.Key)
	return cert, key, err == nil && key != nil && matches(key, cert.PublicKey)
}

func parseKey(data []byte) crypto.Signer {
	der := firstBlock(data, "PRIVATE KEY")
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
