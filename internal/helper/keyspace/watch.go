package keyspace

import (
	"context"
	"fmt"
	"strings"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A Change is one write to a key.
type Change struct {
	Revision int64
	Key      string
	Value    []byte
	Deleted  bool

	// Churn is set for a write that a backup can do without. An idle cluster makes no others.
	Churn bool
}

// Watch hands over every change after a revision, in order, until the watch breaks or ctx ends.
// The changes of one revision always come together.
func (c *Client) Watch(ctx context.Context, after int64, handle func([]Change)) error {
	// A member that has lost its leader would otherwise keep a silent watch open.
	ctx, cancel := context.WithCancel(clientv3.WithRequireLeader(ctx))
	defer cancel()
	stream, err := pb.NewWatchClient(c.conn.ActiveConnection()).Watch(ctx, grpc.MaxCallRecvMsgSize(maxMessage))
	if err != nil {
		return explain(err)
	}
	create := &pb.WatchCreateRequest{Key: []byte(c.start), RangeEnd: []byte(c.end), StartRevision: after + 1}
	if err := stream.Send(&pb.WatchRequest{RequestUnion: &pb.WatchRequest_CreateRequest{CreateRequest: create}}); err != nil {
		return explain(err)
	}
	for {
		answer, err := stream.Recv()
		switch {
		case err != nil:
			return explain(err)
		case answer.GetCompactRevision() != 0:
			return ErrHistoryLost
		case answer.GetCanceled():
			return fmt.Errorf("the datastore has ended the watch: %s", quote.Text(answer.GetCancelReason()))
		}
		var changes []Change
		for _, event := range answer.GetEvents() {
			if event.GetKv().GetModRevision() > after {
				changes = append(changes, c.change(event))
			}
		}
		if len(changes) > 0 {
			after = changes[len(changes)-1].Revision
			handle(changes)
		}
	}
}

func (c *Client) change(event *mvccpb.Event) Change {
	entry := event.GetKv()
	change := Change{Revision: entry.GetModRevision(), Key: c.seen(entry.GetKey()), Deleted: event.GetType() == mvccpb.DELETE}
	if !change.Deleted {
		change.Value = entry.GetValue()
	}
	// A Lease comes and goes like any object. Only its renewals are churn.
	renews := strings.HasPrefix(change.Key, Registry+"leases/") && !change.Deleted && entry.GetCreateRevision() != entry.GetModRevision()
	change.Churn = renews || !Kept(change.Key, entry.GetLease())
	return change
}
