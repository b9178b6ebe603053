package etcd

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	defaultQuota = 2 << 30

	// silenceGrace keeps a member that misses one poll on a busy node from being reported as down.
	silenceGrace = 10 * time.Second

	raiseQuota = "set ETCD_QUOTA_BACKEND_BYTES higher on the container main in spec.datastore.etcd.podTemplate"
)

// A Local is the member in this pod, as *clientv3.Client reaches it.
type Local interface {
	clientv3.Maintenance
	clientv3.Cluster
	Compact(ctx context.Context, revision int64, options ...clientv3.CompactOption) (*clientv3.CompactResponse, error)
}

// An Upkeep maintains a running member: it promotes it, defragments it and clears its alarms.
type Upkeep struct {
	Member *Member
	Local  Local
	URL    string
	Update func(func(*protocol.Report))

	// FreeBytes returns the room that is left on the member's volume.
	FreeBytes func() (int64, error)

	lastAnswer   time.Time
	defragmented time.Time

	// reclaimed counts the attempts to make room at one revision.
	reclaimed struct{ revision, times int64 }

	// attempts counts those at any revision, since there was last room.
	attempts int
}

// Starting is the problem of a member that has yet to answer.
func (m *Member) Starting() protocol.Problem {
	return *problem(protocol.ReasonStarting, "etcd member %s is starting", m.Name)
}

// Step checks the member once, acts and reports. It returns the time until the next check.
func (u *Upkeep) Step(ctx context.Context) time.Duration {
	status, err := u.statusOf(ctx, u.URL)
	if err != nil {
		if time.Since(u.lastAnswer) > silenceGrace {
			u.report(u.silent(), nil)
		}
		return 250 * time.Millisecond
	}
	defer func() { u.lastAnswer = time.Now() }()

	if status.IsLearner {
		// etcd refuses the promotion until the learner has caught up.
		err := u.Member.Ask(ctx, func(ctx context.Context, others clientv3.Cluster) error {
			_, err := others.MemberPromote(ctx, status.Header.MemberId)
			return err
		})
		if err == nil {
			slog.Info("Promoted this member")
		}
		u.report(new(u.Member.Starting()), nil)
		return 500 * time.Millisecond
	}

	if len(status.Errors) > 0 && status.Leader != 0 {
		found, err := u.handleAlarms(ctx, status)
		if err != nil {
			slog.Warn("Cannot clear etcd's alarm", "error", err)
			return 2 * time.Second
		}
		u.report(found, nil)
		return 2 * time.Second
	}

	if u.defragmentDue(status, time.Now()) && u.fits(status) {
		if err := u.defragment(ctx); err != nil {
			slog.Warn("Cannot defragment", "error", err)
		}
		return time.Second
	}
	var warnings []string
	if status.DbSizeInUse > quota(status)/10*8 {
		warnings = []string{fmt.Sprintf("etcd has used over 80%% of its quota of %d MiB, and takes no writes once it is full. Delete objects in the guest, or %s", quota(status)>>20, raiseQuota)}
	}
	u.report(nil, warnings)
	return 5 * time.Second
}

func (u *Upkeep) statusOf(ctx context.Context, url string) (*clientv3.StatusResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return u.Local.Status(ctx, url)
}

func (u *Upkeep) silent() *protocol.Problem {
	if _, err := os.Stat(filepath.Join(u.Member.SharedDir, waitingFile)); err != nil {
		return new(u.Member.Starting())
	}
	return problem(protocol.ReasonWaitingForMembers, "etcd member %s has no data, and finds no quorum of other members to join. It will not start an empty etcd. "+
		"Bring the other members back; if their data is gone too, restore a snapshot into a new ManagedCluster", u.Member.Name)
}

func (u *Upkeep) report(found *protocol.Problem, warnings []string) {
	u.Update(func(r *protocol.Report) {
		r.Problems, r.Warnings = nil, warnings
		if found != nil {
			r.Problems = []protocol.Problem{*found}
		}
	})
}

// defragmentDue gives each member its own hour of the day, because a member serves nothing while it
// defragments. Near the quota that is too long to wait, so each member gets its own minute in every
// five.
func (u *Upkeep) defragmentDue(status *clientv3.StatusResponse, now time.Time) bool {
	now, free, since := now.UTC(), status.DbSize-status.DbSizeInUse, now.Sub(u.defragmented)
	if status.DbSize > quota(status)/10*8 && free > status.DbSize/10 {
		return now.Minute()%5 == u.Member.ordinal()%5 && since > time.Minute
	}
	return now.Hour() == u.Member.ordinal() && free > status.DbSize/3 && since > time.Hour
}

// fits reports whether the volume has room for the copy that defragmenting makes. If the free space
// cannot be read, it assumes so.
func (u *Upkeep) fits(status *clientv3.StatusResponse) bool {
	free, err := u.FreeBytes()
	return err != nil || free > status.DbSizeInUse+status.DbSizeInUse/10
}

func (u *Upkeep) defragment(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	slog.Info("Defragmenting")
	u.defragmented = time.Now()
	_, err := u.Local.Defragment(ctx, u.URL)
	return err
}

func quota(status *clientv3.StatusResponse) int64 {
	if status.DbSizeQuota > 0 {
		return status.DbSizeQuota
	}
	return defaultQuota
}
