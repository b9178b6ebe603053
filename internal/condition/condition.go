// Package condition holds the reasons that the ManagedCluster's conditions give,
// and the Blocker with which a component says what is missing.
package condition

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
	ProviderMissing    = "ProviderMissing"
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
