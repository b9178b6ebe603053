package v1alpha1

// Access says who can reach a cluster, and what is kept of their requests.
type Access struct {
	// The Secret `<name>-kubeconfig`.
	Kubeconfig Kubeconfig `json:"kubeconfig,omitzero"`

	// How people sign in, besides with certificates.
	Authentication Authentication `json:"authentication,omitzero"`

	// Writes audit events to the log of the control plane's container `audit`.
	// On when present.
	Audit *Audit `json:"audit,omitempty"`

	// Encrypts Secrets in the datastore. On when present. Secrets that were restored
	// encrypted stay so without it, until `enabled` is false.
	Encryption *Encryption `json:"encryption,omitempty"`
}

// PKI says where a cluster's keys come from.
type PKI struct {
	// A Secret of yours that holds the keys, in the format of `<name>-pki`. It is
	// never changed or deleted. Default: keys are generated, and are deleted
	// with the cluster.
	SecretName ObjectName `json:"secretName,omitempty"`

	// Raise it to replace the CAs and every other key, in stages. Machines must
	// rejoin. Not for k3s, or with secretName.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`
}

// Kubeconfig configures the admin's kubeconfig.
type Kubeconfig struct {
	// Raise it to publish a new kubeconfig and revoke the earlier ones. One of the
	// group system:masters, from an earlier release, ends only with pki.generation.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`

	// Labels for the Secret.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations for the Secret.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Authentication configures the API server's authenticators.
type Authentication struct {
	// Issuers of tokens, such as OIDC providers. Each is an entry of `jwt` in
	// Kubernetes's AuthenticationConfiguration.
	// +kubebuilder:validation:MaxItems=64
	JWT []Object `json:"jwt,omitempty"`
}

// Audit configures the audit log.
type Audit struct {
	Toggle `json:",inline"`

	// An audit.k8s.io/v1 Policy. Default: the metadata of every request but health
	// checks and the control plane's own Leases, and never a body.
	Policy Object `json:"policy,omitempty"`
}

// Encryption configures the encryption of Secrets at rest.
type Encryption struct {
	Toggle `json:",inline"`

	// Raise it to replace the key and write every Secret again.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`
}

// AccessStatus says how far the rotations have got.
type AccessStatus struct {
	// The keys in use, once pki.generation or encryption has been set.
	PKI *PKIStatus `json:"pki,omitempty"`

	// Present while every Secret is encrypted.
	Encryption *EncryptionStatus `json:"encryption,omitempty"`

	// Present while keys are being replaced, or encryption turned on or off.
	Rotation *RotationStatus `json:"rotation,omitempty"`
}

// PKIStatus identifies a cluster's keys.
type PKIStatus struct {
	// The last generation whose rotation is complete.
	Generation int32 `json:"generation"`

	// The Secret that holds the keys.
	SecretName string `json:"secretName,omitempty"`
}

// EncryptionStatus identifies the key of Secrets.
type EncryptionStatus struct {
	// The last generation whose rotation is complete.
	Generation int32 `json:"generation"`
}

// RotationStatus describes a rotation that is under way.
type RotationStatus struct {
	// Trusting, Switching, Migrating, Serving or Dropping, in that order.
	Stage RotationStage `json:"stage"`

	// What must happen before the next stage.
	WaitingFor string `json:"waitingFor,omitempty"`
}

// A RotationStage is one step from old keys to new ones. Replicas that are a stage
// apart work together.
type RotationStage string

// The stages, in order.
const (
	// RotationTrusting accepts the new keys beside the old ones.
	RotationTrusting RotationStage = "Trusting"

	// RotationSwitching signs and encrypts with the new keys.
	RotationSwitching RotationStage = "Switching"

	// RotationMigrating has Secrets written again, and nodes rejoin.
	RotationMigrating RotationStage = "Migrating"

	// RotationServing gives the API server a certificate from the new CA.
	RotationServing RotationStage = "Serving"

	// RotationDropping stops accepting the old keys.
	RotationDropping RotationStage = "Dropping"
)
