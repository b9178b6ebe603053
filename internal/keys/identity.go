package keys

import (
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"

	"k8s.io/client-go/util/keyutil"
)

// A PublicKey is the PKIX encoding of a key that verifies ServiceAccount tokens.
type PublicKey []byte

// ID is the kid that the API server puts into the tokens that it signs with the key.
func (p PublicKey) ID() string {
	sum := sha256.Sum256(p)
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// PEM returns the key as the API server reads it.
func (p PublicKey) PEM() []byte { return encodePEM(keyutil.PublicKeyBlockType, p) }

// RSA returns the key, or nil if it is damaged or of another kind.
func (p PublicKey) RSA() *rsa.PublicKey {
	parsed, _ := x509.ParsePKIXPublicKey(p)
	key, _ := parsed.(*rsa.PublicKey)
	return key
}

// GenerateIdentityKey returns, in PEM, a new key for tokens that a cloud verifies. It is an RSA key,
// since Microsoft Entra takes no other kind.
func GenerateIdentityKey(entropy Entropy) ([]byte, error) {
	key, err := rsa.GenerateKey(entropy.Reader, 2048)
	if err != nil {
		return nil, err
	}
	return keyutil.MarshalPrivateKeyToPEM(key)
}

// PublicHalf returns the public half of an RSA key in PEM, or nil if there is no such key.
func PublicHalf(private []byte) PublicKey {
	if checkSize(ServiceAccountKey, private) != nil {
		return nil
	}
	key, isRSA := parseKey(private).(*rsa.PrivateKey)
	if !isRSA {
		return nil
	}
	public, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // An RSA key always marshals.
	return public
}
