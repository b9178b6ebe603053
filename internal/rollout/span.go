package rollout

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// lateness is how long after a span a cluster may still take its turn. Crossplane
// calls the function some time after it is asked to.
const lateness = 15 * time.Minute

// Moment is when a cluster's turn comes in the Input's span. It depends on the
// cluster's name alone, which spreads a fleet evenly with no coordination.
func Moment(c *cluster.Cluster) time.Time {
	sum := sha256.Sum256([]byte(c.Namespace + "/" + c.Name))
	share := float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
	return c.Rollout.From.Add(time.Duration(share * float64(c.Rollout.Over)))
}

// inSpan reports whether the Input's span moves a cluster now, and if its turn is
// still to come, when. A span that is over does nothing: left in the Input, it
// would restart the whole fleet at the next release.
func inSpan(c *cluster.Cluster, now time.Time) (due bool, later time.Time) {
	if c.Rollout.Over == 0 || c.Datastore.Volume.Ephemeral {
		return false, time.Time{}
	}
	if moment := Moment(c); now.Before(moment) {
		return false, moment
	}
	return now.Before(c.Rollout.From.Add(c.Rollout.Over + lateness)), time.Time{}
}
