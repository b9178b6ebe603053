package cluster

// Access says who can reach a cluster, and how their requests are audited.
type Access struct {
	Kubeconfig Kubeconfig

	// Authentication and AuditPolicy are the contents of the API server's config files, or empty
	// while the feature is off. Issuers are the issuer URLs in Authentication.
	Authentication, AuditPolicy string
	Issuers                     []string

	Anonymous Anonymous

	// Wanted has the key generations that the spec asks for.
	Wanted Generations

	// Encrypts and Rotated follow the progress of a rotation, and not the spec. Encrypts is set
	// while any Secret may be encrypted. Rotated is set from the first rotation of the CAs on.
	Encrypts, Rotated bool
}

// Anonymous says where the API server accepts requests without credentials. It is empty if the spec leaves
// that to the distribution.
type Anonymous string

// With AnonymousOnPaths, the paths are in Access.Authentication.
const (
	AnonymousNowhere    Anonymous = "Nowhere"
	AnonymousEverywhere Anonymous = "Everywhere"
	AnonymousOnPaths    Anonymous = "OnPaths"
)

// Generations say which keys a cluster uses.
type Generations struct {
	PKI int32 `json:"pki,omitempty"`

	// Encryption is the highest generation so far. It is kept while Encrypted is false, so that
	// turning encryption on again cannot revive a retired key.
	Encrypted  bool  `json:"encrypted,omitempty"`
	Encryption int32 `json:"encryption,omitempty"`
}

// Kubeconfig describes the Secret <name>-kubeconfig.
type Kubeconfig struct {
	Labels, Annotations map[string]string

	// Generation is the highest generation that the spec has ever asked for.
	Generation int32
}

// AdminBinding names the guest's ClusterRoleBinding that gives the published kubeconfig its rights.
const AdminBinding = "managed-cluster:admin"

// CompanionPrefix starts the name of each companion's user in the guest, and of its roles and bindings.
const CompanionPrefix = "managed-cluster:companion:"
