package cluster

import (
	"strings"
	"time"
)

// Access says who can reach a cluster, and how their requests are audited.
type Access struct {
	Kubeconfig Kubeconfig

	// Authentication and AuditPolicy are the contents of the API server's config files, or empty
	// while the feature is off. Issuers are the issuer URLs in Authentication.
	Authentication, AuditPolicy string
	Issuers                     []string

	Anonymous Anonymous
	Identity  Identity

	// Wanted has the key generations that the spec asks for.
	Wanted Generations

	// WantedChanges is when the platform's change of them, which waits for the maintenance window, takes effect.
	WantedChanges time.Time

	// Encrypts and Rotated follow the progress of a rotation, and not the spec. Encrypts is set
	// while any Secret may be encrypted. Rotated is set from the first rotation of the CAs on.
	Encrypts, Rotated bool
}

// An Identity is what the API server signs ServiceAccount tokens with and accepts, besides the cluster's
// own key and issuer. It follows the progress of spec.workloadIdentity.
type Identity struct {
	// Issuer and KeySecret are empty while the cluster's own key signs.
	Issuer, KeySecret string

	// These are only accepted. OtherKeys is in PEM.
	OtherIssuers []string
	OtherKeys    string
}

// KeySetPath is where an issuer's keys are, below its URL.
const KeySetPath = "openid/v1/jwks"

// Revision changes with the Identity. It is empty for a cluster that has none.
func (i Identity) Revision() string {
	if i.Issuer == "" && i.OtherKeys == "" {
		return ""
	}
	return Hash(i.Issuer, i.KeySecret, strings.Join(i.OtherIssuers, " "), i.OtherKeys)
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
