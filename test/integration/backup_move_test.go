package integration

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/follower"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kinesidecar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A target is a datastore that a restore can fill.
type target struct {
	kind string

	// An external one has a dataSource, or an etcd's address and a prefix.
	dataSource, address, prefix string
}

// restore runs the Job's pod.
func (d target) restore(t *testing.T, s rig.Snapshots, store snapshot.Store) error {
	t.Helper()
	config := s.Restore
	config.Datastore, config.Volume, config.Namespace, config.Name, config.Keyspace = d.kind, t.TempDir(), "team", "demo", nil
	if d.address != "" {
		config.Keyspace = &protocol.Keyspace{URLs: []string{"http://" + d.address}, Prefix: d.prefix}
	}
	if d.dataSource != "" {
		socket := "unix://" + filepath.Join(config.WorkDir, "kine.sock")
		config.Keyspace = &protocol.Keyspace{URLs: []string{socket}}
		sidecar := &kinesidecar.Sidecar{Restore: config, DataSource: d.dataSource, Command: []string{rig.Program(t, "kine"), "--listen-address=" + socket, "--metrics-bind-address=0"}}
		defer inBackground(t, func(ctx context.Context) error { return sidecar.Serve(ctx, s.ClaimSocket()) })()
	}
	_, err := s.RestoreFrom(t.Context(), store)
	return err
}

// serve starts the server that a control plane would use after the last restore.
func (d target) serve(t *testing.T, s rig.Snapshots) *guestData {
	t.Helper()
	address, restored := d.address, filepath.Join(s.Restore.Volume, "restored")
	switch d.kind {
	case protocol.DatastoreEtcd:
		address = rig.Etcd(t, restored)
	case protocol.DatastoreSQLite:
		address = rig.Kine(t, restored)
	case protocol.DatastoreSQL:
		address = rig.KineOn(t, d.dataSource)
	}
	return newGuestData(t, address, d.prefix)
}

func inBackground(t *testing.T, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := run(ctx); err != nil {
			t.Error(err)
		}
	})
	return func() { cancel(); running.Wait() }
}

// guestData writes to a datastore, and knows what a backup of it must hold.
type guestData struct {
	*rig.Writer

	keyspace protocol.Keyspace
	want     map[string]string
}

func newGuestData(t *testing.T, address, prefix string) *guestData {
	return &guestData{Writer: rig.NewWriter(t, address), keyspace: protocol.Keyspace{URLs: []string{"http://" + address}, Prefix: prefix}, want: map[string]string{}}
}

func (g *guestData) stored(key string) string {
	return strings.Replace(key, keyspace.Registry, keyspace.PrefixOf(&g.keyspace), 1)
}

func (g *guestData) put(key, value string) { g.Set(g.stored(key), value); g.want[key] = value }
func (g *guestData) drop(key string)       { g.Remove(g.stored(key)); delete(g.want, key) }

// fill makes more objects than a page has, by number and by size.
func (g *guestData) fill() {
	g.put(keyspace.FirstObject, "k8s\x00\xff\xfe")
	for i := range 600 {
		g.put(fmt.Sprint("/registry/pods/default/", i), fmt.Sprint("pod ", i))
	}
	for i := range 6 {
		g.put(fmt.Sprint("/registry/secrets/default/Large-", i), strings.Repeat(rand.Text(), 20_000))
	}
}

// change also writes what a backup leaves out.
func (g *guestData) change(t *testing.T, round int) {
	g.put(fmt.Sprint("/registry/pods/default/", round), "changed")
	g.drop(fmt.Sprint("/registry/pods/default/", 100+round))
	g.drop(fmt.Sprint("/registry/pods/default/", 200+round))
	g.put(fmt.Sprint("/registry/pods/default/", 200+round), "made again")
	lease := fmt.Sprint("/registry/leases/default/", round)
	g.put(lease, "created")
	g.Set(g.stored(lease), "renewed")
	granted, err := g.Grant(t.Context(), 3600)
	rig.Must(t, err)
	g.Set(g.stored("/registry/events/default/e"), "would never expire", clientv3.WithLease(granted.ID))
	g.put(fmt.Sprint("/registry/configmaps/default/", round), "last")
}

// expect compares every key, and requires each revision to be above one that clients have seen.
func (g *guestData) expect(t *testing.T, want map[string]string, seen int64) {
	t.Helper()
	prefix := strings.TrimSuffix(g.stored(keyspace.Registry), "registry/")
	all, err := g.Get(t.Context(), prefix, clientv3.WithPrefix())
	rig.Must(t, err)
	for _, entry := range all.Kvs {
		key := strings.Replace(string(entry.Key), g.stored(keyspace.Registry), keyspace.Registry, 1)
		if key == "/registry/health" || key == keyspace.Registry+keyspace.OwnerMark {
			continue
		}
		if g.want[key] = string(entry.Value); g.want[key] != want[key] || entry.ModRevision <= seen {
			t.Errorf("%q is %.40q at revision %d; want %.40q after %d", key, entry.Value, entry.ModRevision, want[key], seen)
		}
	}
	ht.Equal(t, len(g.want), len(want))
}

// follow starts a follower, and waits until it has its base.
func (g *guestData) follow(t *testing.T, s rig.Snapshots, store snapshot.Store) (stop func()) {
	var following atomic.Bool
	s.Backup.Keyspace = &g.keyspace
	f := &follower.Follower{
		Backup: s.Backup, KeysDir: s.Source.KeysDir, StateDir: s.Source.StateDir, Store: store, MaxSpool: 1 << 30,
		Connect: func() (follower.Datastore, error) { return keyspace.Connect(g.keyspace, "") },
		Report:  func(report protocol.FollowerReport) { following.Store(report.Following) },
	}
	stop = inBackground(t, f.Run)
	within(t, "the follower has its base", following.Load)
	return stop
}

func within(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out before " + what)
		}
	}
}

// withRealCA gives the cluster a CA that an owner's mark can name, and returns its keys' folder.
func withRealCA(t *testing.T, s rig.Snapshots) string {
	generated, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	rig.Must(t, err)
	ht.Write(t, filepath.Join(s.Source.KeysDir, "ca.crt"), string(generated["ca.crt"]))
	return s.Source.KeysDir
}

func externalTargets(t *testing.T) []target {
	return []target{
		{kind: protocol.DatastoreExternalEtcd, address: rig.Etcd(t, t.TempDir()), prefix: "team_demo"},
		{kind: protocol.DatastoreSQL, dataSource: "postgres://postgres@" + rig.Postgres(t) + "/demo?sslmode=disable"},
		{kind: protocol.DatastoreSQL, dataSource: "mysql://root@tcp(" + rig.MariaDB(t) + ")/demo"},
		{kind: protocol.DatastoreSQL, dataSource: "nats://" + rig.NATS(t) + "?noEmbed&bucket=demo"},
	}
}

func (d target) String() string {
	scheme, _, _ := strings.Cut(d.dataSource, ":")
	return d.kind + scheme
}

func TestAClusterMovesThroughEveryDatastoreByItsContinuousBackup(t *testing.T) {
	t.Parallel()
	s := rig.NewSnapshots(t)
	withRealCA(t, s)
	from := newGuestData(t, rig.Kine(t, s.Backup.SQLiteVolume), "")
	from.fill()

	targets := append(externalTargets(t), target{kind: protocol.DatastoreEtcd}, target{kind: protocol.DatastoreSQLite}, target{kind: protocol.DatastoreSQLite})
	for round, to := range targets {
		t.Log("moving to", to)
		store := snapshot.Claim(t.TempDir())
		stop := from.follow(t, s, store)
		from.change(t, round)
		within(t, "the changes are stored", func() bool {
			found := sink{}
			_, err := snapshot.Read(t.Context(), store, s.Restore, found)
			return err == nil && maps.Equal(found, from.want)
		})
		stop()

		rig.Must(t, to.restore(t, s, store))
		next, seen := to.serve(t, s), from.Revision
		if to.kind == protocol.DatastoreExternalEtcd {
			seen = 0 // No client can raise its revision.
		}
		next.expect(t, from.want, seen)
		from = next
	}
}

type sink map[string]string

func (s sink) Put(key string, value []byte) error { s[key] = string(value); return nil }
func (s sink) Delete(key string) error            { delete(s, key); return nil }

func TestARestoreOverwritesOnlyItsOwnEarlierAttempt(t *testing.T) {
	t.Parallel()
	for _, to := range externalTargets(t) {
		t.Run(to.String(), func(t *testing.T) {
			s, store := rig.NewSnapshots(t), snapshot.Claim(t.TempDir())
			keysDir, from := withRealCA(t, s), newGuestData(t, rig.Kine(t, s.Backup.SQLiteVolume), "")
			from.put(keyspace.FirstObject, "")
			from.put(keyspace.FirstObject, "first")
			from.put("/registry/pods/a/only-in-the-first", "1")
			for hour := range 2 {
				_, err := s.Source.Take(t.Context(), store, s.Backup, snapshotTime.Add(time.Duration(hour)*time.Hour))
				rig.Must(t, err)
				rig.Must(t, to.restore(t, s, store))
				if hour == 0 {
					from.drop("/registry/pods/a/only-in-the-first")
				}
			}

			mayStart := func(keysDir string) bool {
				shared := t.TempDir()
				rig.Must(t, ownership.Identify(protocol.Ownership{Namespace: "team", Name: "demo"}, keysDir, ht.Dir(t, map[string]string{"ownerUID": "u", "ownerHost": "h"}), shared))
				claimant, err := ownership.ReadClaimant(shared)
				rig.Must(t, err)
				return (&ownership.Gate{Claimant: claimant, Open: func(ctx context.Context) (ownership.Store, error) {
					if to.dataSource != "" {
						return ownership.OpenKine(ctx, to.dataSource, sqlprobe.TLS{})
					}
					return ownership.OpenEtcd(ctx, []etcd.Endpoint{{URL: "http://" + to.address}}, to.prefix)
				}}).Check(t.Context(), time.Now()).MayStart
			}
			ht.Equal(t, []bool{mayStart(withRealCA(t, rig.NewSnapshots(t))), mayStart(keysDir)}, []bool{false, true})

			ht.Contains(t, fmt.Sprint(to.restore(t, s, store)), "holds the data of ManagedCluster team/demo, and a restore overwrites nothing")
			to.serve(t, s).expect(t, from.want, 0)
		})
	}
}

func TestWhatAnExternalDatastoreCannotTakeIsRefused(t *testing.T) {
	t.Parallel()
	address := rig.Etcd(t, t.TempDir())
	for prefix, c := range map[string]struct{ key, value, want string }{
		"behind":    {"/registry/minions/node", "node", "the cluster's machines would miss every change"},
		"encrypted": {"/registry/secrets/a/b", "k8s:enc:aesgcm:v1:key:", "ties it to the etcd prefix /registry/"},
		"taken":     {"/registry/pods/a/b", "pod", "the datastore is not empty"},
	} {
		s, store := rig.NewSnapshots(t), snapshot.Claim(t.TempDir())
		from, other := newGuestData(t, rig.Kine(t, s.Backup.SQLiteVolume), ""), newGuestData(t, address, prefix)
		from.put(keyspace.FirstObject, "first")
		for range 20 {
			from.put(c.key, c.value)
		}
		other.put("/registry/another-program", "its data")
		_, err := s.Source.Take(t.Context(), store, s.Backup, snapshotTime)
		rig.Must(t, err)
		ht.Contains(t, fmt.Sprint(target{kind: protocol.DatastoreExternalEtcd, address: address, prefix: prefix}.restore(t, s, store)), c.want)
		other.expect(t, maps.Clone(other.want), 0)
	}
}

// Formats 1 and 2 have etcd's own snapshot, or kine's files.
func TestSnapshotsOfTheDatastoresOwnFilesRestoreIntoEitherDatastore(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{protocol.DatastoreEtcd, protocol.DatastoreSQLite} {
		s, claim := rig.NewSnapshots(t), ht.Dir(t, map[string]string{"f1/.keep": ""})
		contents := ht.Dir(t, map[string]string{"keys/etcd-ca.crt": "ca", "state/datastore": kind, "sqlite/.keep": ""})
		address := rig.Kine(t, filepath.Join(contents, "sqlite"))
		if kind == protocol.DatastoreEtcd {
			address = rig.Etcd(t, t.TempDir())
		}
		from := newGuestData(t, address, "")
		from.fill()
		from.change(t, 0)
		from.put("/registry/leases/default/0", "a snapshot has the last renewal")
		from.put("/bootstrap/0123456789ab", "k3s keeps this outside the prefix")
		data := "sqlite"
		if kind == protocol.DatastoreEtcd {
			data = "etcd.db"
			rig.Output(t, rig.Program(t, "etcdctl"), "--endpoints="+address, "snapshot", "save", filepath.Join(contents, data))
		}
		rig.Output(t, "tar", "-czf", filepath.Join(claim, "f1/20261201T030000Z_demo.tar.gz"), "-C", contents, "keys", "state", data)

		for _, to := range []target{{kind: protocol.DatastoreEtcd}, {kind: protocol.DatastoreSQLite}} {
			rig.Must(t, to.restore(t, s, snapshot.Claim(claim)))
			restored := to.serve(t, s)
			restored.expect(t, from.want, from.Revision)
			// A client that remembers an old revision is told to list anew.
			answer := <-restored.Watch(t.Context(), keyspace.Registry, clientv3.WithPrefix(), clientv3.WithRev(from.Revision))
			ht.Contains(t, fmt.Sprint(answer.Err()), "compacted")
		}
	}
}

// Someone who finds that a restore was to the wrong moment makes another from the same backup.
func TestASecondRestoreOfABackupGoesOnAboveTheRevisionsOfTheFirst(t *testing.T) {
	t.Parallel()
	s, store, to := rig.NewSnapshots(t), snapshot.Claim(t.TempDir()), target{kind: protocol.DatastoreSQLite}
	from := newGuestData(t, rig.Kine(t, s.Backup.SQLiteVolume), "")
	from.put(keyspace.FirstObject, "first")
	_, err := s.Source.Take(t.Context(), store, s.Backup, snapshotTime)
	rig.Must(t, err)
	rig.Must(t, to.restore(t, s, store))
	first := to.serve(t, s)
	first.put("/registry/pods/a/b", "seen by a kubelet")
	rig.Must(t, to.restore(t, s, store))
	to.serve(t, s).expect(t, from.want, first.Revision)
}
