package etcd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A fake is a cluster of members, of which the one with the ID 1 is in this pod.
type fake struct {
	Local
	members []*pb.Member
	status  clientv3.StatusResponse
	alarms  []*pb.AlarmMember
	down    bool
	busy    int   // how often a learner is refused
	live    int64 // the bytes that no compaction frees
	calls   []string
}

func (f *fake) note(call string, id uint64) { f.calls = append(f.calls, fmt.Sprint(call, " ", id)) }

func (f *fake) ask(ctx context.Context, do func(context.Context, clientv3.Cluster) error) error {
	if f.down {
		return errors.New("refused")
	}
	return do(ctx, f)
}

func (f *fake) MemberList(context.Context, ...clientv3.OpOption) (*clientv3.MemberListResponse, error) {
	return &clientv3.MemberListResponse{Members: slices.Clone(f.members)}, nil
}

func (f *fake) MemberRemove(_ context.Context, id uint64) (*clientv3.MemberRemoveResponse, error) {
	f.note("remove", id)
	f.members = slices.DeleteFunc(f.members, func(m *pb.Member) bool { return m.ID == id })
	return nil, nil
}

func (f *fake) MemberAddAsLearner(_ context.Context, urls []string) (*clientv3.MemberAddResponse, error) {
	if f.busy--; f.busy >= 0 {
		return nil, errors.New("too many learners")
	}
	added := &pb.Member{ID: 1, PeerURLs: urls, IsLearner: true}
	f.members = append(f.members, added)
	return &clientv3.MemberAddResponse{Member: added, Members: f.members}, nil
}

func newMember(t *testing.T, name string, cluster *fake, files ...string) *Member {
	all := map[string]string{"tls/ca.crt": "ours", "shared/helper": ""}
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		all[name] = content
	}
	t.Chdir(ht.Dir(t, all))
	return &Member{Etcd: protocol.Etcd{Volume: "volume", PeerDomain: "peers"}, Name: name, TLSDir: "tls", StateDir: "state", SharedDir: "shared", Ask: cluster.ask}
}

func TestWhichMemberMayBootstrapTheCluster(t *testing.T) {
	const formed, bootstraps, waits = "state/etcdJoined", "ETCD_INITIAL_CLUSTER=etcd-0=https://etcd-0.peers:2380 ETCD_INITIAL_CLUSTER_STATE=new ETCD_INITIAL_CLUSTER_TOKEN=", "deadline"
	for name, c := range map[string]struct {
		member, file string
		ephemeral    bool
		within       time.Duration
		want         string
	}{
		"the first member":                  {"etcd-0", "volume/data/half-made", false, time.Second, bootstraps},
		"no other":                          {"etcd-1", "none", false, time.Hour, waits},
		"nor the tenth":                     {"etcd-10", formed, true, time.Hour, waits},
		"not once it has formed":            {"etcd-0", formed, false, time.Hour, waits},
		"on ephemeral volumes, not at once": {"etcd-0", formed, true, 10 * time.Second, waits},
		"but after a long silence":          {"etcd-0", formed, true, time.Minute, bootstraps},
	} {
		t.Run(name, func(t *testing.T) {
			member := newMember(t, c.member, &fake{down: true}, c.file)
			member.Ephemeral = c.ephemeral
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), c.within)
				defer cancel()
				env, err := member.Prepare(ctx)
				ht.Contains(t, fmt.Sprint(env, err), c.want)
				ht.Equal(t, ht.Exists("volume/data"), false)
			})
		})
	}
}

func TestAMemberThatLostItsDataReplacesItselfInItsTurn(t *testing.T) {
	cluster := &fake{busy: 100, members: []*pb.Member{
		{ID: 7, Name: "etcd-0", PeerURLs: []string{"https://etcd-0.peers:2380"}},
		{ID: 8, Name: "etcd-1", PeerURLs: []string{"https://etcd-1.peers:2380"}},
	}}
	member := newMember(t, "etcd-0", cluster)
	synctest.Test(t, func(t *testing.T) {
		env, err := member.Prepare(t.Context())
		ht.Must(t, err)
		ht.Equal(t, env, []string{"ETCD_INITIAL_CLUSTER=etcd-1=https://etcd-1.peers:2380,etcd-0=https://etcd-0.peers:2380", "ETCD_INITIAL_CLUSTER_STATE=existing"})
		ht.Equal(t, cluster.calls, []string{"remove 7"})
	})
}

func TestAMemberAsksToJoinOnlyWhenEtcdWillTakeIt(t *testing.T) {
	listed := func(name string, learner bool) *pb.Member {
		return &pb.Member{PeerURLs: []string{"https://" + name + ".peers:2380"}, IsLearner: learner}
	}
	first := listed("etcd-0", false)
	for name, c := range map[string]struct {
		members []*pb.Member
		want    bool
	}{
		"before the second has asked": {[]*pb.Member{first}, false},
		"while the second learns":     {[]*pb.Member{first, listed("etcd-1", true)}, false},
		"once the second votes":       {[]*pb.Member{first, listed("etcd-1", false)}, true},
		"after its own start failed":  {[]*pb.Member{first, listed("etcd-1", false), listed("etcd-2", true)}, true},
		"again, while another learns": {[]*pb.Member{first, listed("etcd-1", true), listed("etcd-2", false)}, false},
	} {
		third := &Member{Etcd: protocol.Etcd{PeerDomain: "peers"}, Name: "etcd-2"}
		if got := third.hasTurn(&clientv3.MemberListResponse{Members: c.members}); got != c.want {
			t.Errorf("%s, the third has its turn: %t", name, got)
		}
	}
}

func TestARestoredSnapshotIsAdoptedOnlyForItsKeysAndNeverOverData(t *testing.T) {
	for _, c := range []struct{ ca, live, want string }{
		{"ours", "none", "restored"},
		{"ours", "volume/data/member/wal/0=live", "live"},
		{"theirs", "none", ""},
		{"", "none", ""},
	} {
		member := newMember(t, "etcd-0", &fake{down: true}, "volume/restored/etcd-ca.crt="+c.ca, "volume/restored/member/wal/0=restored", c.live)
		env, err := member.Prepare(t.Context())
		ht.Must(t, err)
		ht.Equal(t, len(env) > 0, c.want == "")
		if c.want != "" {
			ht.Equal(t, ht.Read(t, "volume/data/member/wal/0"), c.want)
		}
	}
}
