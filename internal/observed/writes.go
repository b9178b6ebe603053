package observed

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// LastWrite returns the latest time, to the second, at which the API server recorded a change to
// any object of the request. It is zero if no object has managedFields.
func (h *Host) LastWrite() time.Time {
	at, _ := time.Parse(time.RFC3339, h.lastWrite)
	return at
}

func (h *Host) noteWrites(metadata tree.Map) {
	entries, _ := metadata["managedFields"].([]any)
	for _, entry := range entries {
		fields, _ := entry.(tree.Map)
		at, _ := fields["time"].(string)
		h.lastWrite = max(h.lastWrite, at)
	}
}
