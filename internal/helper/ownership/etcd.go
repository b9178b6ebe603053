package ownership

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

// etcdMarkKey is under the cluster's prefix, since its user may have rights nowhere else.
const etcdMarkKey = keyspace.OwnerMark

// An etcdStore is one prefix in an etcd. Every prefix here ends in a slash.
type etcdStore struct {
	client *clientv3.Client
	prefix string

	// whole is set if the cluster has the keys outside its prefix too.
	whole bool

	// Inspect sets these. found is the prefix that has a cluster, and unchanged are the comparisons
	// that must still hold when the mark is written.
	found     string
	unchanged []clientv3.Cmp
}

// k3sPrefix is where k3s keeps its own keys.
const k3sPrefix = "/bootstrap/"

// OpenEtcd connects to the endpoints that answer. The prefix is empty for a cluster that has the whole etcd.
func OpenEtcd(ctx context.Context, endpoints []etcd.Endpoint, prefix string) (Store, error) {
	var urls []string
	for _, endpoint := range endpoints {
		urls = append(urls, endpoint.URL)
	}
	for _, endpoint := range endpoints {
		if !endpoint.Listens(ctx) {
			continue
		}
		client, err := endpoint.Connect()
		if err != nil {
			return nil, err
		}
		client.SetEndpoints(urls...)
		return &etcdStore{client: client, prefix: asPrefix(cmp.Or(prefix, keyspace.Registry)), whole: prefix == ""}, nil
	}
	return nil, errUnreachable
}

// asPrefix cleans a prefix as the API server does.
func asPrefix(prefix string) string {
	return strings.TrimSuffix(path.Join("/", prefix), "/") + "/"
}

func (s *etcdStore) Close() { s.client.Close() }

func (s *etcdStore) Inspect(ctx context.Context) (Contents, error) {
	s.unchanged = nil
	contents, err := s.inspect(ctx, s.prefix)
	if err != nil || contents != (Contents{}) {
		return contents, err // a cluster that already has data here keeps running, even if prefixes nest
	}

	for outer := s.prefix; outer != "/"; {
		outer = asPrefix(outer + "..")
		contents, err := s.inspect(ctx, outer)
		if errors.Is(err, rpctypes.ErrPermissionDenied) {
			continue // the cluster's etcd user may read only its own prefix
		} else if err != nil || contents != (Contents{}) {
			contents.OtherPrefix = outer
			return contents, err
		}
	}

	inner, err := s.findInner(ctx)
	if err != nil || inner == "" {
		return Contents{}, err
	}
	contents, err = s.inspect(ctx, inner)
	if inner != s.prefix {
		contents.OtherPrefix = inner
	}
	return contents, err
}

func (s *etcdStore) inspect(ctx context.Context, prefix string) (Contents, error) {
	answer, err := s.client.Txn(ctx).Then(clientv3.OpGet(prefix+etcdMarkKey), clientv3.OpGet(prefix+keyFirstObject)).Commit()
	if err != nil {
		return Contents{}, err
	}
	contents := Contents{HasData: answer.Responses[1].GetResponseRange().Count > 0}
	var revision int64
	for _, mark := range answer.Responses[0].GetResponseRange().Kvs {
		contents.Mark, revision = string(mark.Value), mark.ModRevision
	}
	s.found = prefix
	s.unchanged = append(s.unchanged, clientv3.Compare(clientv3.ModRevision(prefix+etcdMarkKey), "=", revision))
	return contents, nil
}

// findInner returns the prefix of a cluster within this one's, or "".
func (s *etcdStore) findInner(ctx context.Context) (string, error) {
	end := clientv3.WithRange(clientv3.GetPrefixRangeEnd(s.prefix))
	for from := s.prefix; ; {
		page, err := s.client.Get(ctx, from, end, clientv3.WithKeysOnly(), clientv3.WithLimit(1000))
		if err != nil {
			return "", err
		}
		if from == s.prefix {
			s.unchanged = append(s.unchanged, clientv3.Compare(clientv3.CreateRevision(s.prefix).WithPrefix(), "<", page.Header.Revision+1))
		}
		for _, entry := range page.Kvs {
			for _, sign := range []string{etcdMarkKey, keyFirstObject} {
				if inner, ok := strings.CutSuffix(string(entry.Key), "/"+sign); ok {
					return inner + "/", nil
				}
			}
			from = string(entry.Key) + "\x00"
		}
		if !page.More {
			return "", nil
		}
	}
}

func (s *etcdStore) Object(ctx context.Context, key string) ([]byte, error) {
	answer, err := s.client.Get(ctx, s.found+key)
	if err != nil || len(answer.Kvs) == 0 {
		return nil, err
	}
	return answer.Kvs[0].Value, nil
}

func (s *etcdStore) Clear(ctx context.Context, _ int64) error {
	mark := s.prefix + etcdMarkKey
	deletions := []clientv3.Op{
		clientv3.OpDelete(s.prefix, clientv3.WithRange(mark)),
		clientv3.OpDelete(mark+"\x00", clientv3.WithRange(clientv3.GetPrefixRangeEnd(s.prefix))),
	}
	if s.whole {
		deletions = append(deletions, clientv3.OpDelete(k3sPrefix, clientv3.WithPrefix()))
	}
	_, err := s.client.Txn(ctx).Then(deletions...).Commit()
	return err
}

func (s *etcdStore) SetMark(ctx context.Context, mark string) error {
	answer, err := s.client.Txn(ctx).If(s.unchanged...).Then(clientv3.OpPut(s.prefix+etcdMarkKey, mark)).Commit()
	if err == nil && !answer.Succeeded {
		return errRace
	}
	return err
}
