package ownership

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
)

// A Verdict is the outcome of a check. The zero Verdict says that there is none yet.
type Verdict struct {
	MayStart bool `json:"mayStart"`

	// Reason and Message say why the server may not start. With MayStart, a Message is a warning.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

const verdictFile = "ownership.json"

// ReadVerdict returns the pod's last verdict.
func ReadVerdict(sharedDir string) Verdict {
	var verdict Verdict
	text, err := os.ReadFile(filepath.Join(sharedDir, verdictFile))
	if err != nil || json.Unmarshal(text, &verdict) != nil {
		return Verdict{}
	}
	return verdict
}

func (v Verdict) write(sharedDir string) {
	if err := writeJSON(filepath.Join(sharedDir, verdictFile), v); err != nil {
		slog.Warn("Cannot record who owns the datastore", "error", err)
	}
}
