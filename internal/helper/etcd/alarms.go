package etcd

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// handleAlarms makes room in a full etcd, and returns the problem that remains. Each member
// defragments its own file, and clears its own alarm.
func (u *Upkeep) handleAlarms(ctx context.Context, status *clientv3.StatusResponse) (*protocol.Problem, error) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	alarms, err := u.Local.AlarmList(ctx)
	if err != nil || len(alarms.Alarms) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(alarms.Alarms, func(a *pb.AlarmMember) bool { return a.Alarm != pb.AlarmType_NOSPACE }) {
		return problem(protocol.ReasonWritesFailing, "etcd has found that its data is corrupt, and takes no writes. Restore a snapshot into a new ManagedCluster"), nil
	}

	if !hasRoom(status) {
		if status, err = u.reclaim(ctx, status); err != nil {
			return nil, err
		}
	}
	switch {
	case hasRoom(status):
		u.attempts = 0
		return nil, u.disarm(ctx, status.Header.MemberId, alarms.Alarms)
	case !u.fits(status):
		return problem(protocol.ReasonDatastoreFull, "etcd is full and takes no writes, and the volume of member %s has no room to defragment it. Raise spec.datastore.etcd.storage.size", u.Member.Name), nil
	case u.attempts < maxAttempts:
		return problem(protocol.ReasonDatastoreFull, "etcd is full and takes no writes, and member %s is making room by dropping its history", u.Member.Name), nil
	}
	return problem(protocol.ReasonDatastoreFull, "etcd is full and takes no writes: its objects fill its quota of %d MiB. Delete objects in the guest, or %s. Writes then resume by themselves",
		quota(status)>>20, raiseQuota), nil
}

// maxAttempts is two, because another member's compaction may still be under way here during the first attempt to make room.
const maxAttempts = 2

// hasRoom requires a tenth of the quota to be free. With less, the alarm would soon return.
func hasRoom(status *clientv3.StatusResponse) bool { return status.DbSize < quota(status)/10*9 }

// reclaim compacts all history, which only makes watchers list again, then defragments and returns
// the new status. After two attempts at one revision it does nothing until a deletion changes the
// revision.
func (u *Upkeep) reclaim(ctx context.Context, status *clientv3.StatusResponse) (*clientv3.StatusResponse, error) {
	revision := status.Header.Revision
	if revision != u.reclaimed.revision {
		u.reclaimed.revision, u.reclaimed.times = revision, 0
	}
	if u.reclaimed.times >= maxAttempts || time.Since(u.defragmented) < 10*time.Second {
		return status, nil
	}
	if _, err := u.Local.Compact(ctx, revision, clientv3.WithCompactPhysical()); err != nil && !errors.Is(err, rpctypes.ErrCompacted) {
		return nil, err
	}
	status, err := u.statusOf(ctx, u.URL)
	if err != nil || !u.fits(status) {
		return status, err
	}
	if err := u.defragment(ctx); err != nil {
		return nil, err
	}
	u.reclaimed.times++
	u.attempts++
	return u.statusOf(ctx, u.URL)
}

// disarm clears this member's alarm once the other members have made room too, which they do when
// they see the alarm. It also clears the alarm of a member that has since been replaced.
func (u *Upkeep) disarm(ctx context.Context, own uint64, alarms []*pb.AlarmMember) error {
	list, err := u.Local.MemberList(ctx)
	if err != nil {
		return err
	}
	for _, member := range list.Members {
		if member.ID != own && len(member.ClientURLs) > 0 {
			if other, err := u.statusOf(ctx, member.ClientURLs[0]); err == nil && !hasRoom(other) {
				return nil
			}
		}
	}
	for _, alarm := range alarms {
		if alarm.MemberID != own && slices.ContainsFunc(list.Members, func(m *pb.Member) bool { return m.ID == alarm.MemberID }) {
			continue
		}
		if _, err := u.Local.AlarmDisarm(ctx, (*clientv3.AlarmMember)(alarm)); err != nil {
			return err
		}
		slog.Info("etcd has room again, and its alarm is cleared")
	}
	return nil
}
