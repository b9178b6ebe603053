package etcd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const mib = 1 << 20

func (f *fake) Status(_ context.Context, url string) (*clientv3.StatusResponse, error) {
	if url == "full" {
		return &clientv3.StatusResponse{DbSize: defaultQuota}, nil
	}
	if f.down {
		return nil, errors.New("refused")
	}
	status := (*clientv3.StatusResponse)(proto.CloneOf((*pb.StatusResponse)(&f.status)))
	for _, alarm := range f.alarms {
		status.Errors = append(status.Errors, alarm.String())
	}
	return status, nil
}

func (f *fake) MemberPromote(_ context.Context, id uint64) (*clientv3.MemberPromoteResponse, error) {
	f.note("promote", id)
	f.status.IsLearner = false
	return nil, nil
}

func (f *fake) Compact(_ context.Context, revision int64, _ ...clientv3.CompactOption) (*clientv3.CompactResponse, error) {
	f.note("compact", uint64(revision))
	f.status.DbSizeInUse = f.live
	return nil, nil
}

func (f *fake) Defragment(context.Context, string) (*clientv3.DefragmentResponse, error) {
	f.note("defragment in hour", uint64(time.Now().UTC().Hour()))
	f.status.DbSize = f.status.DbSizeInUse
	return nil, nil
}

func (f *fake) AlarmList(context.Context) (*clientv3.AlarmResponse, error) {
	return &clientv3.AlarmResponse{Alarms: slices.Clone(f.alarms)}, nil
}

func (f *fake) AlarmDisarm(_ context.Context, alarm *clientv3.AlarmMember) (*clientv3.AlarmResponse, error) {
	f.note("disarm", alarm.MemberID)
	f.alarms = slices.DeleteFunc(f.alarms, func(a *pb.AlarmMember) bool { return a.MemberID == alarm.MemberID })
	return nil, nil
}

// sized returns a cluster of two members with a quota of 100 MiB.
func sized(size, inUse, live int64, alarms ...*pb.AlarmMember) *fake {
	return &fake{
		members: []*pb.Member{{ID: 1}, {ID: 2}}, alarms: alarms, live: live * mib,
		status: clientv3.StatusResponse{Header: &pb.ResponseHeader{MemberId: 1, Revision: 50}, Leader: 1, DbSize: size * mib, DbSizeInUse: inUse * mib, DbSizeQuota: 100 * mib},
	}
}

func noSpace(member uint64) *pb.AlarmMember {
	return &pb.AlarmMember{MemberID: member, Alarm: pb.AlarmType_NOSPACE}
}

// keep looks after a member for a while, and returns its last report.
func keep(t *testing.T, upkeep *Upkeep, period time.Duration) string {
	var report protocol.Report
	upkeep.Update = func(change func(*protocol.Report)) { change(&report) }
	ctx, cancel := context.WithTimeout(t.Context(), period)
	defer cancel()
	loop.Run(ctx, upkeep.Step)
	return fmt.Sprint(report.Problems, report.Warnings)
}

func newUpkeep(t *testing.T, cluster *fake, free int64, files ...string) *Upkeep {
	return &Upkeep{Member: newMember(t, "etcd-2", cluster, files...), Local: cluster, FreeBytes: func() (int64, error) { return free * mib, nil }}
}

func TestUpkeep(t *testing.T) {
	const clean, compact, defragment = "[] []", "compact 50", "defragment in hour 0"
	learner := sized(1, 1, 1)
	learner.status.IsLearner = true
	beside := sized(10, 10, 10, noSpace(1))
	beside.members[1].ClientURLs = []string{"full"}
	for name, c := range map[string]struct {
		cluster *fake
		free    int64
		calls   []string
		report  string
	}{
		"a learner is promoted":          {learner, 500, []string{"promote 1"}, clean},
		"a tidy file is left alone":      {sized(50, 40, 40), 500, nil, clean},
		"a sparse one waits its hour":    {sized(50, 10, 10), 500, []string{"defragment in hour 2"}, clean},
		"but not near the quota":         {sized(85, 60, 60), 500, []string{defragment}, clean},
		"there is a warning before it":   {sized(85, 84, 84), 500, nil, "over 80% of its quota of 100 MiB"},
		"history makes room":             {sized(101, 101, 10, noSpace(1)), 500, []string{compact, defragment, "disarm 1"}, clean},
		"another's alarm is its own":     {sized(10, 10, 10, noSpace(2), noSpace(9)), 500, []string{"disarm 9"}, clean},
		"all members must have room":     {beside, 500, nil, clean},
		"objects that fill it are named": {sized(101, 101, 95, noSpace(1)), 500, []string{compact, defragment, compact, defragment}, "DatastoreFull etcd is full and takes no writes: its objects fill"},
		"so is a volume without room":    {sized(101, 101, 50, noSpace(1)), 20, []string{compact}, "storage.size"},
		"corruption is never disarmed":   {sized(10, 10, 10, noSpace(1), &pb.AlarmMember{MemberID: 1, Alarm: pb.AlarmType_CORRUPT}), 500, nil, "corrupt"},
	} {
		t.Run(name, func(t *testing.T) {
			upkeep := newUpkeep(t, c.cluster, c.free)
			synctest.Test(t, func(t *testing.T) {
				ht.Contains(t, keep(t, upkeep, 4*time.Hour), c.report)
				ht.Equal(t, slices.Compact(c.cluster.calls), c.calls)
			})
		})
	}
}

func TestDeletingObjectsCuresAFullEtcd(t *testing.T) {
	cluster := sized(101, 101, 95, noSpace(1))
	upkeep := newUpkeep(t, cluster, 500)
	synctest.Test(t, func(t *testing.T) {
		ht.Contains(t, keep(t, upkeep, time.Minute), protocol.ReasonDatastoreFull)
		cluster.live, cluster.status.Header.Revision = 10*mib, 60
		ht.Equal(t, keep(t, upkeep, time.Minute), "[] []")
		ht.Equal(t, len(cluster.alarms), 0)
	})
}

func TestObjectsAreBlamedOnlyOnceMakingRoomHasFailed(t *testing.T) {
	cluster := sized(101, 101, 10, noSpace(1))
	upkeep := newUpkeep(t, cluster, 500)
	synctest.Test(t, func(t *testing.T) {
		ht.Equal(t, keep(t, upkeep, time.Second), "[] []")
		// It is full again so soon that the next attempt has to wait.
		cluster.status.DbSize, cluster.status.Header.Revision, cluster.alarms = 101*mib, 60, []*pb.AlarmMember{noSpace(1)}
		ht.Contains(t, keep(t, upkeep, 5*time.Second), protocol.ReasonDatastoreFull, "is making room")
		ht.Equal(t, keep(t, upkeep, time.Minute), "[] []")
	})
}

func TestAMemberThatWaitsForTheOthersSaysSo(t *testing.T) {
	upkeep := newUpkeep(t, &fake{down: true}, 500, "state/etcdJoined")
	synctest.Test(t, func(t *testing.T) {
		go func() { _, _ = upkeep.Member.Prepare(t.Context()) }()
		ht.Contains(t, keep(t, upkeep, 5*time.Second), protocol.ReasonStarting)
		ht.Contains(t, keep(t, upkeep, time.Minute), protocol.ReasonWaitingForMembers, "etcd-2 has no data")
	})
}
