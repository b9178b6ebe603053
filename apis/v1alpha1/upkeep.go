package v1alpha1

// Maintenance says when a cluster takes the restarts that its tenant did not ask for.
type Maintenance struct {
	// The period in which patches, renewals of certificates and the platform's changes
	// may restart pods. Default: a patch comes within a day, and the others when they are
	// due.
	Window *MaintenanceWindow `json:"window,omitempty"`

	// How long after a patch's `notBefore` this cluster waits before it takes the patch,
	// so that other clusters have it first. Default: 0s.
	PatchDelay Duration `json:"patchDelay,omitempty" example:"168h"`
}

// A MaintenanceWindow is a period of each week or of each day.
type MaintenanceWindow struct {
	// When the window opens: a day of the week and a time, or only a time for every day.
	// +kubebuilder:validation:MaxLength=32
	Start string `json:"start,omitempty" example:"Sat 02:00"`

	// How long the window stays open, from 1h to 24h. Default: 4h.
	Length Duration `json:"length,omitempty" example:"4h"`

	// The IANA name of the time zone of `start`. Default: UTC.
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty" example:"Europe/Berlin"`
}

// Hibernation puts a cluster to sleep and wakes it by the clock.
type Hibernation struct {
	// When the cluster sleeps and wakes. While it sleeps, its pods are stopped and its
	// machine pools have no machines.
	Schedule *SleepSchedule `json:"schedule,omitempty"`

	// A time with its zone, in RFC 3339 format. The schedule does not put the cluster to
	// sleep before it, and a cluster that is asleep wakes.
	// +kubebuilder:validation:MaxLength=64
	AwakeUntil string `json:"awakeUntil,omitempty" example:"2027-01-08T23:00:00Z"`
}

// A SleepSchedule is two cron expressions. The one that fired last decides.
type SleepSchedule struct {
	Toggle `json:",inline"`

	// When the cluster goes to sleep, as a cron expression of five fields.
	// +kubebuilder:validation:MaxLength=128
	Sleep string `json:"sleep,omitempty" example:"0 19 * * 1-5"`

	// When the cluster wakes, as a cron expression of five fields.
	// +kubebuilder:validation:MaxLength=128
	Wake string `json:"wake,omitempty" example:"0 7 * * 1-5"`

	// The IANA name of the time zone of both. Default: UTC.
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty" example:"Europe/Berlin"`
}

// NextVersion is a patch that a cluster has yet to take.
type NextVersion struct {
	// The release that the cluster moves to.
	Version string `json:"version"`

	// When the upgrade begins, unless it is skipped.
	At string `json:"at,omitempty"`

	// Why the cluster would be skipped now, or why its last turn failed.
	Skipped string `json:"skipped,omitempty"`
}

// HibernationStatus says what a sleep schedule does next. It has one of its fields.
type HibernationStatus struct {
	// When the cluster, which is awake, goes to sleep.
	SleepsAt string `json:"sleepsAt,omitempty"`

	// When the cluster, which is asleep, wakes.
	WakesAt string `json:"wakesAt,omitempty"`
}
