package scenario

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestEveryDistributionChecksWhoOwnsAnOutsideDatastore(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ distribution, datastore, container, prefix string }{
		{"kubernetes", onPostgres, "kine", ""},
		{"k0s", onPostgres, "main", ""},
		{"k3s", onPostgres, "main", ""},
		{"kubernetes", onOtherEtcd, "main", "team-a_demo"},
		{"k0s", onOtherEtcd, "main", "team-a_demo"},
		{"k3s", onOtherEtcd, "main", "/registry"},
	} {
		s := newScenario(t, "distribution: "+test.distribution, test.datastore)
		s.host.Put(simhost.Object{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": "kube-system"}})
		s.host.Put(simhost.Secret("etcd-tls", map[string]string{"ca.crt": "x", "tls.crt": "x", "tls.key": "x"}))
		servers := s.becomesReady().get(serversKey)
		wantSame(t, "the helper's config", &protocol.Ownership{
			Namespace: "team-a", Name: "demo", StatefulSet: servers.Name(), Service: "demo-api", Container: test.container, EtcdPrefix: test.prefix,
		}, s.helperConfig(serversKey).Server.Ownership)

		checker := servers.Map("spec.template.spec.containers", test.container)
		wantSame(t, "the container's program", protocol.InstalledRunner, checker.Text("command.0"))
		wantSame(t, "whether it has the data source", test.prefix == "", checker.Get("env", protocol.EnvDataSource) != nil)

		record := s.get(stateKey)
		wantSame(t, "the UID", servers.Text("metadata.ownerReferences.0.uid"), record.Text("data", protocol.RecordOwnerUID))
		wantSame(t, "the host", s.host.Get("Namespace", "kube-system").Text("metadata.uid"), record.Text("data", protocol.RecordOwnerHost))
		wantIn(t, "the version that started", record.Text("data", protocol.RecordStartedVersion), "v1.")
	}
}

func TestTakeOverReachesAPodThatWasRefused(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onPostgres)
	s.settle()
	s.host.Down[s.podNames(serversKey, 0)[0]] = true
	s.host.Report = func(_ string, report *protocol.Report) {
		report.Problems = []protocol.Problem{{Part: protocol.PartDatastore, Reason: protocol.ReasonDatastoreTaken, Message: "the datastore holds the data of ManagedCluster team-b/shop"}}
	}
	s.settle()
	s.awaits(datastoreReady, protocol.ReasonDatastoreTaken, "team-b/shop")

	started := s.edit(`datastore: {takeOver: 3f9a1c07}`).settle().started
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), started)
	wantSame(t, "the value in the helper's config", "3f9a1c07", s.helperConfig(serversKey).Server.Ownership.TakeOver)
}

func TestTakeOverIsRefusedForADatastoreOfOurOwn(t *testing.T) {
	t.Parallel()
	newScenario(t, `datastore: {takeOver: 3f9a1c07}`).isRefused("spec.datastore.takeOver", "an SQL server, NATS or an external etcd")
}

func TestAClusterThatNeverStartedCanBeCreatedAgainWithAnotherEtcdPrefix(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {etcd: {external: {endpoints: ["http://a:2379"], prefix: taken}}}`)
	s.host.Down[(&cluster.Cluster{Name: s.Name}).ObjectName(cluster.ComponentControlPlane)+"-0"] = true
	s.settle()
	s.CascadeDelete()
	clear(s.host.Down)
	s = onHost(t, s.host, `datastore: {etcd: {external: {endpoints: ["http://a:2379"], prefix: free}}}`)
	wantSame(t, "the prefix", "free", s.becomesReady().helperConfig(serversKey).Server.Ownership.EtcdPrefix)
	s.edit(`datastore: {etcd: {external: {prefix: another}}}`).isRefused("spec.datastore.etcd.external.prefix", "cannot change")
}

func TestAClusterThatIsCreatedAgainWithoutEncryptionStaysEncrypted(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, onPostgres, rotateKey)
	old.CascadeDelete()
	s := onHost(t, old.host, onPostgres)
	wantSame(t, "the stages", nil, s.rotates())
	wantFields(t, s.becomesReady().Status, `encryption.generation: 1`)
	wantSame(t, "the UID on record", s.get(serversKey).Text("metadata.ownerReferences.0.uid"), s.get(stateKey).Text("data", protocol.RecordOwnerUID))
}
