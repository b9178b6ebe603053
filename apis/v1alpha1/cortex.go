package v1alpha1

// Cortex configures Cortex.
type Cortex struct {
	Toggle `json:",inline"`
}

// CortexStatus says where Cortex answers, inside the host.
type CortexStatus struct {
	// The base URL of the Prometheus query API.
	QueryURL string `json:"queryURL,omitempty"`

	// The URL that accepts Prometheus remote writes.
	RemoteWriteURL string `json:"remoteWriteURL,omitempty"`
}
