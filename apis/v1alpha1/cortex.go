package v1alpha1

// CortexMode says whether Cortex runs as one process or as many.
// +kubebuilder:validation:Enum=Monolithic;Microservices
type CortexMode string

// The ways to run Cortex.
const (
	// CortexMonolithic runs every component in one pod.
	CortexMonolithic CortexMode = "Monolithic"
	// CortexMicroservices gives each component pods of its own.
	CortexMicroservices CortexMode = "Microservices"
)

// Cortex configures Cortex. Its image, resources and podTemplate apply to every
// component, and a component's own settings override them.
type Cortex struct {
	Toggle `json:",inline"`

	// Monolithic runs Cortex in one pod. Microservices gives each component its own
	// pods, and requires `storage`. Default: Monolithic.
	Mode CortexMode `json:"mode,omitempty"`

	// The object store for the samples. Default: the pod's own volume, which works only
	// in Monolithic mode.
	Storage CortexStorage `json:"storage,omitzero"`

	// The ServiceAccount of Cortex's pods, for signing in to the object store with their
	// cloud identity.
	ServiceAccount CortexServiceAccount `json:"serviceAccount,omitzero"`

	// How long samples are kept, such as 36h, 30d or 1y. "0" keeps them for ever.
	// Default: 30d.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern=`^(0|([0-9]+y)?([0-9]+w)?([0-9]+d)?([0-9]+h)?)$`
	Retention string `json:"retention,omitempty" example:"30d"`

	// The content of Cortex's own config file. The function overrides the ports, paths,
	// rings and storage, and says so in status.warnings. A change restarts the pods.
	Config Object `json:"config,omitempty"`

	// Cortex's runtime config, such as limits per tenant. A change restarts
	// nothing.
	RuntimeConfig Object `json:"runtimeConfig,omitempty"`

	// Runs a Prometheus agent that sends the guest's metrics to Cortex. Default: true.
	Scrape *bool `json:"scrape,omitempty"`

	// The Prometheus agent's settings.
	Prometheus CortexPrometheus `json:"prometheus,omitzero"`

	// Settings per component.
	Components CortexComponents `json:"components,omitzero"`

	Workload `json:",inline"`
}

// CortexStorage is the object store for blocks, rules and alerts.
// +kubebuilder:validation:XValidation:rule="[has(self.s3), has(self.gcs), has(self.azure)].filter(set, set).size() <= 1",message="set one of s3, gcs and azure"
type CortexStorage struct {
	// Amazon S3, or a server with its API.
	S3 *CortexS3 `json:"s3,omitempty"`

	// Google Cloud Storage.
	GCS *CortexGCS `json:"gcs,omitempty"`

	// Azure Blob Storage.
	Azure *CortexAzure `json:"azure,omitempty"`
}

// A BucketName names a bucket, or an Azure container. `{namespace}` and `{name}` are
// replaced with the ManagedCluster's.
// +kubebuilder:validation:MaxLength=222
// +kubebuilder:validation:Pattern=`^([A-Za-z0-9{][-A-Za-z0-9._{}]+[A-Za-z0-9}])?$`
type BucketName = string

// CortexS3 is a bucket on S3.
type CortexS3 struct {
	// The bucket, which must exist and hold no other cluster's data.
	Bucket BucketName `json:"bucket,omitempty"`

	// The bucket's region. Either this or endpoint is required.
	// +kubebuilder:validation:MaxLength=63
	Region string `json:"region,omitempty"`

	// The server's host or host:port, with no scheme. Default: Amazon's for the
	// region.
	// +kubebuilder:validation:MaxLength=260
	// +kubebuilder:validation:XValidation:rule="!self.contains('/')",message="must be a host or host:port, with no scheme; for http, set insecure"
	Endpoint string `json:"endpoint,omitempty"`

	// Uses http in place of https.
	Insecure bool `json:"insecure,omitempty"`

	// A Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Default: the
	// pods' identity.
	SecretName ObjectName `json:"secretName,omitempty"`
}

// CortexGCS is a bucket on Google Cloud Storage.
type CortexGCS struct {
	// The bucket, which must exist and hold no other cluster's data.
	Bucket BucketName `json:"bucket,omitempty"`

	// A Secret with a service account's key as key.json. Default: the pods'
	// identity.
	SecretName ObjectName `json:"secretName,omitempty"`
}

// CortexAzure is a container on Azure Blob Storage.
type CortexAzure struct {
	// The storage account.
	// +kubebuilder:validation:Pattern=`^([a-z0-9]{3,24})?$`
	Account string `json:"account,omitempty"`

	// The container, which must hold no other cluster's data.
	Container BucketName `json:"container,omitempty"`

	// The part of the server's name after the storage account. Default:
	// blob.core.windows.net.
	// +kubebuilder:validation:MaxLength=260
	EndpointSuffix string `json:"endpointSuffix,omitempty"`

	// A Secret with AZURE_STORAGE_KEY. Default: the pods' identity.
	SecretName ObjectName `json:"secretName,omitempty"`
}

// CortexServiceAccount is the identity of Cortex's pods.
type CortexServiceAccount struct {
	// The name of your own ServiceAccount. Default: the function creates one.
	Name ObjectName `json:"name,omitempty"`

	// Annotations for the ServiceAccount that the function creates, such as
	// eks.amazonaws.com/role-arn.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// A NodeRoute is the way from the Prometheus agent to the guest's kubelets.
// +kubebuilder:validation:Enum=Direct;Proxy;None
type NodeRoute string

// The ways to reach kubelets.
const (
	// NodeRouteDirect connects to each node's own address.
	NodeRouteDirect NodeRoute = "Direct"
	// NodeRouteProxy goes through the API server's node proxy.
	NodeRouteProxy NodeRoute = "Proxy"
	// NodeRouteNone scrapes no kubelet.
	NodeRouteNone NodeRoute = "None"
)

// CortexPrometheus configures the Prometheus agent.
type CortexPrometheus struct {
	// The time between scrapes, from 1s to 2m. Default: 30s.
	Interval Duration `json:"interval,omitempty" example:"30s"`

	// How the agent reaches the kubelets. Direct connects to each node's address. Proxy
	// goes through the API server, and needs a permission that also allows running
	// commands in any pod. None scrapes no kubelet. Default: Direct.
	Nodes NodeRoute `json:"nodes,omitempty"`

	Workload `json:",inline"`
}

// CortexComponents holds the settings of each component. The components that the
// chosen mode does not run are ignored.
type CortexComponents struct {
	// The single pod of Monolithic mode.
	All CortexMonolith `json:"all,omitzero"`

	// Receives samples and passes them to the ingesters. Default: 2 replicas.
	Distributor CortexStateless `json:"distributor,omitzero"`

	// Holds recent samples. Default: 3 replicas.
	Ingester CortexStateful `json:"ingester,omitzero"`

	// Runs queries. Default: 2 replicas.
	Querier CortexStateless `json:"querier,omitzero"`

	// Receives queries and queues them for the queriers. Default: 2 replicas.
	QueryFrontend CortexStateless `json:"queryFrontend,omitzero"`

	// Reads blocks from the store. Default: 2 replicas.
	StoreGateway CortexStateful `json:"storeGateway,omitzero"`

	// Merges, indexes and expires blocks. Default: 1 replica.
	Compactor CortexStateful `json:"compactor,omitzero"`

	// Evaluates rules. It runs only if you list it, in either mode. Default: 2 replicas.
	Ruler *CortexOptional `json:"ruler,omitempty"`

	// Routes alerts. It runs only if you list it, in either mode. Default: 2 replicas.
	Alertmanager *CortexOptional `json:"alertmanager,omitempty"`
}

// CortexMonolith configures the pod that runs every component.
type CortexMonolith struct {
	// The pod's volume. Default: 10Gi of the default class.
	Storage *Storage `json:"storage,omitempty"`

	Workload `json:",inline"`
}

// CortexStateless configures a component that runs as a Deployment.
type CortexStateless struct {
	// The number of pods.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	Replicas *int32 `json:"replicas,omitempty"`

	Workload `json:",inline"`
}

// CortexStateful configures a component that runs as a StatefulSet.
type CortexStateful struct {
	CortexStateless `json:",inline"`

	// Each pod's volume. Default: 10Gi of the default class.
	Storage *Storage `json:"storage,omitempty"`
}

// CortexOptional configures the ruler or the alertmanager. In Monolithic mode
// only enabled and bucket apply.
type CortexOptional struct {
	Toggle `json:",inline"`

	// A separate bucket or container for this component, in the same object store.
	// Default: a folder in the bucket that holds the samples.
	Bucket BucketName `json:"bucket,omitempty"`

	CortexStateless `json:",inline"`
}

// CortexStatus holds the URLs of Cortex, which resolve inside the host.
type CortexStatus struct {
	// The base URL of the Prometheus query API.
	QueryURL string `json:"queryURL,omitempty"`

	// The URL that accepts Prometheus remote writes.
	RemoteWriteURL string `json:"remoteWriteURL,omitempty"`

	// The base URL of the ruler's API, if that is on.
	RulerURL string `json:"rulerURL,omitempty"`

	// The base URL of the alertmanager's API, if that is on.
	AlertmanagerURL string `json:"alertmanagerURL,omitempty"`
}
