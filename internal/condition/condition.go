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
	WaitingForRestore  = "WaitingForRestore"
	KindRemoved        = "KindRemoved"
	NameTaken          = "NameTaken"
	KeysLost           = "KeysLost"
	ProviderMissing    = "ProviderMissing"
	DeliveryFailed     = "DeliveryFailed"
	MoveNotConfirmed   = "MoveNotConfirmed"
	BackupClaimMissing = "BackupClaimMissing"
	ManifestRefused    = "ManifestRefused"
	MachineNotReady    = "MachineNotReady"
	NodeNotReady       = "NodeNotReady"
	NodeUnreachable    = "NodeUnreachable"
	RestartNeeded      = "RestartNeeded"
	RouteNotAccepted   = "RouteNotAccepted"
)

// The reasons of the condition SpecAccepted.
const (
	InvalidSpec = "InvalidSpec"
	Trying      = "Trying"
	TrialFailed = "TrialFailed"
)

// The reasons of the condition ChartsReady.
const (
	ChartFailed    = "ChartFailed"
	WaitingForNode = "WaitingForNode"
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

// These reasons leave a cluster ready, since it has all that its spec asks for.
const (
	NoReadyNode     = "NoReadyNode"
	PodsUnreachable = "PodsUnreachable"
	NoMatchingNode  = "NoMatchingNode"
)

// The reasons of the condition BackedUp leave a cluster ready too. The cluster works, so a problem
// with a bucket should not block whatever waits for Ready.
const (
	NoBackupYet   = "NoBackupYet"
	BackupFailed  = "BackupFailed"
	BackupOverdue = "BackupOverdue"
	BackupBehind  = "BackupBehind"
	BackupsOff    = "BackupsOff"
)

// The reasons of the condition IdentityPublished, which leave a cluster ready as well.
const (
	IssuerInUse  = "IssuerInUse"
	UploadFailed = "UploadFailed"
	IdentityOff  = "IdentityOff"
)
