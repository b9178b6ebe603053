package v1alpha1

// An Activity says in one word what a cluster is doing. Crossplane gives every composite
// that is not ready the reason Creating, even one that has served for years.
type Activity string

// The activities.
const (
	ActivityCreating    Activity = "Creating"
	ActivityRestoring   Activity = "Restoring"
	ActivityRunning     Activity = "Running"
	ActivityTrying      Activity = "Trying"
	ActivitySpecRefused Activity = "SpecRefused"
	ActivityUpdating    Activity = "Updating"
	ActivityUpgrading   Activity = "Upgrading"
	ActivityDegraded    Activity = "Degraded"
	ActivityHibernated  Activity = "Hibernated"
	ActivityWaking      Activity = "Waking"
)
