package integration

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var snapshotTime = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

// A cutOff store cuts the connection, or cancels the backup, after some parts of each upload.
type cutOff struct {
	snapshot.Store
	cut func() error
}

func (c cutOff) Write(ctx context.Context, path string, _ func(io.Writer) error) error {
	return c.Store.Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 40<<20))
		return errors.Join(err, c.cut())
	})
}

func TestSnapshotsInARealS3Server(t *testing.T) {
	url, s := rig.S3(t, "team/a"), rig.NewSnapshots(t)
	store := rig.OpenBucket(t, url, rig.S3Secret)
	take := func(ctx context.Context, store snapshot.Store, hour int) error {
		_, err := s.Source.Take(ctx, store, s.Backup, snapshotTime.Add(time.Duration(hour)*time.Hour))
		return err
	}
	expectKept := func(t *testing.T, hours ...int) {
		t.Helper()
		var want []string
		for _, hour := range hours {
			want = append(want, fmt.Sprintf("20270105T%d0000Z_demo.tar.gz.age", 12+hour))
		}
		names, err := store.List(t.Context(), "f1")
		rig.Must(t, err)
		ht.Equal(t, names, want)
	}

	s.FillVolume(t, 100)
	rig.Must(t, take(t.Context(), store, 0))
	rig.Must(t, take(t.Context(), rig.OpenBucket(t, url+"&request_checksum_calculation=when_required", rig.S3Secret), 1))
	database := s.FillVolume(t, 20<<20) // several parts
	rig.Must(t, take(t.Context(), store, 2))
	expectKept(t, 1, 2)

	t.Run("an upload that is cut off neither counts nor prunes", func(t *testing.T) {
		ht.Contains(t, fmt.Sprint(take(t.Context(), cutOff{store, func() error { return errors.New("disk error") }}, 3)), "disk error")
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		ht.Contains(t, fmt.Sprint(take(ctx, cutOff{store, func() error { stop(); return nil }}, 4)), "context canceled")
		expectKept(t, 1, 2)
	})
	t.Run("the latest comes back whole", func(t *testing.T) {
		_, err := snapshot.Restore(t.Context(), store, s.Restore)
		rig.Must(t, err)
		ht.Equal(t, rig.Digest(t, filepath.Join(s.Restore.Volume, "restored")), database)
	})
	t.Run("a mistake is named", func(t *testing.T) {
		for want, store := range map[string]snapshot.Store{
			"SignatureDoesNotMatch": rig.OpenBucket(t, url, "wrong"),
			"NoSuchBucket":          rig.OpenBucket(t, strings.Replace(url, "backups", "other", 1), rig.S3Secret),
			"no such snapshot":      rig.OpenBucket(t, strings.Replace(url, "team/a", "team", 1), rig.S3Secret),
		} {
			_, err := snapshot.Restore(t.Context(), store, s.Restore)
			ht.Contains(t, fmt.Sprint(err), want)
		}
		missing := *s.Restore
		missing.Snapshot = "f1/20270105T120000Z_demo.tar.gz.age"
		_, err := snapshot.Restore(t.Context(), store, &missing)
		ht.Contains(t, fmt.Sprint(err), "no such snapshot")
	})
}

func etcdClient(t *testing.T, address string) *clientv3.Client {
	t.Helper()
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{address}, Logger: zap.NewNop()})
	rig.Must(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func TestWhatARealKineWroteGrowsUpIntoARealEtcd(t *testing.T) {
	s, claim, ctx := rig.NewSnapshots(t), snapshot.Claim(t.TempDir()), t.Context()
	kine := etcdClient(t, rig.Kine(t, s.Backup.SQLiteVolume))

	// kine takes only the transactions that an API server sends.
	revisions, last := map[string]int64{}, int64(0)
	change := func(key string, op clientv3.Op) {
		t.Helper()
		txn := kine.Txn(ctx).If(clientv3.Compare(clientv3.ModRevision(key), "=", revisions[key])).Then(op)
		if revisions[key] != 0 {
			txn = txn.Else(clientv3.OpGet(key))
		}
		done, err := txn.Commit()
		if rig.Must(t, err); !done.Succeeded {
			t.Fatalf("kine refuses the change to %s", key)
		}
		if revisions[key], last = done.Header.Revision, done.Header.Revision; op.IsDelete() {
			delete(revisions, key)
		}
	}
	put := func(key, value string, options ...clientv3.OpOption) {
		change(key, clientv3.OpPut(key, value, options...))
	}

	want := map[string]string{
		"/registry/secrets/default/binary":   "k8s\x00\xff\xfe",
		"/registry/configmaps/default/large": strings.Repeat("x", 1800<<10), // over etcd's usual limit
		"/bootstrap/0123456789ab":            "k3s keeps this outside the prefix",
	}
	for i := range 300 {
		want[fmt.Sprint("/registry/pods/default/", i)] = fmt.Sprint("pod ", i)
	}
	for key, value := range want {
		put(key, "earlier")
		put(key, value)
	}
	for _, key := range []string{"/registry/pods/default/1", "/registry/pods/default/2"} {
		change(key, clientv3.OpDelete(key))
	}
	delete(want, "/registry/pods/default/1")
	put("/registry/pods/default/2", want["/registry/pods/default/2"])
	lease, err := kine.Grant(ctx, 3600)
	rig.Must(t, err)
	put("/registry/masterleases/10.0.0.1", "would never expire", clientv3.WithLease(lease.ID))

	// kine goes on running, and its last writes are only in the log.
	_, err = s.Source.Take(ctx, claim, s.Backup, snapshotTime)
	rig.Must(t, err)
	put("/registry/pods/default/later", "")
	s.Restore.Datastore = "Etcd"
	_, err = snapshot.Restore(ctx, claim, s.Restore)
	rig.Must(t, err)

	etcd := etcdClient(t, rig.Etcd(t, filepath.Join(s.Restore.Volume, "restored")))
	all, err := etcd.Get(ctx, "\x00", clientv3.WithFromKey())
	rig.Must(t, err)
	for _, kv := range all.Kvs {
		if value, wanted := want[string(kv.Key)]; !wanted || value != string(kv.Value) || kv.ModRevision <= last {
			t.Errorf("%q is %.40q at revision %d; want %.40q (%t) after %d", kv.Key, kv.Value, kv.ModRevision, value, wanted, last)
		}
	}
	ht.Equal(t, len(all.Kvs), len(want))

	// A client that remembers kine's revision is told to list anew.
	answer := <-etcd.Watch(ctx, "/registry/", clientv3.WithPrefix(), clientv3.WithRev(last))
	ht.Contains(t, fmt.Sprint(answer.Err()), "compacted")
}
