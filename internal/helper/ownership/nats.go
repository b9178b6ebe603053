package ownership

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// The mark has a bucket of its own. kine decodes every key in its bucket, and does not start if the
// bucket was created with other settings than kine's.
const (
	natsMarkSuffix = "_managed_cluster_owner"
	natsMarkKey    = "mark"
)

// A natsStore is a key-value bucket that kine uses.
type natsStore struct {
	conn     *nats.Conn
	streams  jetstream.JetStream
	bucket   string
	replicas int

	// revision is that of the mark that Inspect found, or 0.
	revision uint64
}

func openNATS(source sqlprobe.NATS, files sqlprobe.TLS) (Store, error) {
	conn, err := source.Connect(files)
	if errors.Is(err, nats.ErrNoServers) {
		return nil, errUnreachable
	} else if err != nil {
		return nil, err
	}
	streams, err := jetstream.New(conn)
	if err != nil {
		conn.Close()
		return nil, err
	}
	replicas, _ := strconv.Atoi(source.Query.Get("replicas")) // 0 is the server's default, as it is kine's
	return &natsStore{conn: conn, streams: streams, bucket: cmp.Or(source.Query.Get("bucket"), "kine"), replicas: replicas}, nil
}

func (s *natsStore) Close() { s.conn.Close() }

// get returns the revision 0 if the bucket or the key is missing.
func (s *natsStore) get(ctx context.Context, bucket, key string) (value []byte, revision uint64, err error) {
	values, err := s.streams.KeyValue(ctx, bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	entry, err := values.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	return entry.Value(), entry.Revision(), nil
}

func (s *natsStore) Inspect(ctx context.Context) (Contents, error) {
	// An owner writes its mark before its data. Reading the data first ensures that marked data is
	// never seen without its mark.
	_, written, err := s.get(ctx, s.bucket, natsKey(keyFirstObject))
	if err != nil {
		return Contents{}, err
	}
	var mark []byte
	mark, s.revision, err = s.get(ctx, s.bucket+natsMarkSuffix, natsMarkKey)
	return Contents{Mark: string(mark), HasData: written > 0}, err
}

// Object undoes kine's encoding of a value: JSON, compressed with S2.
func (s *natsStore) Object(ctx context.Context, key string) ([]byte, error) {
	compressed, _, err := s.get(ctx, s.bucket, natsKey(key))
	if err != nil || len(compressed) == 0 {
		return nil, err
	}
	var entry struct {
		KV     struct{ Value []byte }
		Delete bool
	}
	if err := json.NewDecoder(s2.NewReader(bytes.NewReader(compressed))).Decode(&entry); err != nil || entry.Delete {
		return nil, err
	}
	return entry.KV.Value, nil
}

// Clear purges the bucket's stream up to a revision, which is a sequence number of that stream. The
// stream then goes on from there.
func (s *natsStore) Clear(ctx context.Context, revision int64) error {
	stream, err := s.streams.Stream(ctx, "KV_"+s.bucket)
	if err != nil {
		return err
	}
	if err := stream.Purge(ctx, jetstream.WithPurgeSequence(uint64(revision))); err != nil { //nolint:gosec // A revision is positive.
		return err
	}
	// kine starts only once it has read the message with the stream's last number.
	values, err := s.streams.KeyValue(ctx, s.bucket)
	if err != nil {
		return err
	}
	return values.Delete(ctx, natsKey("health"))
}

func (s *natsStore) SetMark(ctx context.Context, mark string) error {
	marks, err := s.streams.KeyValue(ctx, s.bucket+natsMarkSuffix)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		marks, err = s.streams.CreateKeyValue(ctx, jetstream.KeyValueConfig{
			Bucket: s.bucket + natsMarkSuffix, Description: "Names the ManagedCluster that owns the bucket " + s.bucket, Replicas: s.replicas,
		})
	}
	if err != nil {
		return err
	}
	if s.revision == 0 {
		_, err = marks.Create(ctx, natsMarkKey, []byte(mark))
	} else {
		_, err = marks.Update(ctx, natsMarkKey, []byte(mark), s.revision)
	}
	if errors.Is(err, jetstream.ErrKeyExists) {
		return errRace
	}
	return err
}

// natsKey encodes a key as kine does: each part of its path in base 58, with dots between.
func natsKey(key string) string {
	const (
		goDigits   = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUV"
		kineDigits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	)
	parts := strings.Split(strings.TrimPrefix(kinePrefix+key, "/"), "/")
	for i, part := range parts {
		parts[i] = strings.Map(func(digit rune) rune {
			return rune(kineDigits[strings.IndexRune(goDigits, digit)])
		}, new(big.Int).SetBytes([]byte(part)).Text(len(kineDigits)))
	}
	return strings.Join(parts, ".")
}
