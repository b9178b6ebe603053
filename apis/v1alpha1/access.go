package v1alpha1

// Access says who can reach a cluster, and what is kept of their requests.
type Access struct{}

// AccessStatus says how far the rotations have got.
type AccessStatus struct{}

// PKI says where a cluster's keys come from.
type PKI struct {
	// A Secret of yours that holds the keys, in the format of `<name>-pki`. It is
	// never changed or deleted. Default: keys are generated, and are deleted
	// with the cluster.
	SecretName ObjectName `json:"secretName,omitempty"`
}
