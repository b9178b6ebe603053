// Package condition holds the reasons that the ManagedCluster's conditions give,
// and the Wait with which any stage says what is missing. It imports nothing of ours.
package condition

import "fmt"

// The reasons that the function itself gives.
const (
	Available          = "Available"
	Starting           = "Starting"
	Updating           = "Updating"
	Hibernated         = "Hibernated"
	Restoring          = "Restoring"
	Waiting            = "Waiting"
	WaitingForAddress  = "WaitingForAddress"
	WaitingForSecret   = "WaitingForSecret"
	WaitingForKeys     = "WaitingForKeys"
	WaitingForDeletion = "WaitingForDeletion"
	NameTaken          = "NameTaken"
	KeysLost           = "KeysLost"
	DeliveryFailed     = "DeliveryFailed"
	MoveNotConfirmed   = "MoveNotConfirmed"
	BackupClaimMissing = "BackupClaimMissing"
	NoMatchingNode     = "NoMatchingNode"
)

// A Wait is something that a cluster lacks, as a condition's reason and message.
// The zero Wait means that nothing is lacking.
type Wait struct{ Reason, Message string }

// For returns a Wait, or the zero Wait if the message is empty.
func For(reason, message string) Wait {
	if message == "" {
		return Wait{}
	}
	return Wait{reason, message}
}

// Forf is For with a formatted message.
func Forf(reason, format string, args ...any) Wait { return Wait{reason, fmt.Sprintf(format, args...)} }

// Exists reports whether anything is lacking.
func (w Wait) Exists() bool { return w.Message != "" }

// BlocksReady reports whether the cluster is not ready while the Wait lasts. An
// add-on that has no node to run on lacks nothing.
func (w Wait) BlocksReady() bool { return w.Exists() && w.Reason != NoMatchingNode }
