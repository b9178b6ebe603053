// Package keyspace reads and writes a cluster's objects through etcd's API, which kine serves too.
//
// Callers see every object under Registry, whatever the API server's prefix is. That is what lets
// a backup of one datastore be restored into another.
package keyspace

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/status"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

const (
	// Registry is the API server's default prefix.
	Registry = "/registry/"

	// FirstObject is among the first objects that every API server creates.
	FirstObject = Registry + "namespaces/kube-system"

	// OwnerMark is the key, below the prefix, that names the owner of an external etcd's data.
	OwnerMark = "managed-cluster-owner"

	// Some Lease under pulse is renewed every few seconds while a control plane runs.
	pulse     = Registry + "leases/kube-system/"
	pulseKeys = 32
)

const (
	// shortTimeout is for a request about a few keys, and longTimeout for one that may carry much data.
	shortTimeout = 5 * time.Second
	longTimeout  = time.Minute
)

// ErrHistoryLost says that the datastore does not have the revision that was asked for.
var ErrHistoryLost = errors.New("the datastore no longer has the changes that the backup lacks")

// Kept reports whether a key belongs in a backup. Events and keys with a lease would never expire
// after a restore. The other keys that are left out describe the datastore and not the cluster.
func Kept(key string, lease int64) bool {
	return lease == 0 && strings.HasPrefix(key, "/") && key != Registry+"health" && key != Registry+OwnerMark &&
		!strings.HasPrefix(key, Registry+"events/") && !strings.HasPrefix(key, Registry+"masterleases/") && !strings.HasPrefix(key, Registry+"peerserverleases/")
}

// PrefixOf returns the prefix under which a Keyspace stores the objects.
func PrefixOf(config *protocol.Keyspace) string {
	if config == nil || config.Prefix == "" {
		return Registry
	}
	return strings.TrimSuffix(path.Join("/", config.Prefix), "/") + "/"
}

// A Client is a connection to a Keyspace. It uses the gRPC services directly, because etcd's own
// client would hide a broken watch by resuming it, and would queue its events without limit.
type Client struct {
	conn *clientv3.Client
	kv   pb.KVClient

	// The cluster has the keys from start up to end. Its objects are under prefix.
	start, end, prefix string
}

// Connect returns a client, which dials when it is used.
func Connect(config protocol.Keyspace, tlsDir string) (*Client, error) {
	conn, err := etcd.Endpoints(config.URLs, config.TLS, tlsDir)[0].Connect()
	if err != nil {
		return nil, err
	}
	conn.SetEndpoints(config.URLs...)
	c := &Client{conn: conn, kv: pb.NewKVClient(conn.ActiveConnection()), start: "/", prefix: PrefixOf(&config)}
	if config.Prefix != "" {
		c.start = c.prefix
	}
	c.end = clientv3.GetPrefixRangeEnd(c.start)
	return c, nil
}

func (c *Client) Close() error { return c.conn.Close() }

// stored returns the datastore's own key for one that a caller sees, and seen is the reverse.
func (c *Client) stored(key string) string { return replacePrefix(key, Registry, c.prefix) }
func (c *Client) seen(key []byte) string   { return replacePrefix(string(key), c.prefix, Registry) }

func replacePrefix(key, old, replacement string) string {
	if rest, found := strings.CutPrefix(key, old); found {
		return replacement + rest
	}
	return key
}

// A Head says how far a datastore has got.
type Head struct {
	// Revision is the datastore's latest. In an etcd that clusters share, it may be another's.
	Revision int64

	// Pulse is a recent revision of the cluster's own, which a watch that works will reach.
	Pulse int64
}

// Head asks the datastore how far it has got.
func (c *Client) Head(ctx context.Context) (Head, error) {
	leases := c.stored(pulse)
	answer, err := c.get(ctx, &pb.RangeRequest{Key: []byte(leases), RangeEnd: []byte(clientv3.GetPrefixRangeEnd(leases)), Limit: pulseKeys})
	if err != nil {
		return Head{}, err
	}
	head := Head{Revision: answer.GetHeader().GetRevision()}
	for _, entry := range answer.GetKvs() {
		head.Pulse = max(head.Pulse, entry.GetModRevision())
	}
	return head, nil
}

// AwaitHead is Head for a datastore that may still be starting.
func (c *Client) AwaitHead(ctx context.Context) (head Head, err error) {
	waiting, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	loop.Until(waiting, 50*time.Millisecond, func() bool {
		head, err = c.Head(ctx)
		return err == nil
	})
	return head, err
}

// Confirm returns ErrHistoryLost unless a key was written at a revision.
func (c *Client) Confirm(ctx context.Context, key string, revision int64) error {
	answer, err := c.get(ctx, &pb.RangeRequest{Key: []byte(c.stored(key)), Revision: revision})
	if err == nil && (len(answer.GetKvs()) == 0 || answer.GetKvs()[0].GetModRevision() != revision) {
		return ErrHistoryLost
	}
	return err
}

func (c *Client) get(ctx context.Context, request *pb.RangeRequest) (*pb.RangeResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, shortTimeout)
	defer cancel()
	answer, err := c.kv.Range(ctx, request)
	return answer, explain(err)
}

func explain(err error) error {
	switch known := rpctypes.Error(err); {
	case err == nil:
		return nil
	case errors.Is(known, rpctypes.ErrCompacted), errors.Is(known, rpctypes.ErrFutureRev):
		return ErrHistoryLost
	}
	return fmt.Errorf("a request to the datastore fails: %s", quote.Text(status.Convert(err).Message()))
}
