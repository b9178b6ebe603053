package v1alpha1

// Fixed holds the bounds that a running cluster sets on its spec. The XRD's rules, which hack/generate
// writes, refuse an edit that leaves them. A setting is absent while the function would accept any
// value for it, as when the platform enforces the setting and the tenant's value has no effect.
type Fixed struct {
	// The cluster's distribution.
	Distribution Distribution `json:"distribution,omitempty"`

	// The lowest minor version that `spec.version` may have, such as 34. A replica has
	// started on it.
	OldestMinor int32 `json:"oldestMinor,omitempty"`

	// The highest minor version that `spec.version` may have. It is one above the version
	// that every replica runs.
	NewestMinor int32 `json:"newestMinor,omitempty"`

	// The kind of datastore: Etcd, ExternalEtcd, SQLite or SQL.
	Datastore string `json:"datastore,omitempty"`

	// True if the spec must go on naming the datastore, because the default is of another
	// kind.
	DatastoreRequired bool `json:"datastoreRequired,omitempty"`

	// The lowest number of etcd members.
	EtcdMembers int32 `json:"etcdMembers,omitempty"`

	// The prefix in an external etcd, once the cluster has stored objects under it.
	// +kubebuilder:validation:MaxLength=320
	EtcdPrefix string `json:"etcdPrefix,omitempty"`

	// The highest number of control-plane replicas, if the datastore limits them.
	ControlPlaneReplicas int32 `json:"controlPlaneReplicas,omitempty"`

	// The address range of the guest's pods.
	PodCIDR string `json:"podCIDR,omitempty"`

	// The address range of the guest's Services.
	ServiceCIDR string `json:"serviceCIDR,omitempty"`

	// The guest's DNS domain.
	ClusterDomain string `json:"clusterDomain,omitempty"`

	// The network plugin.
	Plugin string `json:"plugin,omitempty"`

	// The class of the load balancer, while there is one. It is empty for the host's default
	// class.
	LoadBalancerClass *string `json:"loadBalancerClass,omitempty"`

	// The generation of the CAs, if they cannot be rotated.
	PKIGeneration *int32 `json:"pkiGeneration,omitempty"`

	// The encryption of Secrets, if it cannot change.
	Encryption *FixedEncryption `json:"encryption,omitempty"`

	// The volumes, by their field, such as `datastore.etcd.storage` or
	// `agents[default].storage`.
	Volumes map[string]FixedVolume `json:"volumes,omitempty"`
}

// FixedEncryption is the encryption of a cluster whose only pod must not restart.
type FixedEncryption struct {
	// Whether Secrets are encrypted.
	Enabled bool `json:"enabled"`

	// The generation of the key.
	Generation int32 `json:"generation"`
}

// A FixedVolume is what cannot change about a Storage.
type FixedVolume struct {
	// Whether the volume is an emptyDir.
	Ephemeral bool `json:"ephemeral"`

	// The StorageClass, once a claim is bound.
	ClassName string `json:"className,omitempty"`

	// The smallest size, once a claim is bound.
	// +kubebuilder:validation:MaxLength=64
	Size string `json:"size,omitempty"`
}
