package keyspace

import (
	"context"
	"fmt"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// etcd limits a page only by its number of keys. So a page that has more than pageBytes is refused
// before it is received, and asked for again with fewer keys.
const (
	pageBytes = 2 << 20

	// Some releases of kine repeat the last key of a page, so a page of one key would never get on.
	minPageKeys = 2
	maxPageKeys = 512

	// maxMessage is well above the size of any two objects.
	maxMessage = 256 << 20
)

// A Visitor is given an object's key and its value as the API server stored it.
type Visitor func(key string, value []byte) error

// List visits every key that belongs in a backup, as it was at a revision.
func (c *Client) List(ctx context.Context, revision int64, visit Visitor) error {
	var last string
	var listed, total int64
	for from, limit, more := c.start, int64(maxPageKeys), true; more && listed <= total; {
		page, err := c.page(ctx, from, revision, limit)
		if status.Code(err) == codes.ResourceExhausted && limit > minPageKeys {
			limit = max(limit/4, minPageKeys)
			continue
		} else if err != nil {
			return explain(err)
		}

		size := 0
		for _, entry := range page.GetKvs() {
			if string(entry.GetKey()) == last {
				continue
			}
			last, listed, size = string(entry.GetKey()), listed+1, size+len(entry.GetValue())
			if key := c.seen(entry.GetKey()); Kept(key, entry.GetLease()) {
				if err := visit(key, entry.GetValue()); err != nil {
					return err
				}
			}
		}
		if from == c.start {
			total = page.GetCount()
		}
		if size < pageBytes/4 {
			limit = min(2*limit, maxPageKeys)
		}
		from, more = last+"\x00", page.GetMore()
	}
	if listed != total {
		return fmt.Errorf("the datastore counts %d keys at revision %d, and has listed %d", total, revision, listed)
	}
	return nil
}

func (c *Client) page(ctx context.Context, from string, revision, limit int64) (*pb.RangeResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, longTimeout)
	defer cancel()
	size := pageBytes
	if limit == minPageKeys {
		size = maxMessage
	}
	return c.kv.Range(ctx, &pb.RangeRequest{Key: []byte(from), RangeEnd: []byte(c.end), Revision: revision, Limit: limit}, grpc.MaxCallRecvMsgSize(size))
}

// ListNow is List at the latest revision, which it returns.
func (c *Client) ListNow(ctx context.Context, visit Visitor) (int64, error) {
	head, err := c.AwaitHead(ctx)
	if err != nil {
		return 0, err
	}
	return head.Revision, c.List(ctx, head.Revision, visit)
}
