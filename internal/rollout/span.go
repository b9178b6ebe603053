package rollout

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// gracePeriod is how long after the end of the rollout span a cluster may still take its turn. It is
// needed because Crossplane calls the function somewhat later than the response's TTL asks.
const gracePeriod = 15 * time.Minute

// Moment returns the time of a cluster's turn in the Input's rollout span. It is derived from a hash
// of the cluster's namespace and name, which spreads a fleet evenly with no coordination.
func Moment(c *cluster.Cluster) time.Time {
	sum := sha256.Sum256([]byte(c.Namespace + "/" + c.Name))
	share := float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
	return c.Rollout.From.Add(time.Duration(share * float64(c.Rollout.Over)))
}

// inSpan reports whether the Input's rollout span restarts a cluster now. If the cluster's turn is
// still to come, later is its time. A span that has ended does nothing, because one that was left in
// the Input would otherwise restart the whole fleet at the next release.
func inSpan(c *cluster.Cluster, now time.Time) (due bool, later time.Time) {
	if c.Rollout.Over == 0 || c.Datastore.Volume.Ephemeral {
		return false, time.Time{}
	}
	if moment := Moment(c); now.Before(moment) {
		return false, moment
	}
	return now.Before(c.Rollout.From.Add(c.Rollout.Over + gracePeriod)), time.Time{}
}
