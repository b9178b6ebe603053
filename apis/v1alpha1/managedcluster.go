// Package v1alpha1 holds the ManagedCluster API. The XRD and the API reference
// are generated from these types.
//
// No field declares a schema default. The API server would write it into the spec, where
// the function would take it for the tenant's choice and ignore the Input's defaults.
//
// The rules for edits of a running cluster are in hack/generate/rules.go.
//
// +groupName=managedcluster.fn.crossplane.io
// +versionName=v1alpha1
// +kubebuilder:validation:Optional
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The group, version and kind under which the Configuration package publishes
// the API. The function reads any composite with the same spec.
const (
	Group   = "managedcluster.fn.crossplane.io"
	Version = "v1alpha1"
	Kind    = "ManagedCluster"
)

// The conditions that the function sets on a ManagedCluster.
const (
	// ConditionSpecAccepted is false while the cluster runs under an earlier spec.
	ConditionSpecAccepted = "SpecAccepted"

	ConditionDatastoreReady    = "DatastoreReady"
	ConditionControlPlaneReady = "ControlPlaneReady"
	ConditionAgentsReady       = "AgentsReady"
	ConditionAddonsReady       = "AddonsReady"
	ConditionManifestsApplied  = "ManifestsApplied"

	// Each of these is set once the cluster has had what it reports on.
	ConditionMachinesReady   = "MachinesReady"
	ConditionChartsReady     = "ChartsReady"
	ConditionCompanionsReady = "CompanionsReady"

	// ConditionNodesReachable is set once the guest has a node.
	ConditionNodesReachable = "NodesReachable"
)

// A Distribution is the Kubernetes distribution that a cluster runs.
// +kubebuilder:validation:Enum=k0s;k3s;kubernetes
type Distribution string

// The supported distributions.
const (
	DistributionK0s Distribution = "k0s"
	DistributionK3s Distribution = "k3s"

	// DistributionKubernetes is upstream Kubernetes.
	DistributionKubernetes Distribution = "kubernetes"
)

// A ManagedCluster is a Kubernetes cluster whose control plane runs as pods.
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=mcl
// +kubebuilder:printcolumn:name="ACTIVITY",type=string,JSONPath=".status.activity"
// +kubebuilder:printcolumn:name="DISTRIBUTION",type=string,JSONPath=".status.recorded.distribution"
// +kubebuilder:printcolumn:name="VERSION",type=string,JSONPath=".status.version"
// +kubebuilder:printcolumn:name="ENDPOINT",type=string,JSONPath=".status.endpoint"
type ManagedCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The desired state of the cluster.
	// +required
	Spec Spec `json:"spec"`

	// The observed state of the cluster.
	Status Status `json:"status,omitzero"`
}

// Spec is the desired state of a cluster.
// +kubebuilder:validation:XValidation:rule="!self.?datastore.?kine.?storage.hasValue() || self.?controlPlane.?replicas.orValue(1) == 1 || (has(self.datastore.kine.dataSource) && size(self.datastore.kine.dataSource) > 0) || has(self.datastore.kine.dataSourceSecretRef)",message="SQLite serves one control-plane replica; set controlPlane.replicas to 1, or use etcd or a kine data source"
// +kubebuilder:validation:XValidation:rule="!has(self.distribution) || !has(self.version) || ['k0s', 'k3s'].all(name, self.distribution == name || !self.version.contains(name))",message="version is a release of another distribution"
type Spec struct {
	// The Kubernetes distribution. It cannot change. A new cluster needs one, unless the
	// platform supplies it.
	Distribution Distribution `json:"distribution,omitempty"`

	// The release to run, such as 1.34.3, v1.34.3+k0s.0 or v1.34.3+k3s1. A minor version,
	// such as v1.34, follows the patches that the platform lists. An
	// upgrade moves one minor version at a time, and never back. A new cluster needs one,
	// unless the platform has a default. A running cluster without one keeps its version.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^v?1\.(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)([+-](k0s\.|k3s)[0-9]+)?)?$`
	Version string `json:"version,omitempty" example:"v1.34.3"`

	// When the cluster takes the restarts that you did not ask for.
	Maintenance Maintenance `json:"maintenance,omitzero"`

	// Stops all of the cluster's pods on the host. Its data, keys and address are kept.
	// If true, it wins over `hibernation`.
	Hibernate bool `json:"hibernate,omitempty"`

	// Puts the cluster to sleep and wakes it on a schedule.
	Hibernation Hibernation `json:"hibernation,omitzero"`

	// Set this to any new value, such as the current time, to restart every pod. The
	// pods also move to the function's current release. A cluster on an ephemeral volume
	// loses its data.
	// +kubebuilder:validation:MaxLength=64
	RestartedAt string `json:"restartedAt,omitempty" example:"2027-01-05T02:00:00Z"`

	// Makes the host refuse to delete this ManagedCluster, its namespace, its keys and
	// its PersistentVolumeClaims. It needs the admission policies in deploy/rbac.
	DeletionProtection bool `json:"deletionProtection,omitempty"`

	// Labels for every object and pod. They are never part of a selector.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations for every object and pod.
	Annotations map[string]string `json:"annotations,omitempty"`

	// Where the cluster's keys come from, and when they are rotated.
	PKI PKI `json:"pki,omitzero"`

	Access `json:",inline"`

	// Lets the guest's pods prove who they are to a cloud, with their ServiceAccount tokens.
	WorkloadIdentity *WorkloadIdentity `json:"workloadIdentity,omitempty"`

	// The API server and its controllers.
	ControlPlane ControlPlane `json:"controlPlane,omitzero"`

	// Where the cluster's objects are stored: etcd or kine. Default: etcd.
	Datastore Datastore `json:"datastore,omitzero"`

	// How the API server is reached.
	Endpoint Endpoint `json:"endpoint,omitzero"`

	// The guest's own network, and the cluster's isolation on the host.
	Network Network `json:"network,omitzero"`

	// Pools of nodes that run as privileged pods on the host. The Composition
	// must allow them.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=100
	Agents []AgentPool `json:"agents,omitempty"`

	// Pools of machines, which Cluster API creates, upgrades and replaces. The platform
	// must have defined their classes.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	MachinePools []MachinePool `json:"machinePools,omitempty"`

	// Publishes a token and a command with which machines outside the host can join as
	// nodes.
	Join *Join `json:"join,omitempty"`

	// Objects to apply in the guest. An object that you remove from this list is deleted
	// there, unless it holds data, as a Namespace, a claim, a volume or a CRD does. The
	// annotation managedcluster.fn.crossplane.io/prune overrides that.
	// +kubebuilder:validation:MaxItems=1000
	Manifests []Object `json:"manifests,omitempty"`

	// Secrets whose values are YAML manifests to apply in the guest, in the same way as
	// `manifests`.
	// +kubebuilder:validation:MaxItems=32
	ManifestsFrom []ManifestSource `json:"manifestsFrom,omitempty"`

	// Helm releases to install in the guest. They are merged with the platform's by name and
	// namespace. A release that you remove from this list is uninstalled, unless it holds data or
	// is the network plugin.
	// +listType=map
	// +listMapKey=name
	// +listMapKey=namespace
	// +kubebuilder:validation:MaxItems=32
	Charts []Chart `json:"charts,omitempty"`

	// The pod of the Job that installs the charts. By default it runs on the control plane's nodes.
	ChartInstaller Workload `json:"chartInstaller,omitzero"`

	// Optional add-ons. Each is on if it is listed, unless its `enabled` is false.
	Addons Addons `json:"addons,omitzero"`
}

// ControlPlane configures the API server and its controllers.
type ControlPlane struct {
	// The number of control-plane pods. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=9
	Replicas *int32 `json:"replicas,omitempty"`

	// The distribution's own config. For kubernetes, it has the keys apiServer,
	// controllerManager, scheduler, konnectivity and kine, each with extraArgs, and the
	// keys kubelet and kubeProxy with their configuration files. For k0s it is a
	// ClusterConfig, and for k3s the content of config.yaml. In those two the function
	// overrides the address, ports, storage and paths, and says so in status.warnings.
	Config Object `json:"config,omitempty"`

	// More arguments for `k0s controller`, `k3s server` or kube-apiserver.
	// +kubebuilder:validation:MaxItems=100
	Args []string `json:"args,omitempty"`

	Workload `json:",inline"`
}

// A ManifestSource names a Secret of manifests.
type ManifestSource struct {
	// The name of a Secret in the cluster's namespace. Each of its values holds one or
	// more YAML documents.
	// +required
	// +kubebuilder:validation:MinLength=1
	SecretName ObjectName `json:"secretName"`
}

// Status is the observed state of a cluster.
type Status struct {
	// The `metadata.generation` that this status describes. While it is lower than that,
	// the conditions are about an earlier spec.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// What the cluster is doing, in one word: Creating, Restoring, Running, Trying,
	// SpecRefused, Updating, Upgrading, Degraded, Hibernated or Waking.
	Activity Activity `json:"activity,omitempty"`

	// The URL of the API server.
	Endpoint string `json:"endpoint,omitempty"`

	// The version that every control-plane replica runs.
	Version string `json:"version,omitempty"`

	// The patch that a cluster with a minor version in `spec.version` takes next.
	NextVersion *NextVersion `json:"nextVersion,omitempty"`

	// What `spec.hibernation.schedule` does next.
	Hibernation *HibernationStatus `json:"hibernation,omitempty"`

	// The issuer and the key of the guest's tokens, with `spec.workloadIdentity`.
	WorkloadIdentity *WorkloadIdentityStatus `json:"workloadIdentity,omitempty"`

	// The Secret that holds the admin kubeconfig.
	KubeconfigSecretName string `json:"kubeconfigSecretName,omitempty"`

	// The Secret that holds the join token.
	JoinSecretName string `json:"joinSecretName,omitempty"`

	// When the first of the certificates issued for this cluster expires. They
	// are renewed with a third of their life left.
	CertificatesExpireAt string `json:"certificatesExpireAt,omitempty"`

	AccessStatus `json:",inline"`

	// When a snapshot last succeeded.
	LastBackupAt string `json:"lastBackupAt,omitempty"`

	// What became of the last `spec.datastore.snapshotRequest`.
	Snapshot *SnapshotStatus `json:"snapshot,omitempty"`

	// The snapshot that was taken when the cluster hibernated. It is absent while the cluster is awake.
	FinalSnapshot *FinalSnapshotStatus `json:"finalSnapshot,omitempty"`

	// The moments that `spec.datastore.restore.at` of a new cluster can name.
	Restorable *Restorable `json:"restorable,omitempty"`

	// The moment of the backup that this cluster was restored from.
	RestoredTo string `json:"restoredTo,omitempty"`

	// True while any pod has yet to move to the template that the function would now
	// give it, as after an upgrade of the function.
	RolloutPending bool `json:"rolloutPending"`

	// Present while the cluster is protected from deletion. It is On if the tenant can
	// lift the protection, and Enforced if only the platform team can. The admission
	// policies read this field.
	// +kubebuilder:validation:Enum=On;Enforced
	DeletionProtection string `json:"deletionProtection,omitempty"`

	// The URLs of Cortex, which resolve inside the host.
	Cortex *CortexStatus `json:"cortex,omitempty"`

	// Things that need attention but do not stop the cluster, such as settings that were
	// overridden and objects that were pruned from the guest.
	Warnings []string `json:"warnings,omitempty"`

	// The SHA-256 of the last good spec and Input, which a Secret holds. The function
	// trusts the Input in that Secret only if this matches.
	AcceptedDigest string `json:"acceptedDigest,omitempty"`

	// The settings that can no longer change, or only in one direction. The host's API
	// server refuses an edit that goes against them.
	Fixed Fixed `json:"fixed,omitzero"`

	// A copy of the ConfigMap `<name>-state`, which holds what the function remembers
	// between calls. If the ConfigMap is lost, it is rebuilt from this copy.
	Recorded map[string]string `json:"recorded,omitempty"`
}
