package ownership

import (
	"log/slog"
	"path/filepath"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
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
	verdict, _ := jsonfile.Read[Verdict](filepath.Join(sharedDir, verdictFile)) // there is no file before the first check
	return verdict
}

func (v Verdict) write(sharedDir string) {
	if err := jsonfile.Write(filepath.Join(sharedDir, verdictFile), 0o644, v); err != nil {
		slog.Warn("Cannot record who owns the datastore", "error", err)
	}
}
