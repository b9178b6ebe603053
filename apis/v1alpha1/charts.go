package v1alpha1

// A Chart is a Helm release in the guest.
// +kubebuilder:validation:XValidation:rule="!has(self.chart) || !has(self.secretName)",message="set either chart or secretName"
type Chart struct {
	// The name of the release.
	// +required
	// +kubebuilder:validation:MaxLength=53
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Name string `json:"name"`

	// The release's namespace in the guest. It is created if it is missing.
	// +required
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Namespace string `json:"namespace"`

	// The chart's address in an OCI registry, such as oci://registry.example.com/charts/web,
	// or its name in `repository`.
	// +kubebuilder:validation:MaxLength=512
	Chart string `json:"chart,omitempty"`

	// The URL of a chart repository that has an index.yaml, such as https://charts.example.com.
	// +kubebuilder:validation:MaxLength=512
	Repository string `json:"repository,omitempty"`

	// The exact version of `chart`, such as 1.19.5. A range is refused.
	// +kubebuilder:validation:MaxLength=128
	Version string `json:"version,omitempty" example:"1.19.5"`

	// A Secret for a private registry or repository, with the keys `username` and `password`,
	// or `ca.crt`, or all three. If a registry's token service is on another host, name that
	// host in the key `tokenHost`.
	RepositorySecretName ObjectName `json:"repositorySecretName,omitempty"`

	// Reaches an OCI registry over HTTP, and not HTTPS.
	PlainHTTP *bool `json:"plainHTTP,omitempty"`

	// A Secret whose key `chart.tgz` holds a packed chart, in place of `chart`.
	SecretName ObjectName `json:"secretName,omitempty"`

	// The chart's values, which win over those of `valuesFrom`. The placeholders {namespace},
	// {name}, {apiServerHost}, {apiServerPort}, {podCIDR} and {serviceCIDR} are replaced.
	Values Object `json:"values,omitempty"`

	// Secrets that hold values as YAML. A later one wins over an earlier one. A change of a
	// Secret upgrades the release.
	// +kubebuilder:validation:MaxItems=8
	ValuesFrom []ValuesSource `json:"valuesFrom,omitempty"`

	// How long each of the chart's hooks may run, up to 1h. Default: 5m.
	// +kubebuilder:validation:MaxLength=32
	HookTimeout string `json:"hookTimeout,omitempty" example:"10m"`

	// Lets the function manage a release of this name that someone else installed.
	TakeOver bool `json:"takeOver,omitempty"`

	// Uninstalls the release even if it holds data or is the network plugin. Its StatefulSets and
	// custom resources are deleted. Its Namespaces, claims, volumes and CRDs stay, unless
	// they have the annotation managedcluster.fn.crossplane.io/prune: "true".
	Uninstall bool `json:"uninstall,omitempty"`

	Toggle `json:",inline"`
}

// A ValuesSource names the key of a Secret that holds a chart's values.
type ValuesSource struct {
	// The name of a Secret in the cluster's namespace.
	// +required
	// +kubebuilder:validation:MinLength=1
	SecretName ObjectName `json:"secretName"`

	// The key of the Secret. Default: values.yaml.
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}
