package cluster

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/calendar"
)

// Maintenance says when the cluster takes the restarts that its tenant did not ask for.
type Maintenance struct {
	// Window is nil if they may come at any time.
	Window *calendar.Window

	PatchDelay time.Duration
}

// Awaits returns when the cluster next has its turn in its window. It returns the zero time if it may
// restart now.
func (m Maintenance) Awaits(now time.Time) time.Time {
	if m.Window == nil {
		return time.Time{}
	}
	if turn := m.Window.Turn(now); !turn.Has(now) {
		return turn.At
	}
	return time.Time{}
}

// Share returns a number from 0 to 1 that places the cluster in a period. It is a hash of the cluster's
// namespace and name, which spreads a fleet evenly with no coordination.
func (c *Cluster) Share() float64 {
	sum := sha256.Sum256([]byte(c.Namespace + "/" + c.Name))
	return float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
}

// Sleep is what spec.hibernation.schedule says now. It is zero for a cluster without a schedule, and
// while spec.hibernate is set.
type Sleep struct {
	// Due is set while the cluster is to be asleep. Cluster.Hibernate follows once its machines have gone.
	Due bool

	// Changes is when Due next changes.
	Changes time.Time

	// WokeAt is when the last sleep ended.
	WokeAt time.Time

	// Unhealthy is set if the cluster had a fault when it went to sleep.
	Unhealthy bool
}

// HowToWake says what ends the cluster's hibernation.
func (c *Cluster) HowToWake() string {
	if c.Sleep.Due {
		return "the schedule wakes the cluster at " + c.Sleep.Changes.Format(time.RFC3339) + ", or set spec.hibernation.awakeUntil"
	}
	return "set spec.hibernate to false to wake the cluster"
}

// PatchWindow is the window in which the cluster takes patches. Without one of its own, that is the whole day.
func (c *Cluster) PatchWindow() calendar.Window {
	if c.Maintenance.Window != nil {
		return *c.Maintenance.Window
	}
	return calendar.Window{Length: calendar.LongestWindow, Zone: time.UTC, Share: c.Share()}
}
