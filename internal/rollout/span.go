package rollout

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/calendar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// Moment returns the time of a cluster's turn in the Input's rollout span.
func Moment(c *cluster.Cluster) time.Time {
	return c.Rollout.From.Add(time.Duration(c.Share() * float64(c.Rollout.Over)))
}

// inSpan reports whether the Input's rollout span restarts a cluster now. If the cluster's turn is
// still to come, later is its time. A span that has ended does nothing, because one that was left in
// the Input would otherwise restart the whole fleet at the next release.
func inSpan(c *cluster.Cluster, now time.Time) (due bool, later time.Time) {
	if c.Rollout.Over == 0 || c.Datastore.Volume.Ephemeral {
		return false, time.Time{}
	}
	from, until := Moment(c), c.Rollout.From.Add(c.Rollout.Over+calendar.TurnLength)
	if window := c.Maintenance.Window; window != nil {
		// A turn that is under way at the cluster's moment may have too little left of it.
		from = window.Turn(from.Add(calendar.TurnLength)).At
		until = from.Add(calendar.TurnLength)
	}
	if now.Before(from) {
		return false, from
	}
	return now.Before(until), time.Time{}
}
