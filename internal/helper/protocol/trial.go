package protocol

// A Trial runs the programs of a Server once, on a scratch datastore, to learn whether they start.
type Trial struct {
	// Checks run beside the Server's programs.
	Checks []Check `json:"checks,omitempty"`
}

// A Check shows a config to a program that cannot run in the trial's pod. The program's command
// line makes it exit once it has read the config.
type Check struct {
	// Name says in a verdict who has refused the config.
	Name      string `json:"name"`
	Container string `json:"container"`

	// Passed are parts of the errors that the program gives only after it has accepted its config.
	Passed []string `json:"passed"`
}

// A Verdict is the outcome of a Trial, as JSON under VerdictKey in the report ConfigMap.
type Verdict struct {
	// JobUID keeps the verdict of an earlier Job from being taken for a later one's.
	JobUID string `json:"jobUID"`

	// Refusal quotes the program that did not start. It is empty if all of them did.
	Refusal string `json:"refusal,omitempty"`
}

const (
	// VerdictKey cannot be the name of a pod, which are the ConfigMap's other keys.
	VerdictKey = "_trial"

	// EnvJobUID is set for `helper judge`.
	EnvJobUID = "JOB_UID"

	// ExitRefused is the exit code of `helper judge` for a Verdict with a Refusal. After any other
	// failure the Job tries again.
	ExitRefused = 3
)
