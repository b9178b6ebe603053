package keys

// The entries that pods get beside those of the key Secret, once a cluster has had
// a rotation or encryption.
const (
	// EncryptionConfig is the API server's EncryptionConfiguration.
	EncryptionConfig = "encryption.json"

	// These hold every certificate or public key that is accepted.
	TrustedCAs                = "trusted-ca.crt"
	TrustedFrontProxyCAs      = "trusted-front-proxy-ca.crt"
	TrustedServiceAccountKeys = "trusted-sa.pub"

	// These sign what the guest hands out. They change a stage before the CA that the
	// API server's own certificate is from, so that a machine has to rejoin only once.
	SigningCA                = "signing-ca.crt"
	SigningCAKey             = "signing-ca.key"
	SigningServiceAccountKey = "signing-sa.key"
)
