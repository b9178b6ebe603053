// Package condition holds the reasons that the ManagedCluster's conditions give,
// and the Wait with which any stage says what is missing. It imports nothing of ours.
package condition

import (
	"fmt"
	"slices"
)

// The reasons that the function itself gives.
const (
	Available          = "Available"
	Starting           = "Starting"
	Updating           = "Updating"
	Draining           = "Draining"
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
	ManifestRefused    = "ManifestRefused"
	NodeNotReady       = "NodeNotReady"
	NodeUnreachable    = "NodeUnreachable"
	RestartNeeded      = "RestartNeeded"
	RouteNotAccepted   = "RouteNotAccepted"
)

// The reasons that name why pods do not run.
const (
	ImagePullFailed     = "ImagePullFailed"
	Unschedulable       = "Unschedulable"
	OutOfMemory         = "OutOfMemory"
	ContainerFailing    = "ContainerFailing"
	QuotaExceeded       = "QuotaExceeded"
	PodSecurityRefused  = "PodSecurityRefused"
	PodsRefused         = "PodsRefused"
	StorageClassMissing = "StorageClassMissing"
)

// The reasons that leave a cluster ready, since nothing that was asked for is lacking.
const (
	NoReadyNode    = "NoReadyNode"
	NoMatchingNode = "NoMatchingNode"
)

// The reasons of the condition BackedUp. They too leave a cluster ready: it works,
// and what waits for Ready should not stop over a bucket.
const (
	NoBackupYet   = "NoBackupYet"
	BackupFailed  = "BackupFailed"
	BackupOverdue = "BackupOverdue"
	BackupsOff    = "BackupsOff"
)

var leaveReady = []string{NoMatchingNode, NoReadyNode, NoBackupYet, BackupFailed, BackupOverdue, BackupsOff}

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

// BlocksReady reports whether the cluster is not ready while the Wait lasts.
func (w Wait) BlocksReady() bool {
	return w.Exists() && !slices.Contains(leaveReady, w.Reason)
}

// NamesCause reports whether the Wait says more than that something is under way.
func (w Wait) NamesCause() bool {
	return w.BlocksReady() && w.Reason != Starting && w.Reason != Updating
}

// Or returns whichever tells a tenant more, and w if they tell as much.
func (w Wait) Or(other Wait) Wait {
	if !w.Exists() || (other.BlocksReady() && !w.BlocksReady()) || (other.NamesCause() && !w.NamesCause()) {
		return other
	}
	return w
}
