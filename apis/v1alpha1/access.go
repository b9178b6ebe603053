package v1alpha1

// Access holds the settings for signing in, auditing and encryption.
type Access struct {
	// Settings for the admin's kubeconfig, which is published in the Secret
	// `<name>-kubeconfig`.
	Kubeconfig Kubeconfig `json:"kubeconfig,omitzero"`

	// Lets people sign in with tokens from an identity provider, as well as with
	// certificates.
	Authentication Authentication `json:"authentication,omitzero"`

	// Turns on the audit log. Its events go to the log of the container `audit` in each
	// control-plane pod.
	Audit *Audit `json:"audit,omitempty"`

	// Turns on the encryption of Secrets in the datastore. A cluster that was restored
	// with encrypted Secrets keeps them encrypted without this field, until you set its
	// `enabled` to false.
	Encryption *Encryption `json:"encryption,omitempty"`
}

// PKI says where a cluster's keys come from.
type PKI struct {
	// The name of your own Secret with the cluster's keys, which must have the same
	// entries as `<name>-pki`. The function never changes or deletes it. Default: the
	// function generates the keys.
	SecretName ObjectName `json:"secretName,omitempty"`

	// Raise this number to replace the CAs and every other key, in stages. Machines must
	// then join again. It cannot be used with k3s or with secretName.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`
}

// Kubeconfig configures the admin's kubeconfig.
type Kubeconfig struct {
	// Raise this number to publish a new kubeconfig and revoke the earlier ones. A
	// kubeconfig in the group system:masters can be revoked only by raising
	// pki.generation.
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
	// The issuers whose tokens are accepted, such as OIDC providers. Each has the form
	// of an entry of `jwt` in Kubernetes's AuthenticationConfiguration.
	// +kubebuilder:validation:MaxItems=64
	JWT []Object `json:"jwt,omitempty"`

	// Says which requests may come without credentials, as in Kubernetes's
	// AuthenticationConfiguration. Default: `kubernetes` accepts them on every path, and
	// k0s and k3s on none.
	Anonymous *Anonymous `json:"anonymous,omitempty"`
}

// Anonymous configures requests without credentials.
type Anonymous struct {
	// Accepts such requests, as those of the user `system:anonymous`. RBAC still decides
	// what that user may do. Default: false.
	Enabled bool `json:"enabled,omitempty"`

	// The only paths on which such requests are accepted. With `kubernetes`, the one that
	// `kubeadm join` reads is added. Default: every path.
	// +kubebuilder:validation:MaxItems=100
	Conditions []AnonymousCondition `json:"conditions,omitempty"`
}

// An AnonymousCondition opens one path to requests without credentials.
type AnonymousCondition struct {
	// The whole path, such as /readyz. It cannot have a wildcard.
	// +required
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:Pattern=`^/[^*?]*$`
	Path string `json:"path" example:"/readyz"`
}

// Audit configures the audit log.
type Audit struct {
	Toggle `json:",inline"`

	// An audit.k8s.io/v1 Policy. The default logs the metadata of each request but never
	// a body, and leaves out health checks and the control plane's own Leases.
	Policy Object `json:"policy,omitempty"`
}

// Encryption configures the encryption of Secrets at rest.
type Encryption struct {
	Toggle `json:",inline"`

	// Raise this number to replace the encryption key and encrypt every Secret again.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`
}

// AccessStatus reports the keys in use, and the progress of a rotation.
type AccessStatus struct {
	// The keys in use. It appears once pki.generation or encryption has been set.
	PKI *PKIStatus `json:"pki,omitempty"`

	// The encryption key in use. It is present only while every Secret is encrypted.
	Encryption *EncryptionStatus `json:"encryption,omitempty"`

	// The progress of a rotation. It is present while keys are being replaced, or while
	// encryption is being turned on or off.
	Rotation *RotationStatus `json:"rotation,omitempty"`
}

// PKIStatus identifies a cluster's keys.
type PKIStatus struct {
	// The last generation whose rotation is complete.
	Generation int32 `json:"generation"`

	// The Secret that holds the keys.
	SecretName string `json:"secretName,omitempty"`
}

// EncryptionStatus identifies the key that encrypts Secrets.
type EncryptionStatus struct {
	// The last generation whose rotation is complete.
	Generation int32 `json:"generation"`
}

// RotationStatus describes a rotation that is under way.
type RotationStatus struct {
	// The current stage. The stages are Trusting, Switching, Migrating, Serving and
	// Dropping, in that order.
	Stage RotationStage `json:"stage"`

	// What must happen before the next stage.
	WaitingFor string `json:"waitingFor,omitempty"`
}

// A RotationStage is one step from old keys to new ones. Replicas restart one at a
// time, so each stage must work together with the one before it.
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
