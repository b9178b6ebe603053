package v1alpha1

// ConditionDeletionProtected is set once deletionProtection has been on, or the host has lacked
// an admission policy. It is true while deletionProtection is on and the host has them all.
const ConditionDeletionProtected = "DeletionProtected"

// ConditionKeysCreated is set once the cluster has keys. A ManagedCluster that has
// it, with any status, is never given new keys in place of lost ones.
const ConditionKeysCreated = "KeysCreated"

// The values of status.deletionProtection.
const (
	// ProtectionOn is lifted by the tenant's spec.
	ProtectionOn = "On"
	// ProtectionEnforced is lifted by the Composition's Input alone.
	ProtectionEnforced = "Enforced"
)

// ConditionKindsServed is false while a CRD is being removed that some of the cluster's objects need.
// It appears the first time that happens.
const ConditionKindsServed = "KindsServed"
