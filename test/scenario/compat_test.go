package scenario

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// contract lists the keys, names, selectors and record of a cluster, which a later release must not change.
func (s *scenario) contract() string {
	var out strings.Builder
	for _, key := range s.keys("") {
		object := s.get(key)
		fmt.Fprintf(&out, "%s: %s %s %s\n", key, object["apiVersion"], object.Kind(), object.Name())
		if labels := selectorOf(object).Map("matchLabels"); len(labels) > 0 {
			fmt.Fprintf(&out, "  selects %v\n", map[string]any(labels))
		}
		if object.Kind() == "StatefulSet" {
			fmt.Fprintf(&out, "  service %s\n", object.Text("spec.serviceName"))
		}
		for _, claim := range object.List("spec.volumeClaimTemplates") {
			fmt.Fprintf(&out, "  claims %s\n", claim.Name())
		}
		if data := object.Map("data"); len(data) > 0 && key != stateKey && key != "report-configmap" {
			fmt.Fprintf(&out, "  holds %s\n", strings.Join(slices.Sorted(maps.Keys(data)), " "))
		}
	}

	guest := slices.Concat(s.provided(), s.stack("addons.yaml"))
	slices.SortFunc(guest, func(a, b simhost.Object) int { return strings.Compare(a.Kind()+a.Name(), b.Kind()+b.Name()) })
	for _, object := range guest {
		fmt.Fprintf(&out, "guest: %s\n", identities([]simhost.Object{object})[0])
		if labels := selectorOf(object).Map("matchLabels"); len(labels) > 0 {
			fmt.Fprintf(&out, "  selects %v\n", map[string]any(labels))
		}
	}

	state := s.get(stateKey).Map("data")
	for _, key := range slices.Sorted(maps.Keys(state)) {
		value := state[key]
		if slices.Contains([]string{"caFingerprint", "keysDigest", "clusterIP", "lineage", "bundleRevision", "ownerUID"}, key) {
			value = "(its own)"
		}
		fmt.Fprintf(&out, "state: %s = %s\n", key, value)
	}
	return out.String()
}

// Crossplane deletes an object whose key changes, the API server rejects a changed selector,
// and the function misreads a record whose keys change. So -update does not write these files.
// Add lines by hand, and change one only together with a migration for running clusters.
func TestWhatRunningClustersDependOnStaysAsItIs(t *testing.T) {
	t.Parallel()
	for file, patches := range map[string][]string{
		"k0s": {withEverything, `endpoint: {type: NodePort, apiPort: 30443, konnectivityPort: 30132}`},
		"k3s": {onK3s, withEverything, withMicroservices, `
controlPlane: {replicas: 1, config: {flannel-backend: wireguard-native}}
datastore: {kine: {storage: {className: fixed}}}
endpoint: {type: LoadBalancer}
addons:
  flatcarUpdates: {delivery: Host, nodeSelector: {pool: demo}}
  aperture: {namespace: apps}
  cortex: {components: {ruler: {}, alertmanager: {}}}`},
		"kubernetes":    {onUpstream, onSQLite, withNodePool, `join: {}`},
		"sql":           {onPostgres},
		"external-etcd": {onOtherEtcd},
	} {
		t.Run(file, func(t *testing.T) {
			got := newScenario(t, patches...).withPrerequisites().beforeMetricsServer().becomesReady().contract()
			want, err := os.ReadFile("testdata/compat/" + file + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			wantSame(t, "the contract", strings.Split(string(want), "\n"), strings.Split(got, "\n"))
		})
	}
}

func TestNamesThatAreCutStayAsTheyAre(t *testing.T) {
	t.Parallel()
	s := newScenario(t).another("1.a-name-that-is-a-good-deal-longer-than-any-label-value-may-ever-be").becomesReady()
	wantSame(t, "the names", []string{
		"1.a-name-that-is-a-good-deal-longer-than-any-label-value-may-ever-be-pki",
		"c1-a-name-that-is-a-good-deal-longer-th-api-f80b1354",
		"data-c1-a-name-that-is-a-good-deal-longer-t-etcd-f8347649-0",
		"1.a-name-that-is-a-good-deal-longer-than-any-label-val-8a4863e3",
	}, []string{
		s.get(keysKey).Name(), s.get(apiKey).Name(), s.get(etcdClaimKey).Name(), s.get(apiKey).Text("spec.selector", "app.kubernetes.io/instance"),
	})
}

func TestWhatALaterReleaseRecordedSurvivesARollback(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.host.Put(s.get(stateKey).With("data.novelty", "kept"))
	s.staysUndisturbed()
	wantFields(t, s.Status, `recorded.novelty: kept`)
}

func TestADatastoreThatOnlyALaterReleaseKnowsIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onPostgres)
	s.host.Put(s.get(stateKey).With("data.datastore", "Novelty"))
	s.isRefused("demo-state", `"Novelty"`, "upgrade the function")
}
