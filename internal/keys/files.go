package keys

// Once a cluster has rotated its keys or encrypted its Secrets, pods get these entries in addition
// to those of the key Secret.
const (
	// EncryptionConfig is the API server's EncryptionConfiguration.
	EncryptionConfig = "encryption.json"

	// These bundles hold every certificate or public key that is trusted.
	TrustedCAs                = "trusted-ca.crt"
	TrustedFrontProxyCAs      = "trusted-front-proxy-ca.crt"
	TrustedServiceAccountKeys = "trusted-sa.pub"

	// These keys sign the certificates and tokens that the guest issues. A rotation switches them
	// one stage before it switches the API server's serving CA, so that a machine has to rejoin only
	// once.
	SigningCA                = "signing-ca.crt"
	SigningCAKey             = "signing-ca.key"
	SigningServiceAccountKey = "signing-sa.key"
)
