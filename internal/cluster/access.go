package cluster

// Access says who can reach a cluster, and what is kept of their requests.
type Access struct {
	Kubeconfig Kubeconfig

	// Authentication and AuditPolicy are the API server's files, or empty while the
	// feature is off. Issuers are the URLs in the first.
	Authentication, AuditPolicy string
	Issuers                     []string

	// Wanted is what the keys are to become.
	Wanted Generations

	// These follow a rotation and not the spec. Encrypts is set while any Secret may be
	// encrypted, and Rotated from the first rotation of the CAs on.
	Encrypts, Rotated bool
}

// Generations say which keys a cluster uses.
type Generations struct {
	PKI int32 `json:"pki,omitempty"`

	// Encryption is the highest generation so far. It stays while Secrets are not
	// Encrypted, so that turning encryption on again cannot revive a retired key.
	Encrypted  bool  `json:"encrypted,omitempty"`
	Encryption int32 `json:"encryption,omitempty"`
}

// Kubeconfig describes the Secret <name>-kubeconfig.
type Kubeconfig struct {
	Labels, Annotations map[string]string

	// Generation is the highest that has been asked for.
	Generation int32
}

// AdminBinding names the guest's ClusterRoleBinding that gives the published kubeconfig its rights.
const AdminBinding = "managed-cluster:admin"
