package integration

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var badSpecs = map[string]struct{ spec, want string }{
	"unknown field":             {"controlPlane: {replica: 3}", "replica"},
	"unknown distribution":      {"distribution: rke2", "spec.distribution"},
	"version without minor":     {`version: "1"`, "spec.version"},
	"version as a number":       {"version: 1.34", "version"},
	"version too old":           {"version: 1.29.9", "1.30 or later"},
	"other distribution's":      {"version: v1.34.3+k3s1", "other distribution"},
	"bad size":                  {"datastore: {etcd: {storage: {size: 10GB}}}", "storage.size"},
	"bad quantity":              {"controlPlane: {resources: {requests: {memory: lots}}}", "requests.memory"},
	"bad CIDR":                  {"network: {podCIDR: 10.52.0.0/33}", "must be a CIDR"},
	"CIDR with host bits":       {"network: {serviceCIDR: 10.53.0.1/16}", "must be a CIDR"},
	"one family twice":          {"network: {podCIDR: '10.52.0.0/16,10.54.0.0/16'}", "one of each family"},
	"three ranges":              {"network: {podCIDR: '10.52.0.0/16,fd00:51::/56,fd00:52::/56'}", "one of each family"},
	"host bits in the second":   {"network: {serviceCIDR: '10.53.0.0/16,fd00:53::1/112'}", "must be a CIDR"},
	"the second ranges overlap": {"network: {podCIDR: '10.52.0.0/16,fd00:52::/56', serviceCIDR: '10.53.0.0/16,fd00:52::/112'}", "must not overlap"},
	"unknown plugin":            {"network: {plugin: Cilium}", "network.plugin"},
	"bad source range":          {"endpoint: {type: LoadBalancer, loadBalancerSourceRanges: [office]}", "must be a CIDR"},
	"overlapping CIDRs":         {"network: {podCIDR: 10.0.0.0/8, serviceCIDR: 10.53.0.0/16}", "must not overlap"},
	"port too high":             {"endpoint: {apiPort: 65536}", "apiPort"},
	"one port for both":         {"endpoint: {apiPort: 7000, konnectivityPort: 7000}", "must differ"},
	"etcd with kine":            {"datastore: {etcd: {}, kine: {}}", "not both"},
	"two etcd members":          {"datastore: {etcd: {members: 2}}", "members"},
	"SQLite with replicas":      {"controlPlane: {replicas: 2}, datastore: {kine: {storage: {}}}", "SQLite serves one"},
	"empty source, replicas":    {`controlPlane: {replicas: 2}, datastore: {kine: {dataSource: "", storage: {}}}`, "SQLite serves one"},
	"two data sources":          {"datastore: {kine: {dataSource: 'mysql://db', dataSourceSecretRef: {name: a, key: b}}}", "not both"},
	"unknown database":          {"datastore: {kine: {dataSource: 'oracle://u:hunter2@db'}}", "must start with"},
	"ephemeral with a class":    {"datastore: {etcd: {storage: {ephemeral: true, className: fast}}}", "has no className"},
	"duplicate pools":           {"agents: [{name: a}, {name: a}]", "duplicate"},
	"storage on Deployment":     {"agents: [{name: a, kind: Deployment, storage: {size: 1Gi}}]", "only a StatefulSet"},
	"taint without effect":      {"agents: [{name: a, nodeTaints: [gpu=true]}]", "nodeTaints"},
	"window without length":     {`addons: {flatcarUpdates: {rebootWindow: {start: "23:00"}}}`, "rebootWindow.length"},
	"window without start":      {"addons: {flatcarUpdates: {rebootWindow: {length: 1h}}}", "rebootWindow.start"},
}

// Starting the host installs the CRD, which the API server refuses if its CEL
// rules cost too much.
func TestXRDGuardsTheSpec(t *testing.T) {
	t.Run("current", guardsTheSpec)

	// Older API servers estimate the cost differently, and have bugs in CEL's libraries.
	t.Run("oldest host", func(t *testing.T) {
		t.Setenv("PATH", filepath.Join(rig.ModuleDir(t, "OLDEST_KUBERNETES_DIR"), "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
		guardsTheSpec(t)
	})
}

func guardsTheSpec(t *testing.T) {
	host := rig.StartHost(t)
	for _, e := range rig.Examples(t) {
		t.Run("accepts/"+e.Name, func(t *testing.T) { host.Rehearse(t, rig.Read(t, e.Composite)[0]) })
	}
	for name, tc := range badSpecs {
		t.Run("refuses/"+name, func(t *testing.T) {
			_, err := host.Put(t, "kubectl", cluster(t, "bad", tc.spec), client.DryRunAll)
			expect(t, err, tc.want)
		})
	}
	for _, spec := range []string{"distribution: null", "version: null", "distribution: null, version: null", "controlPlane: {replicas: 2}, datastore: {kine: {}}"} {
		t.Run("leaves to the Input/"+spec, func(t *testing.T) {
			_, err := host.Put(t, "kubectl", cluster(t, "open", spec), client.DryRunAll)
			expect(t, err, "")
		})
	}
}

// cluster returns the smallest ManagedCluster, with more fields of its spec. A null removes a field.
func cluster(t *testing.T, name, fields string) *unstructured.Unstructured {
	t.Helper()
	var more map[string]any
	rig.Must(t, yaml.Unmarshal([]byte("{"+fields+"}"), &more))
	spec := map[string]any{"distribution": "k0s", "version": "1.34.3"}
	maps.Copy(spec, more)
	maps.DeleteFunc(spec, func(_ string, value any) bool { return value == nil })
	xr := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	xr.SetAPIVersion(v1alpha1.Group + "/" + v1alpha1.Version)
	xr.SetKind(v1alpha1.Kind)
	xr.SetNamespace("default")
	xr.SetName(name)
	return xr
}

func expect(t *testing.T, err error, want string) {
	t.Helper()
	switch {
	case want == "" && err != nil:
		t.Errorf("refused: %v", err)
	case want != "" && (err == nil || !strings.Contains(err.Error(), want)):
		t.Errorf("got error %v, want one with %q", err, want)
	case err != nil && strings.Contains(err.Error(), "hunter2"):
		t.Errorf("the error holds a password: %v", err)
	}
}
