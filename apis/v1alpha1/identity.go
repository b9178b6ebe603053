package v1alpha1

// ConditionIdentityPublished is set once the cluster has had spec.workloadIdentity. It never keeps the
// cluster from being ready.
const ConditionIdentityPublished = "IdentityPublished"

// WorkloadIdentity makes the guest's ServiceAccount tokens verifiable by a cloud.
type WorkloadIdentity struct {
	Toggle `json:",inline"`

	// The public https URL under which the two discovery documents are served.
	// `{namespace}` and `{name}` are replaced with the ManagedCluster's. No other cluster
	// may ever have the same URL.
	// +kubebuilder:validation:MaxLength=512
	Issuer string `json:"issuer,omitempty" example:"https://oidc.example.com/{namespace}/{name}"`

	// The folder of a bucket that is served at the issuer's URL. A Job uploads the documents
	// to it. They are also in the ConfigMap `<name>-identity`.
	Bucket *Bucket `json:"bucket,omitempty"`

	// Raise this number to replace the signing key. Raising pki.generation does so too.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	Generation int32 `json:"generation,omitempty"`

	// How long a new key is published before it signs, since verifiers cache the keys.
	// Default: 1h.
	PublishAhead Duration `json:"publishAhead,omitempty" example:"1h"`

	// Lets a restored cluster use the issuer of the cluster that it was restored from. It
	// then has that cluster's cloud roles, and replaces that cluster's published keys.
	TakeOver bool `json:"takeOver,omitempty"`
}

// WorkloadIdentityStatus describes the guest's tokens.
type WorkloadIdentityStatus struct {
	// The issuer of new tokens, once every replica signs for it.
	Issuer string `json:"issuer,omitempty"`

	// The `kid` of the key that signs them.
	KeyID string `json:"keyID,omitempty"`

	// The ConfigMap that holds the two discovery documents.
	ConfigMapName string `json:"configMapName,omitempty"`
}
