package keyspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"golang.org/x/sync/errgroup"
)

// writers is how many keys are written at once, which hides the time that each commit takes.
const writers = 8

// Fill writes the objects that each visits into an empty Keyspace, and checks that all are there.
func (c *Client) Fill(ctx context.Context, each func(Visitor) error) error {
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	written := 0
	err := each(func(key string, value []byte) error {
		// A cluster with a prefix has no keys outside it. Those of a backup are not the API server's.
		if c.start != c.prefix || strings.HasPrefix(key, Registry) {
			written++
			group.Go(func() error { return c.create(writing, key, value) })
		}
		return writing.Err()
	})
	if err := cmp.Or(group.Wait(), err); err != nil {
		return err
	}
	found := 0
	if _, err := c.ListNow(ctx, func(string, []byte) error { found++; return nil }); err != nil {
		return err
	}
	if found != written {
		return fmt.Errorf("the backup has %d objects, and the datastore now has %d", written, found)
	}
	return nil
}

// create sends the transaction with which the API server creates an object, since kine takes few others.
func (c *Client) create(ctx context.Context, key string, value []byte) error {
	ctx, cancel := context.WithTimeout(ctx, longTimeout)
	defer cancel()
	stored := []byte(c.stored(key))
	answer, err := c.kv.Txn(ctx, &pb.TxnRequest{
		Compare: []*pb.Compare{{Key: stored, Target: pb.Compare_MOD, Result: pb.Compare_EQUAL, TargetUnion: &pb.Compare_ModRevision{}}},
		Success: []*pb.RequestOp{{Request: &pb.RequestOp_RequestPut{RequestPut: &pb.PutRequest{Key: stored, Value: value}}}},
	})
	if err != nil {
		return fmt.Errorf("cannot write %.200s: %w", key, explain(err))
	} else if !answer.GetSucceeded() {
		return fmt.Errorf("the datastore already has %.200s", key)
	}
	return nil
}

var errFound = errors.New("a key was found")

// IsEmpty reports whether the Keyspace has no key that belongs in a backup.
func (c *Client) IsEmpty(ctx context.Context) (bool, error) {
	_, err := c.ListNow(ctx, func(string, []byte) error { return errFound })
	if errors.Is(err, errFound) {
		return false, nil
	}
	return err == nil, err
}
