package protocol

// Rejoin makes a node that keeps its credentials on a volume join again. That happens once for each
// step of a CA rotation at which the node restarts.
type Rejoin struct {
	Step int32 `json:"step"`

	// StepFile, on the volume, holds the last Step that was carried out.
	StepFile string `json:"stepFile"`

	// Credentials are the files and directories to remove.
	Credentials []string `json:"credentials"`
}
