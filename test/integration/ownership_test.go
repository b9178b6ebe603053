package integration

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"

	names "github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A datastore is a database, a bucket or a prefix, which need not exist yet.
type datastore struct {
	open func(context.Context) (ownership.Store, error)

	// serve returns the address and the prefix with which an API server would use it.
	serve func(*testing.T) (address, prefix string)
}

func onKine(dataSource string) datastore {
	return datastore{
		open: func(ctx context.Context) (ownership.Store, error) {
			return ownership.OpenKine(ctx, dataSource, sqlprobe.TLS{})
		},
		serve: func(t *testing.T) (string, string) { return rig.KineOn(t, dataSource), "/registry" },
	}
}

func onPrefix(address, prefix string) datastore {
	return datastore{
		open: func(ctx context.Context) (ownership.Store, error) {
			return ownership.OpenEtcd(ctx, []etcd.Endpoint{{URL: "http://" + address}}, prefix)
		},
		serve: func(*testing.T) (string, string) { return address, filepath.Join("/", prefix) },
	}
}

// A claimant is a cluster that wants to use the datastore, as its pods see it.
type claimant struct {
	namespace, name, uid, host string
	ca, otherCA                []byte
	hasRun                     bool
	takeOver                   string
}

func newCA(t *testing.T) []byte {
	data, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	rig.Must(t, err)
	return data["ca.crt"]
}

func newClaimant(t *testing.T, name string) claimant {
	return claimant{namespace: "team-a", name: name, uid: "uid-of-" + name, host: "east", ca: newCA(t)}
}

func (c claimant) with(change func(*claimant)) claimant {
	change(&c)
	return c
}

func (c claimant) identity() *names.Cluster {
	return &names.Cluster{Name: c.name, Namespace: c.namespace}
}

// gate returns the check of ownership, with the files that the pod's init container would have.
func (c claimant) gate(t *testing.T, store datastore) *ownership.Gate {
	dir := t.TempDir()
	files := map[string][]byte{"ca.crt": c.ca, "other-ca.crt": c.otherCA, protocol.RecordOwnerUID: []byte(c.uid), protocol.RecordOwnerHost: []byte(c.host)}
	if c.hasRun {
		files[protocol.RecordStartedVersion] = []byte("v1.34.3")
	}
	for name, content := range files {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	rig.Must(t, ownership.Identify(protocol.Ownership{
		Namespace: c.namespace, Name: c.name, TakeOver: c.takeOver,
		StatefulSet: c.identity().ObjectName(names.ComponentControlPlane), Service: c.identity().ObjectName(names.RoleAPI),
	}, dir, dir, dir))
	identified, err := ownership.ReadClaimant(dir)
	rig.Must(t, err)
	return &ownership.Gate{Claimant: identified, Open: store.open}
}

// decide checks until there is a verdict, on a clock that skips the waits. meanwhile runs between checks.
func decide(ctx context.Context, gate *ownership.Gate, meanwhile ...func()) (verdict ownership.Verdict) {
	for now, deadline := time.Now(), time.Now().Add(time.Minute); verdict == (ownership.Verdict{}) && time.Now().Before(deadline); now = now.Add(10 * time.Second) {
		verdict = gate.Check(ctx, now)
		for _, do := range meanwhile {
			do()
		}
	}
	return verdict
}

func (c claimant) starts(t *testing.T, store datastore, meanwhile ...func()) {
	t.Helper()
	ht.Equal(t, decide(t.Context(), c.gate(t, store), meanwhile...), ownership.Verdict{MayStart: true})
}

// isRefused returns the value for takeOver that the message offers, if any.
func (c claimant) isRefused(t *testing.T, store datastore, words string, meanwhile ...func()) string {
	t.Helper()
	verdict := decide(t.Context(), c.gate(t, store), meanwhile...)
	ht.Contains(t, fmt.Sprint(verdict), "false "+protocol.ReasonDatastoreTaken, words)
	if value := regexp.MustCompile(`takeOver to "(\w+)"`).FindStringSubmatch(verdict.Message); value != nil {
		return value[1]
	}
	return ""
}

// run writes what the cluster's API server would, and returns a function that renews its leader's Lease.
func (c claimant) run(t *testing.T, store datastore) (renew func()) {
	address, prefix := store.serve(t)
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{address}, Logger: zap.NewNop()})
	rig.Must(t, err)
	t.Cleanup(func() { client.Close() })
	revisions := map[string]int64{}
	put := func(key string, object runtime.Object) {
		var value bytes.Buffer
		rig.Must(t, protobuf.NewSerializer(nil, nil).Encode(object, &value))
		key = filepath.Join(prefix, key)
		txn := client.Txn(t.Context()).If(clientv3.Compare(clientv3.ModRevision(key), "=", revisions[key])).Then(clientv3.OpPut(key, value.String()))
		if revisions[key] > 0 {
			txn = txn.Else(clientv3.OpGet(key))
		}
		answer, err := txn.Commit()
		rig.Must(t, err)
		ht.Equal(t, answer.Succeeded, true)
		revisions[key] = answer.Header.Revision
	}
	renew = func() {
		holder := c.identity().ObjectName(names.ComponentControlPlane) + "-0_5d0c8a5e-2b1f-4c57-9d43-0f6f5b1a7c11"
		put("leases/kube-system/kube-controller-manager", &coordinationv1.Lease{Spec: coordinationv1.LeaseSpec{HolderIdentity: &holder, RenewTime: new(metav1.NowMicro())}})
	}
	put("namespaces/kube-system", &corev1.Namespace{})
	// The first CA is one that a rotation has since retired.
	for _, ca := range [][]byte{newCA(t), c.ca} {
		put("configmaps/kube-system/kube-root-ca.crt", &corev1.ConfigMap{Data: map[string]string{"ca.crt": string(ca)}})
	}
	put("configmaps/kube-system/control-plane-endpoint", &corev1.ConfigMap{Data: map[string]string{"apiServerHost": c.identity().ServiceHost(names.RoleAPI)}})
	renew()
	return renew
}

func TestADatastoreHasOneOwner(t *testing.T) {
	for kind, server := range map[string]struct {
		start func(testing.TB) string
		named func(address, name string) datastore
	}{
		"PostgreSQL": {rig.Postgres, func(address, name string) datastore {
			return onKine("postgres://postgres@" + address + "/" + name + "?sslmode=disable")
		}},
		"MariaDB": {rig.MariaDB, func(address, name string) datastore { return onKine("mysql://root@tcp(" + address + ")/" + name) }},
		"NATS":    {rig.NATS, func(address, name string) datastore { return onKine("nats://" + address + "?noEmbed&bucket=" + name) }},
		"etcd":    {func(tb testing.TB) string { return rig.Etcd(tb, tb.TempDir()) }, onPrefix},
	} {
		t.Run(kind, func(t *testing.T) {
			address := server.start(t)
			t.Run("of clusters that start at once", func(t *testing.T) {
				expectOneWinner(t, func(int) datastore { return server.named(address, "race") })
			})
			t.Run("which its mark names", func(t *testing.T) { testMarkedData(t, server.named(address, "marked")) })
			t.Run("which an earlier release did not mark", func(t *testing.T) { testUnmarkedData(t, server.named(address, "unmarked")) })
			t.Run("which is created again", func(t *testing.T) {
				store, owner := server.named(address, "again"), newClaimant(t, "demo")
				owner.run(t, store)
				owner.with(func(c *claimant) { c.uid = "new" }).starts(t, store)
			})
			t.Run("until its keys are lost", func(t *testing.T) {
				store, heir := server.named(address, "lost"), newClaimant(t, "demo")
				newClaimant(t, "demo").run(t, store)
				heir.takeOver = heir.isRefused(t, store, "named demo")
				heir.starts(t, store)
			})
		})
	}
}

func expectOneWinner(t *testing.T, store func(i int) datastore) {
	verdicts := make([]ownership.Verdict, 6)
	var starting sync.WaitGroup
	start := make(chan struct{})
	for i := range verdicts {
		gate := newClaimant(t, fmt.Sprint("rival-", i)).gate(t, store(i))
		starting.Go(func() { <-start; verdicts[i] = decide(t.Context(), gate) })
	}
	close(start)
	starting.Wait()
	var winners []int
	for i, verdict := range verdicts {
		if verdict.MayStart {
			winners = append(winners, i)
		}
	}
	if len(winners) != 1 {
		t.Fatalf("want one cluster to start, got %+v", verdicts)
	}
	for i, verdict := range verdicts {
		if i != winners[0] {
			ht.Contains(t, verdict.Message, fmt.Sprint("ManagedCluster team-a/rival-", winners[0]))
		}
	}
}

func testMarkedData(t *testing.T, store datastore) {
	owner := newClaimant(t, "demo")
	owner.starts(t, store)
	renew := owner.run(t, store)
	owner.starts(t, store)

	const theirs = "the data of ManagedCluster team-a/demo"
	copied := owner.with(func(c *claimant) { c.uid, c.hasRun = "another", true })
	copied.with(func(c *claimant) { c.name = "copy" }).isRefused(t, store, theirs)
	copied.with(func(c *claimant) { c.namespace = "team-b" }).isRefused(t, store, theirs)
	copied.with(func(c *claimant) { c.host = "west" }).isRefused(t, store, theirs+" on another host")
	copied.with(func(c *claimant) { c.ca = newCA(t) }).isRefused(t, store, "an earlier ManagedCluster team-a/demo, which had other keys")

	// After a rotation, the present keys are those of a cluster that is created again.
	rotated := owner.with(func(c *claimant) { c.ca = newCA(t) })
	owner.with(func(c *claimant) { c.otherCA = rotated.ca }).starts(t, store)
	rotated.starts(t, store)
	copied.isRefused(t, store, "other keys")
	rotated.uid = "created again"
	rotated.starts(t, store)

	heir := newClaimant(t, "heir")
	heir.takeOver = heir.isRefused(t, store, theirs)
	newClaimant(t, "bystander").with(func(c *claimant) { c.takeOver = heir.takeOver }).isRefused(t, store, theirs)
	heir.isRefused(t, store, "still running", renew)
	heir.starts(t, store)

	// Once the first owner has taken the data back, the takeOver that is still in the second cluster's spec does nothing.
	rotated.takeOver = rotated.isRefused(t, store, "team-a/heir")
	rotated.starts(t, store)
	heir.isRefused(t, store, theirs)
}

func testUnmarkedData(t *testing.T, store datastore) {
	owner := newClaimant(t, "demo").with(func(c *claimant) { c.hasRun = true })
	renew := owner.run(t, store)

	const theirs = "another cluster, named demo, at demo-api.team-a.svc, whose CA's fingerprint"
	newClaimant(t, "stranger").isRefused(t, store, theirs)
	owner.with(func(c *claimant) { c.ca = newCA(t) }).isRefused(t, store, theirs)
	owner.with(func(c *claimant) { c.name = "copy" }).isRefused(t, store, theirs)
	owner.with(func(c *claimant) { c.namespace = "team-b" }).isRefused(t, store, theirs)
	owner.with(func(c *claimant) { c.host, c.hasRun = "west", false }).isRefused(t, store, "still running", renew)

	owner.starts(t, store, renew) // its other replicas run on
	newClaimant(t, "stranger").isRefused(t, store, "ManagedCluster team-a/demo")
}

func TestEtcdPrefixesDoNotNest(t *testing.T) {
	address := rig.Etcd(t, t.TempDir())
	newClaimant(t, "marked").starts(t, onPrefix(address, "teams/a"))
	old := newClaimant(t, "old").with(func(c *claimant) { c.hasRun = true })
	old.run(t, onPrefix(address, "old/a"))

	second := newClaimant(t, "second")
	for prefix, words := range map[string]string{
		"/teams//a/":      "the data of ManagedCluster team-a/marked",
		"teams/a/secrets": "overlaps /teams/a/, which holds the data of ManagedCluster team-a/marked",
		"teams":           "overlaps /teams/a/, which holds the data of ManagedCluster team-a/marked",
		"old/a/b/c":       "overlaps /old/a/, which holds the data of another cluster, named old",
		"old":             "overlaps /old/a/",
		"/":               "overlaps",
	} {
		second.isRefused(t, onPrefix(address, prefix), words)
	}
	second.starts(t, onPrefix(address, "teams/ab"))

	// Clusters that already run on nested prefixes keep running.
	nested := newClaimant(t, "nested").with(func(c *claimant) { c.hasRun = true })
	nested.run(t, onPrefix(address, "old/a/b"))
	nested.starts(t, onPrefix(address, "old/a/b"))
	old.starts(t, onPrefix(address, "old/a"))

	expectOneWinner(t, func(i int) datastore { return onPrefix(address, "race/a/b/c/d/e"[:4+2*i]) })
}

func TestPostgreSQLSchemasAndRights(t *testing.T) {
	address := rig.Postgres(t)
	as := func(user, options string) string {
		return "postgres://" + user + "@" + address + "/postgres?sslmode=disable" + options
	}
	newClaimant(t, "public").starts(t, onKine(as("postgres", "")))
	rig.Output(t, "psql", as("postgres", ""), "--command=CREATE SCHEMA mine; CREATE SCHEMA locked; CREATE USER reader; GRANT USAGE ON SCHEMA locked TO reader")
	newClaimant(t, "mine").starts(t, onKine(as("postgres", "&search_path=mine,public&default_query_exec_mode=exec")))

	// A user who cannot write the mark stops only a cluster that has never run.
	locked, c := onKine(as("reader", "&search_path=locked")), newClaimant(t, "demo")
	ht.Contains(t, fmt.Sprint(decide(t.Context(), c.gate(t, locked))), "false "+protocol.ReasonDatastoreUnchecked, "permission denied")
	c.hasRun = true
	ht.Contains(t, fmt.Sprint(decide(t.Context(), c.gate(t, locked))), "true", "cannot check", "permission denied")
}
