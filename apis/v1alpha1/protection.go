package v1alpha1

// ConditionDeletionProtected is set once deletionProtection has been on. It is true
// while the host has the admission policies that enforce it.
const ConditionDeletionProtected = "DeletionProtected"

// The values of status.deletionProtection.
const (
	// ProtectionOn is lifted by the tenant's spec.
	ProtectionOn = "On"
	// ProtectionEnforced is lifted by the Composition's Input alone.
	ProtectionEnforced = "Enforced"
)
