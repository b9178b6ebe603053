package protocol

import "time"

// These are the paths of the Job that installs charts.
const (
	// ChartsProgram is in the function's image, beside Program.
	ChartsProgram = "/charts"

	// ChartsDir is the Job's own Secret, with ChartsFile. The config is in a Secret because values may be
	// large or confidential.
	ChartsDir  = "/etc/managed-cluster/charts"
	ChartsFile = "charts.json"

	// ChartsGuestDir has ca.crt, tls.crt and tls.key, for the guest's API server.
	ChartsGuestDir = "/etc/managed-cluster/guest"

	// ChartsSecretsDir has a folder for each of the user's Secrets.
	ChartsSecretsDir = "/etc/managed-cluster/secrets"

	// ChartsWorkDir is an emptyDir.
	ChartsWorkDir = "/tmp"
)

// AnnotationRetryCharts on a ManagedCluster starts a Job whenever its value changes.
const AnnotationRetryCharts = "managedcluster.fn.crossplane.io/retry-charts"

// The keys of a repository's Secret.
const (
	KeyUsername  = "username"
	KeyPassword  = "password"
	KeyCA        = "ca.crt"
	KeyTokenHost = "tokenHost"
)

// Charts is the config of one run of ChartsProgram.
type Charts struct {
	Version int `json:"version"`
	ChartsRun

	// Server is the URL of the guest's API server.
	Server string `json:"server"`

	// ReportTo names the ConfigMap that takes the ChartsProgress and the ChartsReport.
	ReportTo string `json:"reportTo"`

	// Lineage marks the releases that this ManagedCluster has listed. Only those are removed for being
	// unlisted, so a release that a snapshot brought back stays.
	Lineage string `json:"lineage"`

	// Retry changes when the user asks for another try of an upgrade that was given up.
	Retry string `json:"retry,omitempty"`

	Releases []Release `json:"releases"`
}

// A ChartsRun identifies one run.
type ChartsRun struct {
	// Plan is a hash of all that the run is to bring about. Attempt counts the runs with that Plan, from 1.
	Plan    string `json:"plan"`
	Attempt int    `json:"attempt"`
}

// A Release is a Helm release as it should be. Its JSON goes into the Plan, so a new field must be
// omitted for the releases that exist, or every cluster would start a Job.
type Release struct {
	ReleaseName

	// Chart is an oci:// address, or a name in Repository. If it is empty, Packed is the chart.
	Chart      string      `json:"chart,omitempty"`
	Repository string      `json:"repository,omitempty"`
	Version    string      `json:"version,omitempty"`
	PlainHTTP  bool        `json:"plainHTTP,omitempty"`
	Packed     *SecretFile `json:"packed,omitempty"`

	// Access has the keys of the repository's Secret.
	Access []SecretFile `json:"access,omitempty"`

	// Values are merged in order, the last on top.
	Values []Values `json:"values,omitempty"`

	// HookTimeout is zero for DefaultHookTimeout.
	HookTimeout time.Duration `json:"hookTimeout,omitempty"`

	TakeOver  bool `json:"takeOver,omitempty"`
	Uninstall bool `json:"uninstall,omitempty"`

	// Skip leaves the release as it is, because one of its Secrets is missing.
	Skip bool `json:"skip,omitempty"`
}

// DefaultHookTimeout is Helm's own default.
const DefaultHookTimeout = 5 * time.Minute

// A ReleaseName identifies a release in the guest.
type ReleaseName struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (n ReleaseName) String() string { return n.Namespace + "/" + n.Name }

// Values are either JSON from the spec, or YAML in a Secret.
type Values struct {
	JSON string      `json:"json,omitempty"`
	From *SecretFile `json:"from,omitempty"`
}

// A SecretFile is a key of one of the user's Secrets.
type SecretFile struct {
	Secret string `json:"secret"`
	Key    string `json:"key"`

	// SHA256 keeps a run from using other content than its Plan stands for.
	SHA256 string `json:"sha256"`
}

// The keys of the ConfigMap in which a run reports.
const (
	KeyChartsProgress = "progress"
	KeyChartsReport   = "report"
)

// ChartsProgress is written before a run changes anything, so it shows that an earlier report is out of date.
type ChartsProgress struct {
	ChartsRun

	// Doing is set when the run begins something that may take long.
	Doing string `json:"doing,omitempty"`
}

// A ChartsReport is written at the end of a run.
type ChartsReport struct {
	ChartsRun

	FinishedAt time.Time `json:"finishedAt"`

	// Problems has the releases that are not as they should be.
	Problems []ReleaseProblem `json:"problems,omitempty"`

	// Warnings say what has been left in the guest, and why.
	Warnings []string `json:"warnings,omitempty"`
}

// A ReleaseProblem says why a release is not as it should be.
type ReleaseProblem struct {
	Release ReleaseName `json:"release"`
	Message string      `json:"message"`

	// Final is set if another run with the same Plan would not help.
	Final bool `json:"final,omitempty"`

	// Needs is set if the release only waits for a node.
	Needs NodeNeed `json:"needs,omitempty"`
}

// A NodeNeed says what a chart's hook needs in order to run.
type NodeNeed string

// The NodeNeeds.
const (
	NeedsNode      NodeNeed = "Node"
	NeedsReadyNode NodeNeed = "ReadyNode"
)

// MetBy reports whether a guest with some Nodes has what is needed.
func (n NodeNeed) MetBy(nodes Nodes) bool {
	return n == "" || nodes.Ready > 0 || (n == NeedsNode && nodes.Total > 0)
}
